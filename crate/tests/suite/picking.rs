//! The cursor: picking, the selectors, carrying and the stick.

use std::sync::atomic::{AtomicU32, Ordering};

use hitlab::{
    Camera, CameraOptions, Carry, CycleSelector, DVec2, DVec3, Filter, Gesture, GravityGun, NearestSelector, Options,
    PickLevel, PickOptions, Predicate, Projection, RectangleSelector, Selector, StickCursor, World,
};

use crate::support::*;
use crate::test;

fn camera_at(position: DVec3) -> Camera {
    Camera::new(&CameraOptions { position, target: DVec3::ZERO, aspect: 2.0, ..CameraOptions::default() }).unwrap()
}

fn on_layer_one() -> PickOptions<'static> {
    PickOptions { selectable: 1, ..PickOptions::default() }
}

#[test]
fn the_hole_of_a_ring_hits_its_sphere_and_no_triangle() {
    let (world, [ring, _]) = world_of([torus(24, 12).body(), sphere(1.0).at(v(9.0, 0.0, 0.0))]);
    let down = ray(v(0.0, 5.0, 0.0), DVec3::NEG_Y);
    let close = world.pick(&down, &PickOptions::default()).unwrap();
    assert_eq!((close.bodies.len(), close.reached, close.sphere_tests), (0, Some(PickLevel::Sphere), 2));

    let rough = world.pick(&down, &PickOptions { level: PickLevel::Sphere, ..PickOptions::default() }).unwrap();
    assert_eq!((rough.bodies, rough.triangle_tests), (vec![ring], 0));

    let across = world.pick(&ray(v(0.0, 0.0, 5.0), DVec3::NEG_Z), &PickOptions::default()).unwrap();
    assert_eq!((across.bodies, across.reached), (vec![ring], Some(PickLevel::Triangles)));
    assert!(across.triangle_tests > 0);
}

#[test]
fn the_sphere_never_loses_what_a_raycast_finds() {
    for_seeds(100, |random| {
        let mut world = World::new();
        for kind in 0..KINDS - 1 {
            world.add(random.body(kind, 2.0)).unwrap();
        }
        for _ in 0..20 {
            let ray = random.ray(5.0, 2.0);
            let nearest = world.raycast(&ray, &Options::default()).unwrap().map(|hit| hit.body);
            assert_eq!(world.pick(&ray, &PickOptions::default()).unwrap().next_after(None), nearest);
        }
    });
}

#[test]
fn selectors_stop_at_a_wall() {
    let ball = |x, z| sphere(0.3).at(v(x, 0.0, z));
    let wall = cuboid(5.0, 5.0, 0.1).at(v(0.0, 0.0, -2.0)).on_layers(2);
    let (world, [front, back, _, side, _, _]) =
        world_of([ball(0.0, 2.0), ball(0.0, 0.0), ball(0.0, -4.0), ball(1.0, 0.0), ball(4.0, 0.0), wall]);
    let camera = camera_at(v(0.0, 0.0, 6.0));
    let select =
        |selector: &mut dyn Selector, gesture| selector.select(&world, &camera, gesture, &on_layer_one()).unwrap();

    let click = Gesture::click(DVec2::ZERO);
    assert_eq!(select(&mut NearestSelector, click), [front]);
    assert_eq!(select(&mut RectangleSelector, click), [front]);
    let mut cycle = CycleSelector::default();
    assert_eq!([(); 3].map(|()| select(&mut cycle, click)[0]), [front, back, front]);
    let drag = Gesture { from: DVec2::new(0.3, -0.3), to: DVec2::new(-0.3, 0.3) };
    assert_eq!(select(&mut RectangleSelector, drag), [front, back, side]);
}

#[test]
fn a_click_looks_only_at_the_bodies_along_it() {
    let mut world = World::new();
    let place = |index: u32| v(f64::from(index % 50), f64::from(index / 50), 0.0);
    let ids: Vec<_> = (0..2500).map(|index| world.add(sphere(0.3).at(place(index))).unwrap()).collect();
    let asked = AtomicU32::new(0);
    let count = |_| asked.fetch_add(1, Ordering::Relaxed) < u32::MAX;
    let options = PickOptions { predicate: Some(Predicate(&count)), ..PickOptions::default() };
    let selected = NearestSelector.select(&world, &camera_at(DVec3::Z * 6.0), Gesture::click(DVec2::ZERO), &options);
    assert_eq!(selected.unwrap(), ids[..1]);
    assert!(asked.into_inner() < 20);
}

