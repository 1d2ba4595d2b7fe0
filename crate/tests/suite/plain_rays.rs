//! A ray that nobody watches has a path of its own. It gives what the general path and brute force do, bit for bit.

use hitlab::trace::Trace;
use hitlab::{Body, Cast, DVec3, Filter, Hit, Options, Ray, Want, World};

use crate::support::*;
use crate::test;

/// The hit, which must be the one that the general path finds. They are compared as text, where −0 is not 0.
fn checked_hit(world: &World, ray: &Ray, options: &Options) -> Option<Hit> {
    let hit = world.raycast(ray, options).unwrap();
    let watched = world.cast(&Cast::new(*ray, 0.0, options).unwrap(), Want::Nearest, &mut Trace::new(0));
    assert_eq!(format!("{:?}", hit.as_slice()), format!("{watched:?}"), "{ray:?}");
    assert_eq!(world.raycast_any(ray, options).unwrap(), hit.is_some(), "{ray:?}");
    hit
}

/// The place and the distance of the nearest of some bodies, each of which is alone in a world and so in no tree.
fn brute_force(worlds: &[World], ray: &Ray, options: &Options) -> Option<(usize, f64)> {
    let hits = worlds.iter().map(|world| world.raycast(ray, options).unwrap());
    hits.enumerate().filter_map(|(place, hit)| Some((place, hit?.distance))).min_by(|a, b| a.1.total_cmp(&b.1))
}

#[test]
fn among_any_bodies_with_any_options() {
    for_seeds(20, |random| {
        let mut world = World::new();
        let mut alone = Vec::new();
        let mut ids = Vec::new();
        for _ in 0..1 + random.below(60) {
            let kind = random.below(KINDS);
            let mut body = random.body(kind, 4.0).on_layers(1 << random.below(3));
            if random.below(3) == 0 {
                body.rotation = Default::default();
            }
            ids.push(world.add(body.clone()).unwrap());
            alone.push(world_of([body]).0);
        }
        for _ in 0..60 {
            let from = [1.0, 8.0, 1e7][random.below(3)];
            let ray = random.ray(from, 4.0);
            let options = Options {
                min_distance: [0.0, 0.5 * from][random.below(2)],
                max_distance: [from, f64::INFINITY][random.below(2)],
                filter: Filter { mask: [0b011, 0b111][random.below(2)], ..Filter::default() },
                back_faces: random.below(2) == 0,
                solid: random.below(2) == 0,
            };
            let expected = brute_force(&alone, &ray, &options).map(|(place, distance)| (ids[place], distance));
            assert_eq!(checked_hit(&world, &ray, &options).map(|hit| (hit.body, hit.distance)), expected);
        }
    });
}

#[test]
fn through_a_soup_in_which_every_box_overlaps_others() {
    for_seeds(4, |random| {
        let soup = MeshData::soup(random, 400, 0.5);
        let lone = |corners: &[u32]| MeshData { positions: soup.positions.clone(), indices: corners.to_vec() }.body();
        let alone: Vec<_> = soup.indices.chunks(3).map(|corners| world_of([lone(corners)]).0).collect();
        let (world, _) = world_of([soup.body()]);
        let mut hits = 0;
        for _ in 0..100 {
            let ray = random.ray(2.0, 1.0);
            let hit = checked_hit(&world, &ray, &Options::default());
            let found = hit.map(|hit| (hit.triangle.unwrap() as usize, hit.distance));
            assert_eq!(found, brute_force(&alone, &ray, &Options::default()));
            hits += usize::from(hit.is_some());
        }
        assert!(hits > 50);
    });
}

#[test]
fn through_the_corners_of_a_mesh_too_large_for_the_cache() {
    let body = torus(240, 100).body();
    let triangles = triangles_of(&body);
    let (world, _) = world_of([body]);
    let from = v(1.0, 0.05, 0.0);
    for triangle in triangles.iter().step_by(97) {
        assert!(checked_hit(&world, &ray(from, triangle.a - from), &Options::default()).is_some());
    }
}

#[test]
fn from_the_origin_along_the_faces_of_boxes_with_zeros_of_either_sign() {
    // Each cube has a corner at the origin, in its own frame too, so the ray starts on three faces of its box.
    let mut corner_cube = cube();
    corner_cube.positions.iter_mut().for_each(|coordinate| *coordinate = coordinate.max(0.0));
    let steps = [-1.0, -0.0, 0.0, 1.0];
    let directions = (0..64).map(|at| v(steps[at % 4], steps[at / 4 % 4], steps[at / 16]));
    for scale in [DVec3::ONE, DVec3::NEG_ONE, v(1.0, -1.0, 1.0)] {
        let body = || corner_cube.body().scaled(scale);
        let far: [Body; 2] = [sphere(1.0).at(v(50.0, 9.0, 0.0)), sphere(1.0).at(v(-50.0, 9.0, 0.0))];
        let (alone, _) = world_of([body()]);
        let (in_tree, _) = world_of([body(), far[0].clone(), far[1].clone()]);
        for direction in directions.clone().filter(|direction| *direction != DVec3::ZERO) {
            let ray = ray(DVec3::ZERO, direction);
            let hit = checked_hit(&alone, &ray, &Options::default());
            assert_eq!(checked_hit(&in_tree, &ray, &Options::default()), hit);
            // It goes into the cube, or along it to a face on its far side, unless it heads away on some axis.
            assert!(hit.is_some() || (direction * scale).min_element() < 0.0, "{direction} at {scale}");
        }
    }
}
