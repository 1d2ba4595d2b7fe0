//! `move_and_slide`.

use hitlab::{Body, BodyId, DQuat, DVec2, DVec3, Filter, MoveStepKind, Shape, World};

use crate::support::*;
use crate::test;

/// One of each kind that moves, each reaching 0.5 from its middle along every axis.
fn movers() -> [Body; 4] {
    let capsule = capsule(0.5, 0.0);
    [sphere(0.5), capsule, cuboid(0.5, 0.5, 0.5), cube().body().scaled(DVec3::splat(0.5))]
}

fn slide(world: &mut World, id: BodyId, delta: DVec3) -> DVec3 {
    world.move_and_slide(id, delta, None, &Filter::default()).unwrap().position
}

#[test]
fn it_never_tunnels_however_long_the_step() {
    let upright = DQuat::from_xyzw(0.0, 0.0, 1.0, 1.0);
    let quad = Body::new(Shape::Quad { half_extents: DVec2::splat(5.0) });
    for wall in [quad.rotated(upright), floor(10).body().rotated(upright), cuboid(0.0, 5.0, 5.0)] {
        for mover in movers().into_iter().chain([capsule(0.5, 1.0)]) {
            for length in [5.0, 1e3, 1e6] {
                let (mut world, [id, wall_id]) = world_of([mover.clone().at(v(-3.0, 0.2, 0.1)), wall.clone()]);
                let moved = world.move_and_slide(id, DVec3::X * length, Some(0.01), &Filter::default()).unwrap();
                assert_close(moved.position, v(-0.51, 0.2, 0.1), 1e-5);
                assert_eq!((moved.contacts[0].body, world.body(id).unwrap().position), (wall_id, moved.position));
            }
        }
    }
}

#[test]
fn it_slides_along_a_wall_and_leaves_it_freely() {
    for mover in movers() {
        let (mut world, [id, _]) = world_of([mover, cuboid(1.0, 50.0, 50.0).at(DVec3::X * 3.0)]);
        assert_close(slide(&mut world, id, v(4.0, 0.0, 7.0)), v(1.4995, 0.0, 7.0), 1e-7);
        assert_close(slide(&mut world, id, v(-1.0, 2.0, 0.0)), v(0.4995, 2.0, 7.0), 1e-7);
    }
}

#[test]
fn a_body_of_no_size_slides_too() {
    let (mut world, [id, _]) = world_of([cuboid(0.0, 0.0, 0.0), cuboid(1.0, 50.0, 50.0).at(DVec3::X * 3.0)]);
    assert_close(slide(&mut world, id, v(4.0, 0.0, 7.0)), v(2.0, 0.0, 7.0), 1e-7);
}

#[test]
fn it_comes_to_rest_in_any_corner() {
    for_seeds(60, |random| {
        // Three walls lean in round the origin, from nearly open to a narrow funnel.
        let lean = random.between(0.15, 3.0);
        let wall = |angle: f64| {
            let normal = v(libm::cos(angle), lean, libm::sin(angle)).normalize();
            let turn = DQuat::from_rotation_arc(DVec3::Y, normal);
            [Body::new(Shape::Plane), floor(2).body().scaled(DVec3::splat(40.0)), cuboid(40.0, 1.0, 40.0).at(-normal)]
                .map(|body| body.rotated(turn))
        };
        let kind = random.below(3);
        let mover = random.below(3);
        let [a, b, c] = [0.0, 2.1, 4.2].map(|angle| wall(angle)[kind].clone());
        let (mut world, [id, ..]) = world_of([random.body(mover, 0.2).at(DVec3::Y * 25.0), a, b, c]);
        let rests: Vec<_> = (0..8).map(|_| slide(&mut world, id, v(0.01, -30.0, 0.02))).collect();
        assert_close(rests[7], rests[3], 1e-7);
        assert_eq!(world.contacts(id, &Filter::default()).unwrap(), []);
    });
}

