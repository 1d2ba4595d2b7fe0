//! Building hulls, and rays on the rims, tips and edges of the shapes that GJK serves.

use std::collections::BTreeSet;

use hitlab::{Aabb, Body, DQuat, DVec3, Error, Filter, Hull, Marble, MarbleOptions, MarbleState, Options, Shape};

use crate::support::*;
use crate::test;

fn cloud(random: &mut Random) -> Vec<DVec3> {
    let count = [5, 30, 400][random.below(3)];
    let style = random.below(5);
    let mut point = |_| match style {
        0 => random.point(1.0),
        1 => random.point(1.0).normalize(),
        // A lattice repeats points, and puts many on one face or one edge.
        2 => random.point(2.5).round(),
        3 => random.point(1.0) * v(1.0, 1e-6, 1.0),
        _ => random.point(1.0).with_y(0.0).normalize().with_y(random.between(-1.0, 1.0).signum()),
    };
    let mut points: Vec<_> = (0..count).map(&mut point).collect();
    points.extend([DVec3::ZERO, DVec3::X * 0.1, DVec3::Y * 1e-6, DVec3::Z * 0.1]);
    let (turn, place) = [(DQuat::IDENTITY, DVec3::ZERO), (random.rotation(), random.point(100.0))][random.below(2)];
    points.iter().map(|point| place + turn * point).collect()
}

#[test]
fn a_hull_is_closed_and_holds_every_point_of_any_cloud() {
    for_seeds(120, |random| {
        let points = cloud(random);
        let built = Hull::new(&points).unwrap();
        let edges: BTreeSet<_> = built.triangles().iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        assert_eq!(edges.len(), 3 * built.triangles().len());
        assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))));
        assert_eq!(built.triangles().len(), 2 * built.vertices().len() - 4);
        assert!(built.vertices().iter().all(|vertex| points.contains(vertex)));

        let (world, [id]) = world_of([hull(&points)]);
        for point in points.iter().take(40) {
            assert_eq!(world.contains_point(*point, &Filter::default()).unwrap(), [id]);
        }
        for round in 0..12 {
            // A plane that faces the hull from beyond is as far as the farthest point leaves it.
            let toward =
                if round < 6 { DVec3::AXES[round % 3] * [1.0, -1.0][round / 3] } else { random.point(1.0).normalize() };
            let wall = Body::new(Shape::Plane).at(toward * 500.0).rotated(DQuat::from_rotation_arc(DVec3::Y, -toward));
            let farthest = points.iter().map(|point| point.dot(toward)).fold(f64::MIN, f64::max);
            assert_near(world.distance(id, &wall).unwrap().distance, 500.0 - farthest, 1e-9);
        }
    });
}

#[test]
fn no_face_of_a_finely_cut_cone_cuts_off_a_corner() {
    const SIDES: u32 = 3000;
    let turn = Random::new(1).rotation();
    let on_rim = |side: u32| about(DVec3::Y, 360.0 * f64::from(side) / f64::from(SIDES)) * DVec3::X;
    let points: Vec<_> = (0..SIDES).map(on_rim).chain([DVec3::Y]).map(|point| turn * point).collect();
    let (world, ids) = world_of([hull(&points)]);
    let middle = turn * DVec3::Y * 0.25;
    for point in points.into_iter().rev().step_by(7) {
        assert_eq!(world.contains_point(point, &Filter::default()).unwrap(), ids);
        assert_eq!(world.contains_point(middle.lerp(point, 1.0 + 1e-9), &Filter::default()).unwrap(), []);
    }
}

#[test]
fn points_that_span_no_volume_are_refused_by_name() {
    let turn = DQuat::from_xyzw(0.1, 0.2, 0.3, 1.0).normalize();
    let flat: Vec<_> = (0..25).map(|index| turn * v(f64::from(index % 5), 7.0, f64::from(index / 5))).collect();
    for points in [&[][..], &DVec3::AXES, &[DVec3::ONE; 9], &flat[..5], &flat] {
        assert!(Hull::new(points).unwrap_err().to_string().starts_with("positions must hold four points"));
    }
    let bad = Hull::new(&[DVec3::X, DVec3::Y, DVec3::NAN, DVec3::Z]).unwrap_err();
    assert!(matches!(bad, Error::Invalid { argument: "positions", index: Some(2), .. }));
}

