//! Rays against each shape, with each option.

use hitlab::{Body, DQuat, DVec3, Filter, Options, Shape, Triangle};

use crate::support::*;
use crate::test;

#[test]
fn every_shape_agrees_with_parry() {
    for_seeds(140, |random| {
        let kind = random.below(KINDS);
        let body = random.body(kind, 1.0);
        let pieces = parry_pieces(&body);
        let triangles = triangles_of(&body);
        let (world, _) = world_of([body.clone()]);
        // Parry's normals on these are good to only about a hundredth.
        let is_cast_by_iteration =
            matches!(body.shape, Shape::Capsule { .. } | Shape::Cylinder { .. } | Shape::Cone { .. } | Shape::Hull(_));
        for _ in 0..60 {
            let ray = random.ray(4.0, 1.0);
            let theirs = parry3d_f64::query::Ray::new(to_parry(ray.origin()), to_parry(ray.direction()));
            let cast = |(pose, shape): &(_, parry3d_f64::shape::SharedShape)| {
                shape.cast_ray_and_get_normal(pose, &theirs, 1e9, true)
            };
            let mut expected: Vec<_> = pieces.iter().filter_map(cast).collect();
            expected.sort_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact));

            let hits = world.raycast_all(&ray, &Options::default()).unwrap();
            assert_eq!(hits.len(), expected.len());
            assert_eq!(world.raycast(&ray, &Options::default()).unwrap(), hits.first().copied());
            assert_eq!(world.raycast_any(&ray, &Options::default()).unwrap(), !hits.is_empty());
            for (hit, expected) in hits.iter().zip(expected) {
                assert_near(hit.distance, expected.time_of_impact, 1e-5);
                let off_surface = if hit.front_face { 1e-9 } else { 1e-5 };
                assert_close(hit.point, ray.at(hit.distance), off_surface);
                assert_eq!(hit.inside, hit.distance == 0.0);
                if !hit.inside {
                    // Parry turns a triangle's normal toward the ray.
                    let toward_ray = hit.normal * if hit.front_face { 1.0 } else { -1.0 };
                    if is_cast_by_iteration {
                        // Only the true normal leads straight out of a convex shape,
                        // and parry's nearest points are exact.
                        let (pose, shape) = &pieces[0];
                        let nearest = shape.project_point(pose, to_parry(hit.point + toward_ray), true).point;
                        assert_close(from_parry(nearest), hit.point, 1e-8);
                    } else {
                        assert_close(toward_ray, from_parry(expected.normal), 1e-9);
                    }
                    assert_eq!(hit.front_face, hit.normal.dot(ray.direction()) < 0.0);
                }
                if let (Some(number), Some(weights)) = (hit.triangle, hit.barycentric) {
                    let Triangle { a, b, c } = triangles[number as usize];
                    assert_close(a * weights.x + b * weights.y + c * weights.z, hit.point, off_surface);
                }
            }
        }
    });
}

#[test]
fn a_mirrored_surface_keeps_its_outside() {
    for_seeds(20, |random| {
        let (world, _) = world_of([cube().body().scaled(random.point(1.0).signum()).rotated(random.rotation())]);
        let hits = world.raycast_all(&ray(v(5.0, 0.1, 0.2), DVec3::NEG_X), &Options::default()).unwrap();
        assert_eq!(hits.iter().map(|hit| hit.front_face).collect::<Vec<_>>(), [true, false]);
        assert!(hits.iter().all(|hit| hit.normal.dot(hit.point) > 0.0));
    });
}

#[test]
fn a_start_inside_gives_the_shortest_way_out() {
    for (body, depth, normal) in [
        (cuboid(3.0, 2.0, 1.0), 0.5, DVec3::Z),
        (capsule(1.0, 2.0), 0.5, DVec3::Z),
        (Body::new(Shape::Plane), 1.0, DVec3::Y),
    ] {
        let hit = world_of([body]).0.raycast(&ray(v(0.0, -1.0, 0.5), DVec3::X), &Options::default()).unwrap().unwrap();
        assert_eq!((hit.distance, hit.inside, hit.depth, hit.normal), (0.0, true, depth, normal));
    }
}

#[test]
fn a_hollow_solid_reports_where_the_ray_leaves() {
    let hollow = Options { solid: false, ..Options::default() };
    for (body, distance) in [(cuboid(3.0, 2.0, 1.0), 3.0), (capsule(1.0, 2.0), 4.0), (Body::new(Shape::Plane), 1.0)] {
        let hit = world_of([body]).0.raycast(&ray(DVec3::NEG_Y, DVec3::Y), &hollow).unwrap().unwrap();
        assert_eq!((hit.distance, hit.inside, hit.front_face, hit.normal), (distance, false, false, DVec3::Y));
    }
    let (ground, _) = world_of([Body::new(Shape::Plane)]);
    assert_eq!(ground.raycast(&ray(DVec3::NEG_Y, DVec3::X), &hollow).unwrap(), None);
}