#[test]
fn it_does_not_catch_on_flat_seams() {
    let tiles = || {
        (0..24 * 24)
            .map(|tile| cuboid(0.5, 0.5, 0.5).at(v(f64::from(tile % 24) - 11.5, -0.5, f64::from(tile / 24) - 11.5)))
    };
    for ground in [vec![floor(24).body()], tiles().collect()] {
        for mover in movers()
            .into_iter()
            .chain([capsule(0.25, 0.25), capsule(0.5, 1.0).rotated(DQuat::from_xyzw(1.0, 0.0, 0.0, 1.0))])
        {
            for (height, step) in [
                (0.5, v(0.25, -0.1, 0.0)),
                (1.0, v(0.5, -0.5, 0.5)),
                (0.5, v(0.13, -3.0, 0.31)),
                (0.5, v(0.5, 0.0, 0.0)),
            ] {
                let start = v(-8.0, height, -8.0);
                let (mut world, [id]) = world_of([mover.clone().at(start)]);
                for tile in &ground {
                    world.add(tile.clone()).unwrap();
                }
                let end = (0..30).map(|_| slide(&mut world, id, step)).last().unwrap();
                assert_close(end.with_y(0.0), (start + step * 30.0).with_y(0.0), 1e-6);
                assert_near(end.y, 0.5, 1e-3);
            }
        }
    }
}

#[test]
fn it_passes_along_a_corridor_of_its_own_width() {
    for mover in movers() {
        let (mut world, [id]) = world_of([mover]);
        for (x, z) in (0..20).flat_map(|x| [(x, -1.0), (x, 1.0)]) {
            world.add(cuboid(0.5, 2.0, 0.5).at(v(f64::from(x), 0.0, z))).unwrap();
        }
        assert_close(slide(&mut world, id, v(15.0, 0.0, 1.0)), DVec3::X * 15.0, 1e-6);
    }
}

#[test]
fn it_frees_a_body_that_starts_in_overlap() {
    for mover in movers() {
        let joint = [cuboid(2.0, 2.0, 9.0).at(v(-2.0, -2.0, 0.0)), cuboid(2.0, 2.0, 9.0).at(v(2.0, -2.0, 0.0))];
        for (start, ground) in
            [(0.2, joint.clone()), (-1.0, joint), (0.2, [floor(8).body(), sphere(1.0).at(DVec3::Y * 9.0)])]
        {
            let [first, second] = ground;
            let (mut world, [id, ..]) = world_of([mover.clone().at(DVec3::Y * start), first, second]);
            assert_close(slide(&mut world, id, DVec3::ZERO), DVec3::Y * 0.5005, 1e-5);
        }
    }
}

#[test]
fn random_moves_never_end_in_overlap_or_outside_a_closed_room() {
    for_seeds(40, |random| {
        let kind = random.below(3);
        let room = cube().body().scaled(DVec3::splat(6.0));
        let (mut world, [id, room]) = world_of([random.body(kind, 1.0).scaled(DVec3::splat(0.5)), room]);
        for kind in [0, 1, 2, 3, 4, 5, 2, 5] {
            let body = random.body(kind, 2.0);
            world.add(body.clone().at(body.position + body.position.normalize() * 3.5)).unwrap();
        }
        for _ in 0..60 {
            let before = slide(&mut world, id, DVec3::ZERO);
            let reach = [0.1, 3.0, 500.0][random.below(3)];
            let delta = random.point(reach);
            let after = slide(&mut world, id, delta);
            assert_eq!(world.contacts(id, &Filter::default()).unwrap(), []);
            assert!(world.contains_point(after, &Filter::default()).unwrap().contains(&room));
            assert!(after.distance(before + delta) <= delta.length() + 1e-3);
        }
    });
}

