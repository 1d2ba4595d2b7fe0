//! Each textbook test is right in the easy case, and wrong in a case where the core is right.

use std::sync::Arc;

use hitlab::glam::Vec3;
use hitlab::textbook::{self, BoundedPlane, PaddedPoints, ScalarMesh, Wall};
use hitlab::{Aabb, Body, Character, CharacterOptions, DQuat, DVec2, DVec3, Filter, Hit, Options, Shape, World};

use crate::support::*;
use crate::test;

/// The core's answer to the very numbers that the textbook was given.
fn cast(world: &World, origin: Vec3, direction: Vec3) -> Option<Hit> {
    world.raycast(&ray(origin.as_dvec3(), direction.as_dvec3()), &Options::default()).unwrap()
}

fn corners_of(body: &Body) -> Vec<[Vec3; 3]> {
    triangles_of(body).iter().map(|triangle| triangle.corners().map(|corner| corner.as_vec3())).collect()
}

#[test]
fn zero_means_both_a_miss_and_a_start_inside() {
    let (world, _) = world_of([sphere(1.0)]);
    let outside = Vec3::X * -3.0;
    let inside = Vec3::X * -0.5;
    let beside = Vec3::Y * 3.0;
    let answer = |origin| textbook::ray_sphere_or_zero(origin, Vec3::X, Vec3::ZERO, 1.0);
    assert_eq!([outside, inside, beside].map(answer), [2.0, 0.0, 0.0]);
    assert!(cast(&world, inside, Vec3::X).unwrap().inside);
    assert!(cast(&world, beside, Vec3::X).is_none());
}

#[test]
fn an_integer_distance_loses_hits_nearer_than_one() {
    let (world, _) = world_of([sphere(1.0)]);
    let answer = |origin| textbook::ray_sphere_integer(origin, Vec3::X, Vec3::ZERO, 1.0);
    assert_eq!([Vec3::X * -3.75, Vec3::X * -1.75].map(answer), [2, 0]);
    assert_eq!(cast(&world, Vec3::X * -1.75, Vec3::X).unwrap().distance, 0.75);
}

#[test]
fn a_direction_of_the_wrong_length_loses_hits_and_invents_them() {
    let (world, _) = world_of([sphere(1.0)]);
    let facing = Vec3::X * -4.0;
    let beside = Vec3::new(-4.0, 3.0, 0.0);
    let answer = |origin, length: f32| textbook::ray_sphere(origin, Vec3::X * length, Vec3::ZERO, 1.0);
    assert_eq!((answer(facing, 1.0), answer(beside, 1.0)), (Some(3.0), None));
    assert!(answer(facing, 0.5).is_none() && answer(beside, 2.0).is_some());
    assert_eq!(cast(&world, facing, Vec3::X * 0.5).unwrap().distance, 3.0);
    assert!(cast(&world, beside, Vec3::X * 2.0).is_none());
}

#[test]
fn the_quadratic_in_f32_loses_a_far_sphere() {
    let (world, _) = world_of([sphere(1.0)]);
    let count_wrong = |distance: f32| {
        let origin = Vec3::new(0.6, 0.0, 0.8) * distance;
        let heights = (0..200).map(|step| 0.005 + step as f32 / 100.0);
        let is_wrong = |height: &f32| {
            let direction = (Vec3::Y * *height - origin).normalize();
            assert_eq!(cast(&world, origin, direction).is_some(), *height < 1.0);
            textbook::ray_sphere(origin, direction, Vec3::ZERO, 1.0).is_some() != (*height < 1.0)
        };
        heights.filter(is_wrong).count()
    };
    assert_eq!(count_wrong(20.0), 0);
    assert!(count_wrong(10_000.0) > 50);
}

#[test]
fn moller_trumbore_leaks_at_a_shared_edge() {
    let positions = vec![-0.3, 0.2, 0.1, 0.4, 2.9, -0.2, -2.1, 1.3, 0.3, 2.2, 1.7, 0.4];
    let body = MeshData { positions, indices: vec![2, 0, 1, 3, 1, 0] }.body();
    let triangles = corners_of(&body);
    let (world, _) = world_of([body]);
    let origin = Vec3::new(0.7, 1.9, 4.3);
    let [beside, from, to] = triangles[0];
    let leaks = |aim: Vec3| {
        let direction = (aim - origin).normalize();
        assert!(cast(&world, origin, direction).is_some());
        textbook::ray_triangles(origin, direction, &triangles).is_none()
    };
    let seam = || (1..1000).map(|step| from.lerp(to, step as f32 / 1000.0));
    assert!(seam().filter(|&aim| leaks(aim)).count() > 10);
    assert!(!seam().any(|aim| leaks(aim.lerp(beside, 0.01))));
}