#[test]
fn the_gun_takes_what_a_pick_finds() {
    let pulled = Tally::default();
    for_seeds(100, |random| {
        let mut world = World::new();
        for kind in (0..KINDS).chain(0..KINDS - 1) {
            let layers = [1, 1, 1, 2][random.below(4)];
            world.add(random.body(kind, 4.0).on_layers(layers)).unwrap();
        }
        let holder: Vec<_> = world.ids().take(2).collect();
        let mut gun = GravityGun::new(1);
        for reach in [2.0, 6.0, f64::INFINITY].repeat(5) {
            let aim = random.ray(5.0, 2.0);
            let options = PickOptions { exclude: &holder, max_distance: reach, ..on_layer_one() };
            let expected = world.pick(&aim, &options).unwrap().bodies;
            gun.pull(&world, &aim, reach, true, &holder).unwrap();
            assert_eq!(gun.held(), expected);
            gun.pull(&world, &aim, reach, false, &holder).unwrap();
            assert_eq!(gun.held().first(), expected.first());
            pulled.add(expected.len());
        }
    });
    pulled.assert_over(200);
}

#[test]
fn selectors_keep_between_near_and_far() {
    let (world, ids) = world_of([0.05, 4.0, 8.0, 2000.0].map(|depth| sphere(0.01 * depth).at(DVec3::NEG_Z * depth)));
    for projection in [Projection::Perspective { fov_y: 1.0 }, Projection::Orthographic { height: 6.0 }] {
        let unbounded = CameraOptions { projection, ..CameraOptions::default() };
        for (options, expected) in
            [(unbounded, &ids[..]), (CameraOptions { near: 1.0, far: 9.0, ..unbounded }, &ids[1..3])]
        {
            let camera = Camera::new(&options).unwrap();
            let select = |selector: &mut dyn Selector, gesture| {
                selector.select(&world, &camera, gesture, &on_layer_one()).unwrap()
            };
            let click = Gesture::click(DVec2::ZERO);
            assert_eq!(select(&mut NearestSelector, click), expected[..1]);
            let mut cycle = CycleSelector::default();
            for id in expected.iter().chain(&expected[..1]) {
                assert_eq!(select(&mut cycle, click), [*id]);
            }
            assert_eq!(select(&mut RectangleSelector, Gesture { from: DVec2::NEG_ONE, to: DVec2::ONE }), expected);
        }
    }
}

#[test]
fn a_carried_body_keeps_its_depth_as_the_cursor_and_the_camera_move() {
    for projection in [Projection::Perspective { fov_y: 1.0 }, Projection::Orthographic { height: 6.0 }] {
        let from = |position| Camera::new(&CameraOptions { projection, ..*camera_at(position).options() }).unwrap();
        let (mut world, [ball]) = world_of([sphere(0.5).at(v(0.2, 0.1, 0.0))]);
        let first = from(v(0.0, 0.0, 6.0));
        let second = from(v(9.0, 0.0, 0.0));
        let carry = Carry::new(&world, &first, ball, DVec2::ZERO).unwrap();
        assert_close(carry.follow(&mut world, &first, DVec2::ZERO, None).unwrap(), v(0.2, 0.1, 0.0), 1e-12);
        assert_close(carry.follow(&mut world, &second, DVec2::ZERO, None).unwrap(), v(3.0, 0.1, -0.2), 1e-12);
        let place = second.project(carry.follow(&mut world, &second, DVec2::splat(0.7), None).unwrap()).unwrap();
        assert_near(place.z, 6.0, 1e-12);
        assert_eq!(carry.center_on_screen(&world, &second).unwrap(), place.truncate());
    }
}

#[test]
fn a_carried_body_stops_at_a_wall_only_with_collision() {
    let (mut world, [ball, _]) = world_of([sphere(0.5), cuboid(0.01, 9.0, 9.0).at(v(2.0, 0.0, 0.0))]);
    let camera = camera_at(v(0.0, 0.0, 6.0));
    let carry = Carry::new(&world, &camera, ball, DVec2::ZERO).unwrap();
    assert_near(carry.follow(&mut world, &camera, DVec2::X, Some(&Filter::default())).unwrap().x, 1.49, 1e-3);
    assert!(carry.follow(&mut world, &camera, DVec2::X, None).unwrap().x > 6.0);
}

#[test]
fn a_stick_has_a_dead_zone_and_keeps_the_cursor_in_view() {
    let camera = camera_at(DVec3::Z);
    let cursor = StickCursor { speed: 1.0, dead_zone: 0.2 };
    let steer = |x, y, seconds| cursor.steer(&camera, DVec2::ZERO, DVec2::new(x, y), seconds).unwrap();
    assert_eq!(steer(0.1, -0.1, 9.0), DVec2::ZERO);
    assert_eq!((steer(1.0, 0.0, 0.5), steer(0.0, 1.0, 0.5)), (DVec2::new(0.25, 0.0), DVec2::new(0.0, 0.5)));
    assert_eq!(steer(1.0, -1.0, 9.0), DVec2::new(1.0, -1.0));
}
