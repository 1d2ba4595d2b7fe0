//! Overlaps, brushes and lassos, against parry and against brute force.

use std::sync::Arc;

use hitlab::planar::Polygon;
use hitlab::{
    Body, BodyId, Camera, CameraOptions, Coverage, DVec2, DVec3, Error, Filter, Hull, Lasso, Projection, Shape, World,
};
use parry3d_f64::math::Pose;
use parry3d_f64::query::intersection_test;
use parry3d_f64::shape::SharedShape;

use crate::support::*;
use crate::test;

type Piece = (Pose, SharedShape);

fn any_touch(first: &[Piece], second: &[Piece]) -> bool {
    first.iter().any(|a| {
        second.iter().any(|b| intersection_test(&a.0, &*a.1, &b.0, &*b.1).map_or(true, |found| found.intersecting))
    })
}

fn any_body(random: &mut Random, reach: f64) -> Body {
    let kind = random.below(KINDS);
    random.body(kind, reach)
}

fn crowd(random: &mut Random, count: usize, reach: f64) -> World {
    let mut world = World::new();
    for _ in 0..count {
        world.add(any_body(random, reach)).unwrap();
    }
    world
}

#[test]
fn overlaps_agree_with_parry() {
    for_seeds(150, |random| {
        let mut world = crowd(random, 8, 2.0);
        let probe = any_body(random, 2.0);
        let pieces = parry_pieces(&probe);
        let expected: Vec<_> =
            world.ids().filter(|id| any_touch(&pieces, &parry_pieces(world.body(*id).unwrap()))).collect();
        assert_eq!(world.overlaps(&probe, Coverage::Touching, &Filter::default()).unwrap(), expected);

        let free_contacts = world.contacts(&probe, &Filter::default()).unwrap();
        let id = world.add(probe).unwrap();
        assert_eq!(world.overlaps(id, Coverage::Touching, &Filter::default()).unwrap(), expected);
        assert_eq!(world.contacts(id, &Filter::default()).unwrap(), free_contacts);
    });
}

#[test]
fn touching_counts_and_a_mesh_is_hollow() {
    let floor = MeshData::grid(2, 2, |x, z| v(f64::from(x) - 1.0, 0.7, f64::from(z) - 1.0));
    let (world, [floor, _, block]) =
        world_of([floor.body(), cube().body().scaled(DVec3::splat(9.0)), cuboid(1.0, 1.0, 1.0).at(v(5.0, 0.0, 0.0))]);
    let touched = |probe: Body| world.overlaps(&probe, Coverage::Touching, &Filter::default()).unwrap();
    assert_eq!(touched(cuboid(0.5, 0.5, 0.5).at(DVec3::Y * 1.2)), [floor]);
    assert_eq!(touched(cuboid(0.5, 0.5, 0.5).at(DVec3::Y * 1.20001)), []);
    assert_eq!(touched(sphere(1.0).at(v(5.0, 2.0, 0.0))), [block]);
}

#[test]
fn a_body_is_contained_when_all_its_outermost_points_are() {
    let contained = Tally::default();
    for_seeds(300, |random| {
        let probe = any_body(random, 0.5);
        let probe = probe.clone().scaled(probe.scale * 3.5);
        let (world, [id]) = world_of([any_body(random, 1.0)]);
        let Ok(found) = world.overlaps(&probe, Coverage::Contained, &Filter::default()) else { return };
        if matches!(world.body(id).unwrap().shape, Shape::Plane) {
            return assert_eq!(found, []);
        }
        let pieces = parry_pieces(&probe);
        let outermost = [(); 300].map(|()| {
            world
                .closest_point(random.point(1.0).normalize() * 1e3, f64::INFINITY, &Filter::default())
                .unwrap()
                .unwrap()
                .point
        });
        let all_within = |margin: f64, random: &mut Random| {
            outermost.iter().all(|point| (0..8).all(|_| parry_distance(&pieces, point + random.point(margin)) < 1e-6))
        };
        assert!(if found.is_empty() { !all_within(0.3, random) } else { all_within(0.0, random) });
        contained.add(found.len());
    });
    contained.assert_over(20);
}