#[test]
fn a_fixed_epsilon_loses_a_tiny_triangle() {
    for (size, is_found) in [(1.0, true), (0.0005, false)] {
        let positions = vec![0.0, 0.0, 0.0, size, 0.0, 0.0, 0.0, size, 0.0];
        let body = MeshData { positions, indices: vec![0, 1, 2] }.body();
        let origin = Vec3::new(size / 4.0, size / 4.0, 1.0);
        assert_eq!(textbook::ray_triangles(origin, Vec3::NEG_Z, &corners_of(&body)), is_found.then_some(1.0));
        assert_eq!(cast(&world_of([body]).0, origin, Vec3::NEG_Z).unwrap().distance, 1.0);
    }
}

#[test]
fn no_sphere_stands_in_for_a_cube() {
    let (world, _) = world_of([cuboid(1.0, 1.0, 1.0)]);
    let at_corner = Vec3::new(0.95, 0.95, 5.0);
    let over_face = Vec3::new(0.0, 1.05, 5.0);
    assert!(cast(&world, at_corner, Vec3::NEG_Z).is_some() && cast(&world, over_face, Vec3::NEG_Z).is_none());
    for step in 0..=10 {
        let hits = |origin| textbook::ray_cube(origin, Vec3::NEG_Z, Vec3::ZERO, 1.0, step as f32 / 10.0).is_some();
        assert!(hits(Vec3::Z * 5.0));
        assert!(!hits(at_corner) || hits(over_face));
    }
}

#[test]
fn a_bounded_plane_misses_its_edges() {
    for_seeds(20, |random| {
        let position = random.point(3.0);
        let rotation = random.rotation();
        let half_extents = DVec2::new(2.0, 1.0);
        let plane = BoundedPlane { position, rotation, half_extents };
        let quad = Body::new(Shape::Quad { half_extents }).at(position).rotated(rotation);
        let both = |local: DVec3| {
            let center = position + rotation * local;
            let (world, [_, ball]) = world_of([quad.clone(), sphere(0.5).at(center)]);
            let contacts = world.contacts(ball, &Default::default()).unwrap();
            (textbook::sphere_bounded_plane(center, 0.5, &plane), contacts[0])
        };

        let (touch, contact) = both(v(1.5, random.between(-0.4, 0.4), 0.1));
        assert_near(touch.unwrap().depth, contact.depth, 1e-9);
        assert_close(touch.unwrap().normal, contact.normal, 1e-9);
        assert_close(touch.unwrap().point, contact.point, 1e-9);

        let (touch, contact) = both(v(2.24, 0.18, 0.0));
        assert_eq!(touch, None);
        assert_near(contact.depth, 0.2, 1e-9);
    });
}

#[test]
fn a_fast_ball_steps_over_a_thin_wall() {
    let wall = Wall { position: DVec3::ZERO, rotation: DQuat::IDENTITY, half_extents: v(0.05, 2.0, 2.0) };
    let (world, _) = world_of([cuboid(0.05, 2.0, 2.0)]);
    let start = v(-3.0, 0.0, 0.0);
    assert_eq!(textbook::step_ball(start, DVec3::X * 0.25, 100, 0.25, &wall), Some(11));
    assert_eq!(textbook::step_ball(start, DVec3::X * 2.0, 100, 0.25, &wall), None);
    let hit = world.sphere_cast(&ray(start, DVec3::X), 0.25, &Options::default()).unwrap();
    assert_near(hit.unwrap().distance, 2.7, 1e-12);
}

const FRAMES: usize = 60;

/// Where a body is in each frame, when `advance` moves it.
fn frames_from(start: DVec3, advance: impl Fn(DVec3) -> DVec3) -> Vec<DVec3> {
    std::iter::successors(Some(start), |&center| Some(advance(center))).take(FRAMES + 1).collect()
}

/// Where a character is in each frame, when it is given the same step each time.
fn walk_among(walls: &[Wall], body: Body, step: DVec3) -> Vec<DVec3> {
    let (mut world, [id]) = world_of([body]);
    for &Wall { position, rotation, half_extents } in walls {
        world.add(cuboid(half_extents.x, half_extents.y, half_extents.z).at(position).rotated(rotation)).unwrap();
    }
    let filter = Filter::default();
    let mut character = Character::new(&world, id, CharacterOptions::default(), &filter).unwrap();
    (0..=FRAMES).map(|_| character.move_by(&mut world, step, &filter).unwrap().position).collect()
}

#[test]
fn a_pushed_ball_jitters_in_a_sharp_corner() {
    let walls = [-1.0, 1.0].map(|side| {
        let rotation = DQuat::from_rotation_y(side * 0.4);
        Wall { position: rotation * v(0.0, 0.0, side * 0.5), rotation, half_extents: v(5.0, 2.0, 0.5) }
    });
    let start = v(-3.0, 0.0, 0.1);
    let step = DVec3::X * 0.1;
    let pushed = frames_from(start, |center| textbook::step_and_push_ball(center, step, 0.5, &walls));
    assert_close(pushed[1], start + step, 1e-12);
    assert!(pushed[FRAMES].distance(pushed[FRAMES - 1]) > 0.1);
    let walked = walk_among(&walls, sphere(0.5).at(start), step);
    assert_close(walked[FRAMES], walked[FRAMES - 1], 1e-6);
}