#[test]
fn a_hull_of_a_boxs_corners_answers_as_the_box_does() {
    for_seeds(100, |random| {
        let block = random.body(2, 1.0);
        let Shape::Box { half_extents } = block.shape else { unreachable!() };
        let mut same = block.clone();
        same.shape = hull(&Aabb::around(DVec3::ZERO, half_extents).corners()).shape;
        let worlds = [world_of([block]).0, world_of([same]).0];
        for round in 0..20 {
            let path = random.ray(3.0, 1.5);
            let radius = [0.0, 0.3][round % 2];
            let options = Options { solid: round % 3 > 0, ..Options::default() };
            let [expected, hit] = worlds.each_ref().map(|world| world.sphere_cast(&path, radius, &options).unwrap());
            assert_eq!(hit.map(|hit| (hit.inside, hit.front_face)), expected.map(|hit| (hit.inside, hit.front_face)));
            let Some((hit, expected)) = hit.zip(expected) else { continue };
            assert_near(hit.distance + hit.depth, expected.distance + expected.depth, 1e-9);
            assert_close(hit.normal, expected.normal, 1e-8);
        }
    });
}

#[test]
fn a_ray_into_a_rim_a_tip_or_a_corner_hits_it_there() {
    for_seeds(600, |random| {
        let kind = 6 + random.below(3);
        let body = random.body(kind, 5.0);
        let outward = random.point(1.0).with_y(0.0).normalize();
        let (sharp, inner) = match &body.shape {
            Shape::Cylinder { radius, half_height } => ((outward * radius).with_y(*half_height), random.point(0.1)),
            Shape::Cone { half_height, .. } if random.below(2) == 0 => (DVec3::Y * half_height, random.point(0.02)),
            Shape::Cone { radius, half_height } => ((outward * radius).with_y(-half_height), DVec3::ZERO),
            Shape::Hull(hull) => {
                (hull.vertices()[0], hull.vertices().iter().sum::<DVec3>() / hull.vertices().len() as f64)
            }
            _ => unreachable!(),
        };
        let [sharp, inner] = [sharp, inner].map(|point| body.position + body.rotation * (point * body.scale));
        let direction = (inner - sharp).normalize();
        let back = [2.0, 1e5][random.below(2)];
        let (world, _) = world_of([body]);
        let hit = world.raycast(&ray(sharp - direction * back, direction), &Options::default()).unwrap().unwrap();
        assert_near(hit.distance, back, 1e-7);
        assert!(hit.normal.dot(direction) < 0.0);
    });
}

#[test]
fn rays_along_the_axis_and_the_slope_of_a_cone_are_exact() {
    let (world, _) = world_of([cone(1.0, 1.0)]);
    let hit = |origin, direction| world.raycast(&ray(origin, direction), &Options::default()).unwrap();
    let found = |origin, direction| hit(origin, direction).map(|hit| (hit.distance, hit.normal));
    assert_eq!(found(v(0.0, 5.0, 0.0), DVec3::NEG_Y), Some((4.0, DVec3::Y)));
    assert_eq!(found(v(0.0, -5.0, 0.0), DVec3::Y), Some((4.0, DVec3::NEG_Y)));
    assert_eq!(found(v(-5.0, 2.0, 0.0), DVec3::X), None);
    assert_close(hit(v(-1.25, 3.0, 0.0), v(1.0, -2.0, 0.0)).unwrap().point, v(-0.125, 0.75, 0.0), 1e-12);
    assert_eq!(found(v(-0.75, 3.0, 0.0), v(1.0, -2.0, 0.0)), None);
}

#[test]
fn they_slide_along_a_floor_and_hold_up_a_marble() {
    let block = hull(&Aabb::around(DVec3::ZERO, DVec3::ONE).corners());
    for body in [cylinder(1.0, 1.0), cone(1.0, 1.0).scaled(v(1.0, -1.0, 1.0)), block] {
        let wall = cylinder(1.0, 5.0).at(v(4.0, 0.0, 0.0));
        let (mut world, [id, ..]) = world_of([body.at(v(-3.0, 1.5, 0.0)), floor(12).body(), wall]);
        let slide = world.move_and_slide(id, v(3.0, -2.0, 0.0), Some(0.01), &Filter::default()).unwrap();
        assert_close(slide.position, v(0.0, 1.01, 0.0), 1e-6);

        let start = MarbleState { position: v(0.3, 4.0, 0.2), ..Default::default() };
        let mut marble = Marble::new(&world, start, MarbleOptions { radius: 0.25, ..Default::default() }).unwrap();
        (0..240).for_each(|_| marble.step(&world, 1.0 / 60.0, DVec3::ZERO).unwrap());
        assert_close(marble.state().position, v(0.3, 2.26, 0.2), 1e-5);

        let slide = world.move_and_slide(id, v(2.5, 0.0, 0.0), Some(0.01), &Filter::default()).unwrap();
        assert_close(slide.position, v(1.99, 1.01, 0.0), 1e-5);
    }
}
