//! Moving spheres and closest points.

use hitlab::{Body, DVec3, Filter, Options, Shape};

use crate::support::*;
use crate::test;

#[test]
fn a_sweep_stops_where_parry_first_measures_its_radius() {
    for_seeds(140, |random| {
        let kind = random.below(KINDS);
        let body = random.body(kind, 1.0);
        let pieces = parry_pieces(&body);
        let (world, _) = world_of([body]);
        for _ in 0..12 {
            let ray = random.ray(4.0, 2.0);
            let radius = random.between(0.01, 1.0);
            let gap_at = |distance: f64| parry_distance(&pieces, ray.at(distance)) - radius;
            let options = Options { max_distance: 12.0, ..Options::default() };
            let hit = world.sphere_cast(&ray, radius, &options).unwrap();
            assert_eq!(hit.is_some_and(|hit| hit.inside), gap_at(0.0) < 0.0);

            // A sphere can always go as far as its gap, so marching finds any touch that came sooner.
            let mut distance = 0.0;
            let end = hit.map_or(12.0, |hit| hit.distance);
            while distance < end {
                assert!(gap_at(distance) > -1e-9);
                distance += gap_at(distance).max(0.003);
            }
            let Some(hit) = hit else { continue };
            assert_near(parry_distance(&pieces, hit.point), 0.0, 1e-7);
            assert_close(hit.point + hit.normal * (radius - hit.depth), ray.at(hit.distance), 1e-9);
            assert_near(hit.normal.length(), 1.0, 1e-12);
            if !hit.inside {
                assert_near(gap_at(hit.distance), 0.0, 1e-7);
            }
        }
    });
}

#[test]
fn closest_points_agree_with_parry() {
    for_seeds(140, |random| {
        let kind = random.below(KINDS);
        let body = random.body(kind, 1.0);
        let pieces = parry_pieces(&body);
        let (world, _) = world_of([body]);
        for _ in 0..30 {
            let point = random.point(3.0);
            let within = |reach| world.closest_point(point, reach, &Filter::default()).unwrap();
            let found = within(f64::INFINITY).unwrap();
            assert_near(found.distance, parry_distance(&pieces, point), 1e-9);
            assert_near(found.point.distance(point), found.distance, 1e-9);
            assert_eq!(within(found.distance), Some(found));
            assert!(found.distance == 0.0 || within(found.distance * 0.999).is_none());
        }
    });
}

#[test]
fn a_touching_sphere_slides_over_flat_seams() {
    for_seeds(100, |random| {
        let turn = random.rotation();
        let place = random.point(50.0);
        let posed = |body: Body| body.clone().at(place + turn * body.position).rotated(turn);
        let tiles = [-4.0, -2.0, 0.0, 2.0, 4.0].map(|x| posed(cuboid(1.0, 1.0, 9.0).at(v(x, -1.0, 0.0))));
        for world in [world_of([posed(floor(12).body())]).0, world_of(tiles).0] {
            let start =
                [v(-3.0, 0.5, 0.0), v(-3.0 - 1e-7, 0.5, 1.0), v(random.between(-3.0, 3.0), 0.5, 0.3)][random.below(3)];
            let heading = [DVec3::X, v(1.0, 0.0, 1.0), random.point(1.0).with_y(0.0)][random.below(3)];
            let cast = |heading| {
                world.sphere_cast(&ray(place + turn * start, turn * heading), 0.5, &Options::default()).unwrap()
            };
            assert_eq!(cast(heading), None);
            let into_floor = cast(heading - DVec3::Y).unwrap();
            assert_eq!((into_floor.distance, into_floor.inside), (0.0, false));
            assert_close(into_floor.normal, turn * DVec3::Y, 1e-6);
        }
    });
}

#[test]
fn back_faces_can_be_let_through_and_solids_left() {
    let (world, _) = world_of([floor(4).body()]);
    let culled = Options { back_faces: false, ..Options::default() };
    let up = ray(v(0.3, -3.0, 0.1), DVec3::Y);
    let down = ray(v(0.3, 3.0, 0.1), DVec3::NEG_Y);
    assert_eq!(world.sphere_cast(&up, 0.5, &Options::default()).unwrap().map(|hit| hit.front_face), Some(false));
    assert_eq!(world.sphere_cast(&up, 0.5, &culled).unwrap(), None);
    assert_eq!(world.sphere_cast(&down, 0.5, &culled).unwrap().map(|hit| hit.distance), Some(2.5));

    let (ground, _) = world_of([Body::new(Shape::Plane)]);
    let hit = ground.sphere_cast(&up, 0.5, &Options { solid: false, ..Options::default() }).unwrap().unwrap();
    assert_eq!((hit.distance, hit.front_face, hit.point), (3.5, false, v(0.3, 0.0, 0.1)));
}

#[test]
fn a_sweep_that_grazes_a_rim_on_its_way_down_stops_on_the_face() {
    let plank = Body::new(Shape::Quad { half_extents: hitlab::DVec2::new(500.0, 1.0) });
    let (world, _) = world_of([plank]);
    for short in [1e-7, 1e-6, 1e-5] {
        // It meets the plank's plane just short of the rim.
        let direction = v(1.0, -3e-5, 0.0);
        let path = ray(v(-500.0 - short, 0.01, 0.3) - direction, direction);
        assert_near(world.sphere_cast(&path, 0.01, &Options::default()).unwrap().unwrap().distance, 1.0, 1e-3);
    }
}
