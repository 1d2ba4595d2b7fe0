//! Overlaps between every pair of shapes.

use hitlab::{Body, BodyId, Contact, DQuat, DVec3, Filter, Shape, World};

use crate::support::*;
use crate::test;

fn contacts(world: &World, id: BodyId) -> Vec<Contact> {
    world.contacts(id, &Filter::default()).unwrap()
}

fn push(world: &mut World, id: BodyId, by: DVec3) {
    world.update(id, |body| body.position += by).unwrap();
}

#[test]
fn every_pair_agrees_with_parry_and_is_parted_by_its_push() {
    for_seeds(20, |random| {
        for (first, second) in (0..KINDS * KINDS - 1).map(|pair| (pair / KINDS, pair % KINDS)) {
            let bodies = [random.body(first, 0.8), random.body(second, 0.8)];
            let [own, other] = bodies.each_ref().map(parry_pieces);
            let meets = |(pose, shape): &(_, parry3d_f64::shape::SharedShape)| {
                other.iter().any(|(at, theirs)| {
                    parry3d_f64::query::intersection_test(pose, &**shape, at, &**theirs).unwrap().intersecting
                })
            };
            let (mut world, [id, other_id]) = world_of(bodies);
            let found = contacts(&world, id);
            assert_eq!(!found.is_empty(), own.iter().any(meets), "kinds {first} and {second}");
            assert!(found.is_sorted_by(|a, b| a.depth >= b.depth));
            for contact in found.iter().take(5) {
                assert!(contact.body == other_id && contact.depth > 0.0);
                assert_near(contact.normal.length(), 1.0, 1e-12);
                assert_near(parry_distance(&other, contact.point), 0.0, 1e-7);
            }
            let Some(&deepest) = found.first() else { continue };
            assert_near(contacts(&world, other_id)[0].depth, deepest.depth, 1e-9);

            let is_same = |contact: &Contact| {
                (contact.triangle, contact.own_triangle) == (deepest.triangle, deepest.own_triangle)
            };
            if !is_concave(first) && !is_concave(second) {
                // No move in any direction that is a little shorter would do.
                let shorter = (deepest.normal + random.point(0.3)).normalize() * deepest.depth * 0.999;
                push(&mut world, id, shorter);
                assert_eq!(contacts(&world, id).len(), 1);
                push(&mut world, id, -shorter);
            }
            if is_concave(first) && is_concave(second) {
                // Two meshes go no farther than they must along their way out, and either gets the same push.
                assert_close(contacts(&world, other_id)[0].normal, -deepest.normal, 1e-12);
                let shorter = deepest.normal * deepest.depth * (1.0 - 1e-5);
                push(&mut world, id, shorter);
                assert_ne!(contacts(&world, id), []);
                push(&mut world, id, -shorter);
            }
            push(&mut world, id, deepest.normal * deepest.depth);
            let left = contacts(&world, id);
            assert!(
                if is_concave(first) == is_concave(second) { left.is_empty() } else { !left.iter().any(is_same) },
                "{left:?}"
            );
        }
    });
}

#[test]
fn shapes_in_the_very_same_place_are_parted() {
    for_seeds(40, |random| {
        let kind = random.below(3);
        let body = random.body(kind, 5.0);
        let (mut world, [id, _]) = world_of([body.clone(), body]);
        let contact = contacts(&world, id)[0];
        push(&mut world, id, contact.normal * contact.depth);
        assert_eq!(contacts(&world, id), []);
    });
}

#[test]
fn planes_skip_each_other() {
    let (world, [id, _]) = world_of([Body::new(Shape::Plane), Body::new(Shape::Plane).at(DVec3::Y)]);
    assert_eq!(contacts(&world, id), []);
}

#[test]
fn a_ball_in_a_floor_does_not_feel_its_seams() {
    for_seeds(60, |random| {
        let place = [random.point(1.5), DVec3::ZERO, DVec3::X * 0.5][random.below(3)].with_y(0.6);
        let (world, [id, _]) = world_of([sphere(1.0).at(place), floor(8).body()]);
        let [contact] = contacts(&world, id)[..] else { panic!("{:?}", contacts(&world, id)) };
        assert_close(contact.normal, DVec3::Y, 1e-12);
        assert_close(contact.point, place.with_y(0.0), 1e-12);
        assert_near(contact.depth, 0.4, 1e-12);
    });
}

#[test]
fn a_box_in_a_box_meets_it_in_the_middle_of_their_faces() {
    let (world, [id, _]) =
        world_of([cuboid(1.0, 1.0, 1.0).at(v(2.0, 0.75, 3.0)), cuboid(9.0, 1.0, 9.0).at(DVec3::NEG_Y)]);
    let contact = contacts(&world, id)[0];
    assert_eq!((contact.normal, contact.depth, contact.point), (DVec3::Y, 0.25, v(2.0, 0.0, 3.0)));
}

#[test]
fn cubes_side_by_side_are_pushed_apart_by_their_overlap() {
    for (offset, depth) in [(v(1.5, 0.0, 0.0), Some(0.5)), (v(1.75, 0.3, -0.2), Some(0.25)), (v(2.0, 0.3, 0.0), None)] {
        let (world, [id, _]) = world_of([cube().body().at(offset), cube().body()]);
        let found = contacts(&world, id);
        assert_eq!(found.is_empty(), depth.is_none());
        for contact in found {
            assert_close(contact.normal * contact.depth, DVec3::X * depth.unwrap(), 1e-8);
            assert!(contact.triangle.is_some() && contact.own_triangle.is_some());
        }
    }
}

