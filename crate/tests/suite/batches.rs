//! A batch gives what single rays do, bit for bit, though its rays take another way through a mesh.

use hitlab::{Body, DVec3, Filter, Options, Ray, World};

use crate::support::*;
use crate::test;

/// Returns how many of the rays hit.
fn assert_same_as_single_rays(world: &World, rays: &[Ray], options: &Options) -> usize {
    let mut found = Vec::new();
    let keep = |index, hit: Option<hitlab::BatchHit>| {
        found.push((index, hit.map(|hit| (hit.body, hit.distance.to_bits(), hit.triangle))));
    };
    world.raycast_batch(rays, options, keep).unwrap();
    assert_eq!(found.len(), rays.len());
    for (index, ray) in rays.iter().enumerate() {
        let single = world.raycast(ray, options).unwrap().map(|hit| (hit.body, hit.distance.to_bits(), hit.triangle));
        assert_eq!(found[index], (index, single), "{ray:?}");
    }
    found.iter().filter(|(_, hit)| hit.is_some()).count()
}

#[test]
fn in_worlds_of_any_bodies_with_any_options() {
    for_seeds(60, |random| {
        let mut world = World::new();
        let mut ids = Vec::new();
        for place in 0..1 + random.below(6) {
            let kind = if place == 0 || random.below(2) == 0 { 5 } else { random.below(KINDS) };
            ids.push(world.add(random.body(kind, 1.5).on_layers(1 << random.below(3))).unwrap());
        }
        let from = [1.0, 5.0, 1e7][random.below(3)];
        let rays: Vec<_> = (0..random.below(300)).map(|_| random.ray(from, 2.0)).collect();
        assert_same_as_single_rays(&world, &rays, &Options::default());
        let options = Options {
            min_distance: [0.0, 0.5 * from][random.below(2)],
            max_distance: [from, f64::INFINITY][random.below(2)],
            filter: Filter { mask: 0b011, exclude: &ids[..random.below(2)], ..Filter::default() },
            back_faces: random.below(2) == 0,
            solid: random.below(2) == 0,
        };
        assert_same_as_single_rays(&world, &rays, &options);
    });
}

#[test]
fn through_the_corners_and_edges_of_a_large_mesh() {
    let data = torus(160, 80);
    let corners: Vec<_> = triangles_of(&data.body()).into_iter().step_by(29).collect();
    let (world, _) = world_of([data.body()]);
    let from = v(1.0, 0.05, 0.0);
    let rays: Vec<_> = corners
        .iter()
        .flat_map(|triangle| [triangle.a, triangle.a.midpoint(triangle.b)])
        .map(|to| ray(from, to - from))
        .collect();
    assert_eq!(assert_same_as_single_rays(&world, &rays, &Options::default()), rays.len());
}

#[test]
fn along_the_axes_from_on_the_surface_and_between_bodies_that_tie() {
    let (world, _) = world_of([floor(8).body(), floor(8).body(), cube().body().at(DVec3::NEG_Y)]);
    let starts =
        (0..9 * 9 * 3).map(|at| v(f64::from(at % 9) - 4.0, f64::from(at / 81) - 1.0, f64::from(at / 9 % 9) - 4.0));
    let rays: Vec<_> = starts
        .flat_map(|start| DVec3::AXES.into_iter().flat_map(move |axis| [ray(start, axis), ray(start, -axis)]))
        .collect();
    assert!(assert_same_as_single_rays(&world, &rays, &Options::default()) > 200);
}

#[test]
fn when_every_box_is_entered_at_the_same_distance() {
    let positions = vec![0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    let (world, _) = world_of([Body::new(MeshData { positions, indices: [0, 1, 2].repeat(3000) }.shape())]);
    let rays: Vec<_> = (0..64).map(|step| ray(v(0.3, f64::from(step) / 64.0, 1.0), DVec3::NEG_Z)).collect();
    assert_eq!(assert_same_as_single_rays(&world, &rays, &Options::default()), 45);
}

/// The pixels of a small picture of what lies round `target`, line by line. Neighbours are `step` apart there.
fn picture(from: DVec3, target: DVec3, step: f64) -> Vec<Ray> {
    let (right, up) = (target - from).normalize().any_orthonormal_pair();
    let offset = |pixel: i32| right * f64::from(pixel % 23 - 11) + up * f64::from(pixel / 23 - 11);
    (0..23 * 23).map(|pixel| ray(from, target + offset(pixel) * step - from)).collect()
}

#[test]
fn from_one_point_in_any_world_at_any_scale() {
    for_seeds(60, |random| {
        let (size, offset) = SCALES[random.below(SCALES.len())];
        let offset = DVec3::splat(offset);
        let mut world = World::new();
        for place in 0..1 + random.below(3) {
            let kind = if place == 0 { MESH } else { random.below(KINDS) };
            world.add(resized(&random.body(kind, 0.5), size, offset)).unwrap();
        }
        let reach = [0.5, 4.0, 100.0][random.below(3)];
        let from = random.point(reach);
        let step = from.length() * [1e-7, 1e-3, 1e-2][random.below(3)];
        let rays = picture(from * size + offset, random.point(1.0) * size + offset, step * size);
        let options = Options {
            min_distance: [0.0, 0.8 * from.length() * size][random.below(2)],
            max_distance: [from.length() * size, f64::INFINITY][random.below(2)],
            back_faces: random.below(2) == 0,
            ..Options::default()
        };
        assert_same_as_single_rays(&world, &rays, &Options::default());
        assert_same_as_single_rays(&world, &rays, &options);
    });
}

#[test]
fn from_one_point_round_each_corner_and_edge_in_any_unit() {
    for unit in [1e-15, 1.0, 1e15] {
        let mut data = torus(24, 12);
        data.positions.iter_mut().for_each(|coordinate| *coordinate *= unit);
        let unit = f64::from(unit);
        let (world, _) = world_of([data.body()]);
        let from = v(1.0, 0.05, 0.0) * unit;
        // Each four are a packet, whose rays pass closer to the target than f32 can tell.
        let asides = [DVec3::ZERO, DVec3::X * 1e-9, DVec3::Y * -1e-8, DVec3::Z * 1e-7];
        let rays: Vec<_> = triangles_of(&data.body())
            .iter()
            .flat_map(|triangle| [triangle.a, triangle.a.midpoint(triangle.b), triangle.b.midpoint(triangle.c)])
            .flat_map(|to| asides.map(|aside| ray(from, to + aside * unit - from)))
            .collect();
        assert_eq!(assert_same_as_single_rays(&world, &rays, &Options::default()), rays.len());
    }
}

#[test]
fn from_one_point_on_the_surface_and_straight_along_an_axis() {
    let (world, _) = world_of([floor(8).body(), cube().body()]);
    let mut hits = 0;
    for from in [DVec3::ZERO, DVec3::Y, v(1.0, 3.0, 1.0), v(-3.0, 0.0, 1.0)] {
        for axis in [DVec3::X, DVec3::NEG_Y, DVec3::Y, DVec3::NEG_Z] {
            hits += assert_same_as_single_rays(&world, &picture(from, from + axis, 1e-3), &Options::default());
        }
    }
    assert!(hits > 2000);
}