#[test]
fn it_goes_over_the_top_of_a_ramp_and_over_hills() {
    let ramp = |slope: f64| {
        let place = move |x: u32, z: u32| {
            v(9.0 * f64::from(x) - 9.0, -9.0 * slope * f64::from(x == 0), f64::from(z) * 8.0 - 4.0)
        };
        MeshData::grid(2, 1, place).body()
    };
    let hills = MeshData::grid(40, 8, |x, z| {
        let x = 0.5 * f64::from(x) - 10.0;
        let z = 0.5 * f64::from(z) - 2.0;
        v(x, 0.3 * libm::sin(0.7 * x) * libm::cos(0.5 * z), z)
    });
    for ground in [ramp(0.02), ramp(0.2), ramp(0.6), hills.body()] {
        for mover in movers() {
            let (mut world, [id, _]) = world_of([mover.at(v(-3.0, 2.0, 0.1)), ground.clone()]);
            while world.move_and_slide(id, DVec3::NEG_Y * 0.02, None, &Filter::default()).unwrap().contacts.is_empty() {
            }
            let end = (0..80).map(|_| slide(&mut world, id, v(0.1, -0.02, 0.0))).last().unwrap();
            assert!(end.x > 3.0, "{end}");
        }
    }
}

#[test]
fn with_no_skin_it_still_crosses_seams() {
    for heading in 0..12 {
        let (mut world, [id, _]) = world_of([cuboid(0.4, 0.5, 0.3).at(DVec3::Y * 0.5), floor(16).body()]);
        let step = v(libm::cos(f64::from(heading) / 8.0), 0.0, libm::sin(f64::from(heading) / 8.0)) * 0.05;
        let ends = (0..100).map(|_| world.move_and_slide(id, step, Some(0.0), &Filter::default()).unwrap().position);
        assert_close(ends.last().unwrap(), step * 100.0 + DVec3::Y * 0.5, 1e-6);
    }
}

#[test]
fn a_body_that_is_squeezed_against_a_wall_is_freed_on_its_own_side() {
    for_seeds(100, |random| {
        let mover = movers()[random.below(4)].clone();
        let start = v(-2.49, [-2.49, 0.0][random.below(2)], random.between(-2.49, 2.49));
        let size = random.vector(0.3, 1.0);
        let squeezer = cuboid(size.x, size.y, size.z).at(start + v(size.x + random.between(0.0, 0.48), 0.1, 0.0));
        let (mut world, [id, ..]) = world_of([mover.at(start), squeezer, cube().body().scaled(DVec3::splat(3.0))]);
        let freed = slide(&mut world, id, DVec3::ZERO);
        assert!(freed.abs().max_element() < 3.0, "{freed}");
        assert_eq!(world.contacts(id, &Filter::default()).unwrap(), []);
    });
}

/// Where ten shorter moves end, each aimed at the same target.
fn in_ten_moves(world: &World, id: BodyId, delta: DVec3) -> DVec3 {
    let mut world = world.clone();
    let mut position = world.body(id).unwrap().position;
    let target = position + delta;
    for left in (1..=10).rev() {
        position = slide(&mut world, id, (target - position) / f64::from(left));
    }
    position
}

#[test]
fn it_forgets_an_obstacle_that_it_has_passed() {
    let pebble = [sphere(0.01), cuboid(0.01, 0.01, 0.01), cube().body().scaled(DVec3::splat(0.01))];
    let post = [capsule(0.1, 5.0), cuboid(0.1, 5.0, 0.1), cube().body().scaled(v(0.1, 5.0, 0.1))];
    let obstacles = pebble.map(|body| body.at(DVec3::X)).into_iter().chain(post.map(|body| body.at(v(1.0, 0.0, 0.35))));
    for obstacle in obstacles {
        let (mut world, [id, passed, _]) =
            world_of([capsule(0.3, 0.6).at(DVec3::Y * 0.9003), obstacle, floor(30).body()]);
        let expected = in_ten_moves(&world, id, DVec3::X * 10.0);
        let moved = world.move_and_slide(id, DVec3::X * 10.0, None, &Filter::default()).unwrap();
        assert_close(moved.position, expected, 1e-6);
        assert_close(moved.position, v(10.0, 0.9003, 0.0), 1e-6);
        assert!(moved.contacts.iter().any(|contact| contact.body == passed));
    }
}

