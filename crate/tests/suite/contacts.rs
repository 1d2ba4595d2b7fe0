//! Overlaps between every pair of shapes.

use hitlab::{Body, BodyId, Contact, DVec3, Filter, Shape, World};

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
            assert_near(
                contacts(&world, other_id)[0].depth,
                deepest.depth,
                if is_concave(first) && is_concave(second) { 9.0 } else { 1e-9 },
            );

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
    let (outward, mut inward) = (cube(), cube());
    inward.indices.reverse();
    for room in [outward, inward] {
        let block = cube().body().scaled(DVec3::splat(0.5)).at(v(-3.51, 0.7, 1.2));
        let (world, [id, _]) = world_of([block, room.body().scaled(DVec3::splat(4.0))]);
        let contact = contacts(&world, id)[0];
        assert_close(contact.normal * contact.depth, DVec3::X * 0.01, 1e-6);
    }
}
