//! The walker, falling, and the gravity gun.

use hitlab::{Body, DVec2, DVec3, Filter, GravityGun, Shape, Walker};

use crate::support::*;
use crate::test;

const FRAME: f64 = 1.0 / 60.0;

fn floor() -> Body {
    Body::new(Shape::Plane).on_layers(2)
}

/// A thin wall across −z.
fn wall(z: f64) -> Body {
    cuboid(50.0, 50.0, 0.005).at(v(0.0, 0.0, z)).on_layers(2)
}

#[test]
fn a_walker_lands_and_slides_along_a_wall() {
    let (mut world, [player, _, _]) = world_of([capsule(0.3, 0.6).at(v(0.0, 2.0, 0.0)), floor(), wall(-1.0)]);
    let mut walker = Walker::new(player);
    walker.step(&mut world, DVec2::ZERO, DVec2::new(0.5, 9.0), 0.0, &Filter::default()).unwrap();
    for _ in 0..120 {
        walker.step(&mut world, DVec2::Y, DVec2::ZERO, FRAME, &Filter::default()).unwrap();
    }
    let ray = walker.ray(&world).unwrap();
    assert_close(ray.origin(), v(6.0 * 0.5f64.sin(), 1.6, -0.695), 1e-3);
    assert_near(ray.direction().y, 1.5f64.sin(), 1e-12);
}

#[test]
fn a_thrown_box_bounces_and_comes_to_rest_at_any_frame_rate() {
    for seconds in [0.004, FRAME, 0.1] {
        let mut thing = cuboid(0.2, 0.2, 0.2).at(v(0.0, 2.0, 0.0));
        thing.restitution = 0.5;
        let (mut world, [id, _]) = world_of([thing, floor()]);
        let mut velocity = DVec3::X * 3.0;
        let mut has_risen = false;
        for _ in 0..(5.0 / seconds) as usize {
            velocity = world.fall(id, velocity, seconds, &Filter::default()).unwrap().velocity;
            has_risen |= velocity.y > 1.0;
        }
        assert!(has_risen);
        assert_eq!(velocity, DVec3::ZERO);
        assert_near(world.body(id).unwrap().position.y, 0.2, 1e-3);
    }
}

#[test]
fn the_gun_takes_what_is_in_reach_and_never_throws_it_through_a_wall() {
    let ball = |z| sphere(0.2).at(v(0.0, 1.0, z));
    let (mut world, [near, far, _, _, _]) = world_of([ball(-3.0), ball(-4.0), ball(-6.0), wall(-5.0), floor()]);
    let mut gun = GravityGun::new(1);
    let aim = ray(DVec3::Y, DVec3::NEG_Z);
    for (reach, all, held) in [(3.0, true, &[near][..]), (9.0, false, &[near]), (9.0, true, &[near, far])] {
        gun.pull(&world, &aim, reach, all, &[]).unwrap();
        assert_eq!(gun.held(), held);
    }

    (0..120).for_each(|_| gun.step(&mut world, &aim, FRAME, &[]).unwrap());
    assert_close(world.body(near).unwrap().position, v(0.0, 1.0, -1.3), 1e-2);
    assert_close(world.body(far).unwrap().position, v(0.0, 1.0, -1.7), 1e-2);

    gun.throw(DVec3::NEG_Z * 5000.0).unwrap();
    (0..120).for_each(|_| gun.step(&mut world, &aim, FRAME, &[]).unwrap());
    assert!(gun.held().is_empty());
    assert_near(world.body(far).unwrap().position.z, -4.795, 1e-2);
}

fn slope(degrees: f64) -> [Body; 2] {
    [Body::new(Shape::Plane), crate::support::floor(20).body()].map(|body| body.rotated(about(DVec3::Z, degrees)))
}

#[test]
fn an_idle_walker_stands_on_up_to_45_degrees_whatever_the_friction() {
    for (degrees, seconds) in [(20.0, FRAME), (20.0, 1.0 / 30.0), (45.0, FRAME)] {
        for ground in slope(degrees) {
            let mut body = capsule(0.3, 0.6).at(DVec3::Y * 1.2);
            body.friction = 0.0;
            let (mut world, [player, _]) = world_of([body, ground]);
            let mut walker = Walker::new(player);
            let mut idle = |frames: u32| {
                for _ in 0..frames {
                    walker.step(&mut world, DVec2::ZERO, DVec2::ZERO, seconds, &Filter::default()).unwrap();
                }
                world.body(player).unwrap().position
            };
            assert_close(idle(60), idle(3600), 1e-9);
        }
    }
}

#[test]
fn a_walker_climbs_a_step() {
    let step = cuboid(5.0, 0.25, 5.0).at(DVec3::NEG_Z * 6.0);
    let (mut world, [player, _, _]) = world_of([capsule(0.3, 0.6).at(DVec3::Y * 0.9), floor(), step]);
    let mut walker = Walker::new(player);
    for _ in 0..60 {
        walker.step(&mut world, DVec2::Y, DVec2::ZERO, FRAME, &Filter::default()).unwrap();
    }
    assert_close(world.body(player).unwrap().position, v(0.0, 1.15, -3.0), 1e-3);
}

#[test]
fn a_crate_stays_on_a_slope_if_friction_can_hold_it_and_otherwise_slides_by_coulombs_law() {
    let (sin, cos) = libm::sincos(20f64.to_radians());
    for (friction, seconds) in [(10.0, FRAME), (10.0, 1.0 / 30.0), (0.37, FRAME), (0.2, FRAME), (0.0, FRAME)] {
        for ground in slope(20.0) {
            let start = ground.rotation * DVec3::Y * 0.2002;
            let mut thing = cuboid(0.2, 0.2, 0.2).rotated(ground.rotation).at(start);
            thing.friction = friction;
            let (mut world, [id, _]) = world_of([thing, ground]);
            let mut velocity = DVec3::ZERO;
            for _ in 0..(2.0 / seconds).round() as u32 {
                velocity = world.fall(id, velocity, seconds, &Filter::default()).unwrap().velocity;
            }
            let acceleration = 9.81 * (sin - friction * cos).max(0.0);
            assert_near(velocity.length(), 2.0 * acceleration, 1e-6);
            assert_near(world.body(id).unwrap().position.distance(start), (2.0 + seconds) * acceleration, 1e-6);
        }
    }
}