#[test]
fn a_pushed_box_catches_on_a_seam() {
    let half_extents = v(5.0, 0.5, 1.0);
    let walls = [5.0, -5.0].map(|x| Wall { position: v(x, -0.5, 0.0), rotation: DQuat::IDENTITY, half_extents });
    let tiles = walls.map(|wall| Aabb { min: wall.position - half_extents, max: wall.position + half_extents });
    let start = v(-2.0, 0.5, 0.0);
    let pushed =
        |step| frames_from(start, |center| textbook::step_and_push_box(center, step, DVec3::splat(0.5), &tiles));
    assert_close(pushed(v(0.06, -0.001, 0.0))[20], v(-0.8, 0.5, 0.0), 1e-9);
    let step = v(0.06, -0.1, 0.0);
    assert_close(pushed(step)[FRAMES], v(-0.5, 0.5, 0.0), 1e-9);
    assert_near(walk_among(&walls, cuboid(0.5, 0.5, 0.5).at(start), step)[FRAMES].x, 1.66, 1e-3);
}

#[test]
fn a_pushed_ball_creeps_down_a_slope() {
    let slope = 0.3_f64;
    let rotation = DQuat::from_rotation_z(slope);
    let walls = [Wall { position: DVec3::ZERO, rotation, half_extents: v(5.0, 0.5, 1.0) }];
    let start = rotation * DVec3::Y;
    let step = DVec3::Y * -0.05;
    let pushed = frames_from(start, |center| textbook::step_and_push_ball(center, step, 0.5, &walls));
    assert_near(pushed[FRAMES].distance(start), FRAMES as f64 * 0.05 * slope.sin(), 1e-9);
    assert_close(walk_among(&walls, sphere(0.5).at(start), step)[FRAMES], start, 1e-3);
}

#[test]
fn the_racers_find_the_same_hits() {
    for_seeds(6, |random| {
        for data in [torus(24, 12), floor(6), cube(), MeshData::soup(random, 300, 0.4)] {
            let mesh = Arc::new(data.mesh());
            let scalar = ScalarMesh::new(&mesh).unwrap();
            let (world, _) = world_of([Body::new(Shape::Mesh(mesh))]);
            // The first runs along the faces of boxes.
            let along_faces = ray(v(1.0, 5.0, 0.0), DVec3::NEG_Y);
            for ray in [along_faces].into_iter().chain((0..100).map(|_| random.ray(4.0, 1.5))) {
                let core = world.raycast(&ray, &Options::default()).unwrap().map(|hit| hit.distance);
                assert_eq!(scalar.walk(&ray), scalar.brute_force(&ray));
                assert_near(scalar.walk(&ray).unwrap_or(-1.0), core.unwrap_or(-1.0), 1e-9);
            }
        }
    });
}

#[test]
fn face_normals_alone_join_boxes_that_pass_edge_to_edge() {
    // Two beams cross, each with an edge toward the other. They touch when their middles are √2 × 0.5 apart.
    let eighth = std::f64::consts::FRAC_PI_4;
    let lower = Wall {
        position: DVec3::ZERO,
        rotation: DQuat::from_rotation_x(eighth),
        half_extents: DVec3::new(2.0, 0.25, 0.25),
    };
    let answers = |height: f64| {
        let upper = Wall {
            position: DVec3::Y * height,
            rotation: DQuat::from_rotation_z(eighth),
            half_extents: DVec3::new(0.25, 0.25, 2.0),
        };
        let (world, ids) = world_of([lower, upper].map(|Wall { position, rotation, half_extents }| {
            Body::new(Shape::Box { half_extents }).at(position).rotated(rotation)
        }));
        (textbook::box_box(&lower, &upper), world.distance(ids[0], ids[1]).unwrap().distance == 0.0)
    };
    assert_eq!([0.6, 1.2, 3.0].map(answers), [(true, true), (true, false), (false, false)]);
}

#[test]
fn waiting_for_a_repeated_point_ends_on_corners_and_may_never_end_on_a_curve() {
    let sign = |corner: usize, bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
    let corners: Vec<_> = (0..8).map(|at| DVec3::new(sign(at, 1), sign(at, 2), sign(at, 4))).collect();
    let cube = PaddedPoints { points: &corners, radius: 0.0 };
    let (world, ids) = world_of([Body::new(Shape::Box { half_extents: DVec3::ONE })]);

    let mut endless = 0;
    for place in 0..50 {
        let center = DVec3::new(3.0, 1.1 + 0.017 * f64::from(place), 0.3);
        let run = |radius| textbook::gjk_distance(&cube, &PaddedPoints { points: &[center], radius }, 1000);
        let sharp = run(0.0);
        assert!(sharp.ended && sharp.rounds.len() <= 8, "{center}");

        let curved = run(0.7);
        let right = world.distance(ids[0], &sphere(0.7).at(center)).unwrap().distance;
        assert!((curved.rounds.last().unwrap().distance - right).abs() < 1e-6);
        endless += usize::from(!curved.ended);
    }
    assert!(endless > 0);
}