#[test]
fn a_rim_is_contained_to_within_rounding() {
    let can = Body::new(Shape::Cylinder { radius: 3.0, half_height: 4.0 }).rotated(Random::new(1).rotation());
    let (world, ids) = world_of([can.clone()]);
    let held = |probe: &Body| world.overlaps(probe, Coverage::Contained, &Filter::default()).unwrap();
    assert_eq!([held(&sphere(5.0)), held(&can)], [ids; 2]);
    assert_eq!(held(&sphere(5.0).at(DVec3::X * 1e-5)), []);
}

#[test]
fn the_triangles_in_a_probe_are_those_that_testing_each_finds() {
    for_seeds(120, |random| {
        let data = if random.below(2) == 0 { torus(24, 10) } else { MeshData::soup(random, 300, 1.0) };
        let body = data
            .body()
            .at(random.point(0.5))
            .rotated(random.rotation())
            .scaled((random.point(0.5) + 1.0) * random.point(1.0).signum());
        let probe = if random.below(2) == 0 {
            sphere(random.between(0.05, 2.5)).at(random.point(1.0))
        } else {
            any_body(random, 1.0)
        };
        let pieces = parry_pieces(&probe);
        let triangles = triangles_of(&body);
        let (world, [id]) = world_of([body.clone()]);

        let touching =
            parry_pieces(&body).into_iter().zip(0..).filter(|(own, _)| any_touch(&pieces, std::slice::from_ref(own)));
        assert_eq!(
            world.triangles_in(id, &probe, Coverage::Touching).unwrap(),
            touching.map(|(_, number)| number).collect::<Vec<u32>>()
        );
        if let Ok(found) = world.triangles_in(id, &probe, Coverage::Contained) {
            let is_held = |number: &u32| {
                triangles[*number as usize].corners().iter().all(|corner| parry_distance(&pieces, *corner) < 1e-9)
            };
            assert_eq!(found, (0..triangles.len() as u32).filter(is_held).collect::<Vec<_>>());
        }
    });
}

#[test]
fn a_brush_finds_the_same_triangles_at_any_scale_and_far_from_the_origin() {
    let brush = |scale: f64, place: DVec3| {
        let (world, [id]) = world_of([torus(48, 24).body().scaled(DVec3::splat(scale)).at(place)]);
        world.triangles_in(id, &sphere(0.45 * scale).at(place + v(1.1, 0.3, 0.1) * scale), Coverage::Touching).unwrap()
    };
    let usual = brush(1.0, DVec3::ZERO);
    assert!(usual.len() > 100);
    assert_eq!(
        [brush(1e-4, DVec3::ZERO), brush(1e6, DVec3::ZERO), brush(1.0, v(1e6, -3e5, 0.0))],
        [usual.clone(), usual.clone(), usual]
    );
}

/// What a camera sees through each triangle of a polygon, as convex hulls.
fn frustums(camera: &Camera, rings: &[&[DVec2]]) -> Vec<Body> {
    let CameraOptions { near, far, .. } = *camera.options();
    let ends = |ndc: DVec2| {
        let sight = camera.ray(ndc).unwrap();
        [near, far].map(|depth| sight.at(depth / sight.direction().dot(camera.axes()[2])))
    };
    let frustum =
        |corners: [DVec2; 3]| Body::new(Shape::Hull(Arc::new(Hull::new(corners.map(ends).as_flattened()).unwrap())));
    Polygon::new(rings).unwrap().triangles().map(frustum).collect()
}

fn union<T: Ord>(lists: impl Iterator<Item = Vec<T>>) -> Vec<T> {
    lists.flatten().collect::<std::collections::BTreeSet<T>>().into_iter().collect()
}