#[test]
fn a_ray_from_a_hit_may_leave_but_not_go_in() {
    let hits = Tally::default();
    for_seeds(140, |random| {
        let kind = random.below(KINDS);
        let (world, _) = world_of([random.body(kind, 1.0)]);
        let near = Options { max_distance: 1e-6, ..Options::default() };
        for _ in 0..30 {
            let Some(hit) = world.raycast(&random.ray(4.0, 1.0), &Options::default()).unwrap() else { continue };
            if hit.inside || !hit.front_face {
                continue;
            }
            let cast = |direction| world.raycast(&ray(hit.point, direction), &near).unwrap();
            assert_eq!(cast(hit.normal + random.point(0.5)), None);
            assert_eq!(cast(hit.normal.any_orthonormal_vector()), None);
            let inward = cast(-hit.normal + random.point(0.5)).unwrap();
            assert_eq!((inward.distance, inward.inside), (0.0, false));
            hits.add(1);
        }
    });
    hits.assert_over(500);
}

#[test]
fn both_ends_of_the_range_are_inclusive() {
    for_seeds(140, |random| {
        let kind = random.below(KINDS);
        let (world, _) = world_of([random.body(kind, 1.0)]);
        for _ in 0..30 {
            let ray = random.ray(4.0, 1.0);
            for hit in world.raycast_all(&ray, &Options::default()).unwrap().into_iter().filter(|hit| !hit.inside) {
                let exactly = Options { min_distance: hit.distance, max_distance: hit.distance, ..Options::default() };
                assert_eq!(world.raycast(&ray, &exactly).unwrap().map(|hit| hit.distance), Some(hit.distance));
                let short =
                    Options { min_distance: hit.distance - 1e-6, max_distance: hit.distance.next_down(), ..exactly };
                assert_eq!(world.raycast(&ray, &short).unwrap(), None);
                let end = if hit.front_face { hit.point } else { ray.at(hit.distance) };
                assert!(world.linecast(ray.origin(), end, &Options::default()).unwrap().is_some());
            }
        }
    });
}

#[test]
fn a_line_of_no_length_hits_only_what_it_is_inside() {
    let (world, _) = world_of([sphere(1.0)]);
    let at = |point| world.linecast(point, point, &Options::default()).unwrap().map(|hit| hit.inside);
    assert_eq!([at(DVec3::ZERO), at(DVec3::NEG_Y), at(v(0.0, -2.0, 0.0))], [Some(true), None, None]);
}

#[test]
fn filters_hide_bodies_and_ties_go_to_the_lowest_id() {
    let (mut world, ids) = world_of([0, 1, 2, 3, 4].map(|layer| sphere(1.0).at(DVec3::Z * 5.0).on_layers(1 << layer)));
    world.remove(ids[4]).unwrap();
    let first = |mask, exclude| {
        let options = Options { filter: Filter { mask, exclude, ..Filter::default() }, ..Options::default() };
        world.raycast(&ray(DVec3::ZERO, DVec3::Z), &options).unwrap().map(|hit| hit.body)
    };
    assert_eq!([first(!0, &[]), first(0b1100, &[]), first(0, &[])], [Some(ids[0]), Some(ids[2]), None]);
    assert_eq!(first(!0, &[ids[0], ids[4]]), Some(ids[1]));
}

#[test]
fn a_ray_in_a_triangles_plane_misses_it() {
    for_seeds(200, |random| {
        let body = random.body(3, 1.0);
        let Triangle { a, b, c } = triangles_of(&body)[0];
        let along = ray(a + (a - b) + (a - c), (b - a) + (c - a) * random.between(0.7, 1.4));
        assert_eq!(world_of([body]).0.raycast(&along, &Options::default()).unwrap(), None);
    });
}

#[test]
fn a_lone_triangle_includes_its_edges_and_corners() {
    for_seeds(200, |random| {
        let body = random.body(3, 1.0);
        let Triangle { a, b, c } = triangles_of(&body)[0];
        let (world, _) = world_of([body]);
        for target in [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
            let origin = random.point(4.0);
            let hit = world.raycast(&ray(origin, target - origin), &Options::default()).unwrap();
            assert_close(hit.unwrap().point, target, 1e-9);
        }
    });
}

#[test]
fn a_quarter_turn_is_exact() {
    let turn = DQuat::from_xyzw(0.0, std::f64::consts::FRAC_1_SQRT_2, 0.0, std::f64::consts::FRAC_1_SQRT_2);
    let (world, _) = world_of([cuboid(1.0, 1.0, 2.0).rotated(turn)]);
    let hit = world.raycast(&ray(v(2.0, 0.0, -50.0), DVec3::Z), &Options::default()).unwrap().unwrap();
    assert_eq!((hit.distance, hit.normal), (49.0, DVec3::NEG_Z));
}

#[test]
fn answers_are_the_same_in_any_unit() {
    let hits_at = |unit: f32| {
        let mut data = torus(12, 7);
        data.positions.iter_mut().for_each(|coordinate| *coordinate *= unit);
        let unit = f64::from(unit);
        let (world, _) = world_of([data.body(), sphere(0.3 * unit), cuboid(unit, 0.1 * unit, 0.1 * unit)]);
        let mut random = Random::new(1);
        let mut cast = |radius: f64| {
            let plain = random.ray(3.0, 1.0);
            let hit =
                world.sphere_cast(&ray(plain.origin() * unit, plain.direction()), radius * unit, &Options::default());
            hit.unwrap().map(|hit| (hit.body, hit.triangle, hit.distance / unit))
        };
        (0..400).map(|index| cast(if index % 2 == 0 { 0.0 } else { 0.1 })).collect::<Vec<_>>()
    };
    for power in [-50, -20, 20, 50] {
        assert_eq!(hits_at(libm::exp2f(power as f32)), hits_at(1.0));
    }
}