#[test]
fn one_move_round_a_convex_body_ends_where_ten_do() {
    for_seeds(60, |random| {
        let kind = random.below(3);
        let (mut world, [id, _]) = world_of([sphere(0.3).at(DVec3::X * -4.0), random.body(kind, 0.5)]);
        let delta = v(12.0, 0.0, 0.0) + random.point(2.0);
        let expected = in_ten_moves(&world, id, delta);
        // Ten moves may run out before they are round. More of them get as far as the one does.
        let arrived = slide(&mut world, id, delta);
        let target = DVec3::X * -4.0 + delta;
        assert!(arrived.distance(target) <= expected.distance(target) + 1e-6);
        assert_close(slide(&mut world, id, target - arrived), arrived, 1e-4);
    });
}

#[test]
fn a_finely_cut_surface_does_not_end_a_move_early() {
    for strips in [16, 256, 2560] {
        let place = |strip: u32, side: u32| {
            let angle = std::f64::consts::FRAC_PI_2 * f64::from(strip.min(strips)) / f64::from(strips);
            let wall = if strip > strips { 5.0 } else { 0.0 };
            v(5.0 * libm::sin(angle), 5.0 - 5.0 * libm::cos(angle) + wall, 4.0 * f64::from(side) - 2.0)
        };
        let (mut world, [id, _]) =
            world_of([sphere(0.5).at(DVec3::Y * 0.501), MeshData::grid(strips + 1, 1, place).body()]);
        assert_close(
            slide(&mut world, id, v(20.0, 4.0, 0.0)),
            v(4.5, 4.9, 0.0),
            if strips == 16 { 0.15 } else { 0.03 },
        );
    }
}

#[test]
fn a_mesh_slides_by_its_own_triangles() {
    let octahedron = MeshData::grid(4, 2, |around, down| match down {
        1 => [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z][around as usize % 4],
        _ => DVec3::Y * (1.0 - f64::from(down)),
    });
    let on_a_face = DQuat::from_rotation_arc(DVec3::ONE.normalize(), DVec3::Y);
    let resting = DVec3::Y * (1.0 / 3f64.sqrt() + 1e-3);
    for ground in [Body::new(Shape::Plane), floor(12).body(), cuboid(6.0, 1.0, 6.0).at(DVec3::NEG_Y)] {
        let (mut world, [id, _]) = world_of([octahedron.body().rotated(on_a_face).at(resting), ground]);
        assert_close(slide(&mut world, id, DVec3::ZERO), resting, 1e-6);
        assert_close(slide(&mut world, id, v(3.0, -1.0, 1.0)), resting + v(3.0, 0.0, 1.0), 1e-6);
    }
    for pole in [capsule(0.2, 9.0), cube().body().scaled(v(0.2, 9.0, 0.2))] {
        let (mut world, [ring, _]) = world_of([torus(24, 8).body(), pole]);
        assert_eq!(slide(&mut world, ring, DVec3::ZERO), DVec3::ZERO);
        assert_close(slide(&mut world, ring, v(5.0, 3.0, 0.0)), v(0.38, 3.0, 0.0), 0.03);
    }
}

#[test]
fn meshes_that_meet_only_along_edges_are_parted() {
    let (mut world, [id, _]) = world_of([cube().body(), cube().body()]);
    assert_near(slide(&mut world, id, DVec3::ZERO).length(), 2.001, 1e-6);
    assert_eq!(world.contacts(id, &Filter::default()).unwrap(), []);

    // The cube's sides lie along the lines of the grid.
    let (mut world, [id, _]) = world_of([cube().body().at(DVec3::Y * 0.7), floor(12).body()]);
    assert_close(slide(&mut world, id, DVec3::ZERO), DVec3::Y * 1.001, 1e-6);
}