#[test]
fn a_lasso_finds_what_the_frustums_of_its_triangles_do() {
    let contained = Tally::default();
    for_seeds(60, |random| {
        let mut world = crowd(random, 12, 4.0);
        let ring = world.add(torus(16, 8).body().rotated(random.rotation()).scaled(DVec3::splat(3.0))).unwrap();
        let projection =
            [Projection::Perspective { fov_y: 1.2 }, Projection::Orthographic { height: 9.0 }][random.below(2)];
        // Half of the cameras are among the bodies, which then cross the near plane.
        let is_outside = random.below(2) == 0;
        let position = random.point(1.0).normalize() * if is_outside { 13.0 } else { 2.0 };
        let [near, far] = if is_outside { [0.0, 30.0] } else { [random.between(0.0, 1.0), random.between(3.0, 8.0)] };
        let camera = Camera::new(&CameraOptions {
            position,
            target: DVec3::ZERO,
            projection,
            aspect: 1.5,
            near,
            far,
            up: DVec3::Y,
        })
        .unwrap();
        let mut outline: Vec<_> =
            (0..9).map(|corner| DVec2::from_angle(f64::from(corner) * 0.69) * random.between(0.1, 0.9)).collect();
        if random.below(2) == 0 {
            outline.reverse();
        }
        let lasso = Lasso { camera: &camera, outline: &outline };

        let bodies_in = |hulls: &[Body]| {
            union(hulls.iter().map(|hull| world.overlaps(hull, Coverage::Touching, &Filter::default()).unwrap()))
        };
        let triangles_in = |hulls: &[Body]| {
            union(hulls.iter().map(|hull| world.triangles_in(ring, hull, Coverage::Touching).unwrap()))
        };
        let inside = frustums(&camera, &[&outline]);
        assert_eq!(world.overlaps(lasso, Coverage::Touching, &Filter::default()).unwrap(), bodies_in(&inside));
        assert_eq!(world.triangles_in(ring, lasso, Coverage::Touching).unwrap(), triangles_in(&inside));
        if !is_outside {
            return;
        }

        let frame =
            [DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::ONE, DVec2::new(-1.0, 1.0)].map(|corner| corner * 3.0);
        let outside = frustums(&camera, &[&frame, &outline]);
        let crossing_bodies = bodies_in(&outside);
        let crossing_triangles = triangles_in(&outside);
        let is_held = |id: &BodyId| !crossing_bodies.contains(id) && world.bounds(*id).unwrap().is_some();
        let held: Vec<_> = bodies_in(&inside).into_iter().filter(is_held).collect();
        assert_eq!(world.overlaps(lasso, Coverage::Contained, &Filter::default()).unwrap(), held);
        contained.add(held.len());
        let held: Vec<_> =
            triangles_in(&inside).into_iter().filter(|number| !crossing_triangles.contains(number)).collect();
        assert_eq!(world.triangles_in(ring, lasso, Coverage::Contained).unwrap(), held);
    });
    contained.assert_over(5);
}

#[test]
fn a_small_outline_selects_a_wall_by_its_corner_or_its_middle_and_nothing_behind_the_eye() {
    let wall = cuboid(4.0, 4.0, 0.1).at(DVec3::NEG_Z * 10.0);
    let (world, [solid, mesh, _]) =
        world_of([wall.clone(), cube().body().scaled(v(4.0, 4.0, 0.1)).at(wall.position), wall.at(DVec3::Z * 10.0)]);
    let camera = Camera::new(&CameraOptions::default()).unwrap();
    let around = |point: DVec3| {
        let center = camera.project(point).unwrap().truncate();
        let outline = [DVec2::X, DVec2::Y, DVec2::NEG_ONE].map(|offset| center + offset * 0.01);
        world.overlaps(Lasso { camera: &camera, outline: &outline }, Coverage::Touching, &Filter::default()).unwrap()
    };
    assert_eq!([around(v(4.0, 4.0, -9.9)), around(v(1.0, 2.0, -9.9))], [[solid, mesh]; 2]);
    assert_eq!(around(v(4.3, 4.3, -9.9)), []);
}

#[test]
fn bad_regions_are_refused_by_name() {
    let (world, [ball, mesh]) = world_of([sphere(1.0), cube().body()]);
    let camera = Camera::new(&CameraOptions::default()).unwrap();
    let named = |result: hitlab::Result<Vec<u32>>| match result {
        Err(Error::Invalid { argument, .. }) => argument,
        other => panic!("{other:?}"),
    };
    let lasso = |outline| named(world.triangles_in(mesh, Lasso { camera: &camera, outline }, Coverage::Touching));
    assert_eq!([lasso(&[DVec2::X, DVec2::Y]), lasso(&[DVec2::X, DVec2::Y, DVec2::NAN])], ["outline"; 2]);
    assert_eq!(named(world.triangles_in(ball, mesh, Coverage::Touching)), "id");
    assert_eq!(named(world.triangles_in(mesh, &cube().body(), Coverage::Contained)), "contained");
    assert_eq!(named(world.triangles_in(mesh, &sphere(-1.0), Coverage::Touching)), "radius");
}