#[test]
fn a_mesh_in_a_room_is_pushed_back_in_whichever_way_the_walls_face() {
    let outward = cube();
    let mut inward = cube();
    inward.indices.reverse();
    for room in [outward, inward] {
        let block = cube().body().scaled(DVec3::splat(0.5)).at(v(-3.51, 0.7, 1.2));
        let (world, [id, _]) = world_of([block, room.body().scaled(DVec3::splat(4.0))]);
        let contact = contacts(&world, id)[0];
        assert_close(contact.normal * contact.depth, DVec3::X * 0.01, 1e-6);
    }
}

/// Each reaches 1 below its middle and 1 above.
fn two_high() -> [Body; 5] {
    let cylinder = Body::new(Shape::Cylinder { radius: 0.5, half_height: 1.0 });
    let cone = Body::new(Shape::Cone { radius: 0.5, half_height: 1.0 });
    [capsule(0.5, 0.5), sphere(1.0), cuboid(0.4, 1.0, 0.7), cylinder, cone]
}

#[test]
fn a_capsule_on_the_seam_of_two_triangles_is_pushed_up() {
    let ground = MeshData::grid(1, 1, |x, z| v(20.0 * f64::from(x) - 10.0, 0.0, 20.0 * f64::from(z) - 10.0));
    let (world, [id, _]) = world_of([capsule(0.5, 0.5).at(DVec3::Y * 0.4), ground.body()]);
    let [contact] = contacts(&world, id)[..] else { panic!("{:?}", contacts(&world, id)) };
    assert_eq!(contact.normal, DVec3::Y);
    assert_near(contact.depth, 0.6, 1e-12);
}

#[test]
fn a_flat_floor_gives_one_contact_along_its_normal_at_any_depth() {
    for_seeds(300, |random| {
        let rotation = [DQuat::IDENTITY, random.rotation()][random.below(2)];
        let body = two_high()[random.below(5)].clone().rotated(rotation);
        let (world, [id]) = world_of([body.clone()]);
        let bounds = world.bounds(id).unwrap().unwrap();
        let depth = random.between(0.01, 0.66) * (bounds.max.y - bounds.min.y);
        let place = [random.point(1.0), DVec3::ZERO][random.below(2)].with_y(-bounds.min.y - depth);

        // Repeated triangles change nothing, and nor does the way that the whole scene is turned.
        let cells = [2, 10, 60][random.below(3)];
        let mut ground = floor(cells);
        if random.below(2) == 0 {
            ground.indices.extend(ground.indices.clone());
        }
        let turn = [DQuat::IDENTITY, random.rotation()][random.below(2)];
        let ground = ground.body().scaled(DVec3::splat(10.0 / f64::from(cells))).rotated(turn);
        let (world, [id, _]) = world_of([body.at(turn * place).rotated(turn * rotation), ground]);
        let [contact] = contacts(&world, id)[..] else { panic!("{:?}", contacts(&world, id)) };
        assert_close(contact.normal, turn * DVec3::Y, 1e-6);
        assert_near(contact.depth, depth, 1e-6);
    });
}

#[test]
fn a_concave_crease_gives_only_the_normals_of_its_faces() {
    let checked = Tally::default();
    for_seeds(200, |random| {
        let steepness = [0.25, 0.5, 1.0][random.below(3)];
        let place = |x: u32, z: u32| v(f64::from(x) - 8.0, steepness * (f64::from(x) - 8.0).abs(), f64::from(z) - 8.0);
        let body = two_high()[random.below(5)].clone().rotated(random.rotation());
        let body = body.at(random.point(0.3).with_y(random.between(0.3, 0.5)));
        let (world, [id, _]) = world_of([body, MeshData::grid(16, 16, place).body()]);
        let found = contacts(&world, id);
        checked.add(found.len());
        for contact in found {
            assert_close(contact.normal.abs(), v(steepness, 1.0, 0.0).normalize(), 1e-6);
        }
    });
    checked.assert_over(200);
}

#[test]
fn a_sheet_with_two_fronts_pushes_a_ball_out_on_its_own_side() {
    let mut sheet = floor(4);
    sheet.indices.extend(floor(4).indices.iter().rev());
    let thin_slab = cube().body().scaled(v(2.0, 0.001, 2.0));
    for surface in [sheet.body(), thin_slab] {
        for side in [1.0, -1.0] {
            let (world, [id, _]) = world_of([sphere(0.3).at(v(0.2, 0.01 * side, 0.1)), surface.clone()]);
            let [contact] = contacts(&world, id)[..] else { panic!("{:?}", contacts(&world, id)) };
            assert_eq!(contact.normal, DVec3::Y * side);
        }
    }
}

#[test]
fn a_box_sunk_in_many_triangles_has_few_contacts() {
    for roughness in [0.0, 0.02] {
        let place = |x: u32, z: u32| {
            let bump = libm::sin(f64::from(x)) * libm::cos(0.7 * f64::from(z));
            v(0.1 * f64::from(x) - 10.0, roughness * bump, 0.1 * f64::from(z) - 10.0)
        };
        let (world, [id, _]) =
            world_of([cuboid(9.0, 1.0, 9.0).at(DVec3::Y * 0.5), MeshData::grid(200, 200, place).body()]);
        let [contact] = contacts(&world, id)[..] else { panic!("{:?}", contacts(&world, id)) };
        assert_close(contact.normal * contact.depth, DVec3::Y * (0.5 + roughness), 1e-3);
    }
}

#[test]
fn a_ball_that_rests_on_a_floor_of_rounded_height_only_touches_it() {
    let ground = MeshData::grid(2, 2, |x, z| v(f64::from(x) - 1.0, 0.1, f64::from(z) - 1.0));
    let (world, [id, _]) = world_of([sphere(0.5).at(v(0.2, 0.6, 0.1)), ground.body()]);
    assert_eq!(contacts(&world, id), []);
}