#[test]
fn a_body_in_a_floor_comes_out_of_its_front_unless_that_is_twice_as_far() {
    let quad = Body::new(Shape::Quad { half_extents: DVec2::splat(20.0) });
    let cylinder = Body::new(Shape::Cylinder { radius: 0.5, half_height: 1.0 });
    let bodies =
        [capsule(0.5, 0.5), sphere(1.0), cuboid(0.5, 1.0, 0.5), cylinder, cube().body().scaled(v(0.5, 1.0, 0.5))];
    for ground in [floor(40).body(), floor(2).body().scaled(DVec3::splat(20.0)), quad] {
        for body in &bodies {
            for (start, end) in [(0.9, 1.0), (0.25, 1.0), (0.0, 1.0), (-0.3, 1.0), (-0.4, -1.0), (-0.9, -1.0)] {
                for place in [DVec3::ZERO, v(0.3, 0.0, -0.45)] {
                    let (mut world, [id, _]) = world_of([body.clone().at(place.with_y(start)), ground.clone()]);
                    assert_close(slide(&mut world, id, DVec3::ZERO), place.with_y(end), 1.1e-3);
                }
            }
        }
    }
}

#[test]
fn a_capsule_centered_at_floor_level_is_pushed_up_whatever_the_rounding() {
    for level in [0.1, 0.3, 0.5, 0.7] {
        let ground = MeshData::grid(8, 8, |x, z| v(f64::from(x) - 4.0, level, f64::from(z) - 4.0));
        let (mut world, [id, _]) = world_of([capsule(0.5, 0.5).at(DVec3::Y * level), ground.body()]);
        assert_close(slide(&mut world, id, DVec3::ZERO), DVec3::Y * (level + 1.0), 1e-3);
    }
}

#[test]
fn a_ball_just_under_the_top_of_a_closed_mesh_gets_out() {
    let (mut world, [id, _]) = world_of([sphere(0.3).at(v(0.2, 0.99, 0.1)), cube().body()]);
    assert_close(slide(&mut world, id, DVec3::Y * 10.0), v(0.2, 10.99, 0.1), 1e-9);
}

#[test]
fn a_wide_deck_tests_nothing_that_is_outside_the_space_that_it_sweeps() {
    let tested = std::sync::atomic::AtomicU32::new(0);
    let count = |_| tested.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < u32::MAX;
    let filter = Filter { predicate: Some(hitlab::Predicate(&count)), ..Filter::default() };
    let (mut world, [deck]) = world_of([cuboid(20.0, 0.1, 20.0).at(DVec3::Y * 5.0)]);
    for tile in 0..400 {
        world.add(cuboid(0.5, 0.5, 0.5).at(v(f64::from(tile % 20) - 10.0, 0.0, f64::from(tile / 20) - 10.0))).unwrap();
    }
    world.move_and_slide(deck, DVec3::Y * 0.01, None, &filter).unwrap();
    world.move_and_slide(deck, v(3.0, -1.0, 0.0), None, &filter).unwrap();
    assert!(tested.into_inner() < 10);
}

#[test]
fn an_explanation_lists_each_cast_and_plane_and_moves_nothing() {
    let (mut world, [id, wall]) = world_of([sphere(0.5), cuboid(1.0, 50.0, 50.0).at(DVec3::X * 3.0)]);
    let delta = v(4.0, 0.0, 1.0);
    let explanation = world.explain_slide(id, delta, None, &Filter::default()).unwrap();
    assert_eq!(world.body(id).unwrap().position, DVec3::ZERO);
    assert_eq!(world.move_and_slide(id, delta, None, &Filter::default()).unwrap(), explanation.result);

    let kinds: Vec<_> = explanation.steps.iter().map(|step| step.kind).collect();
    assert_eq!(kinds[..3], [MoveStepKind::Cast, MoveStepKind::Plane, MoveStepKind::Cast]);
    let outcome = explanation.outcome;
    assert_eq!((outcome.kind, outcome.contact.unwrap().body), (MoveStepKind::Stopped, wall));
    assert_near(outcome.value, 2.5005, 1e-6);
}
