//! The car and its arena.

use glam::{DVec2, dvec2};
use hitlab::motion::car::*;
use hitlab::planar::{Polygon, Pose2};

use crate::polygon::rectangle;
use crate::support::Random;
use crate::test;

const WALL: Role = Role { solid: true, mass: None, watched: false };
const ZONE: Role = Role { solid: false, ..WALL };
const LOOSE: Role = Role { mass: Some(40.0), ..WALL };
const FORWARD: Controls = Controls { throttle: 1.0, steering: 0.0, brake: 0.0 };

fn add(arena: &mut Arena, center: DVec2, half: DVec2, role: Role) -> EntityId {
    let mut shape = Polygon::new(&[rectangle(-half.x, -half.y, half.x, half.y)]).unwrap();
    shape.set_pose(Pose2 { position: center, angle: 0.0 }).unwrap();
    arena.add(shape, role).unwrap()
}

fn drive(arena: &mut Arena, controls: Controls, steps: usize) -> Vec<Event> {
    (0..steps).flat_map(|_| arena.step(controls).to_vec()).collect()
}

fn position(arena: &Arena, id: EntityId) -> DVec2 {
    arena.shape(id).unwrap().pose().position
}

#[test]
fn accelerates_brakes_reverses_and_steers() {
    let mut arena = Arena::default();
    drive(&mut arena, FORWARD, 300);
    assert_eq!(arena.car().speed, arena.car().top_speed);
    drive(&mut arena, Controls { brake: 1.0, ..FORWARD }, 70);
    assert_eq!(arena.car().speed, 0.0);
    drive(&mut arena, Controls { throttle: -1.0, ..FORWARD }, 30);
    assert!(arena.car().speed < -1.0);
    drive(&mut arena, Controls { steering: 1.0, ..FORWARD }, 90);
    assert!(position(&arena, CAR).y > 1.0);
}

#[test]
fn is_slower_off_the_road_and_sensors_see_where_roads_end() {
    let mut arena = Arena::default();
    arena.add_road(&[dvec2(-10.0, 0.0), dvec2(5.0, 0.0), dvec2(10.0, 0.0)], 8.0).unwrap();
    arena.add_road(&[dvec2(12.0, -20.0), dvec2(12.0, 20.0)], 8.0).unwrap();
    let wall = add(&mut arena, dvec2(0.0, 7.0), DVec2::ONE, WALL);
    let [ahead, left] = [0.0, std::f64::consts::FRAC_PI_2].map(|angle| arena.sensor_ray(angle).unwrap());
    assert!((arena.road_ahead(&ahead, 50.0) - 14.0).abs() < 1e-9);
    assert!((arena.road_ahead(&left, 50.0) - 3.1).abs() < 1e-9);
    assert!(arena.look(&left, 50.0).is_some_and(|seen| seen.entity == wall && (seen.distance - 5.1).abs() < 1e-9));
    assert_eq!(arena.look(&ahead, 50.0), None);

    drive(&mut arena, FORWARD, 600);
    assert!(!arena.car().on_road && arena.car().speed < arena.car().top_speed / 2.0);
}

#[test]
fn never_leaves_a_pen_of_paper_walls_at_any_speed_seed_5() {
    let mut random = Random::new(5);
    for top_speed in [24.0, 200.0, MAX_TOP_SPEED] {
        let mut arena = Arena::default();
        arena.set_top_speed(top_speed).unwrap();
        for side in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            add(&mut arena, side * 40.0, side.perp().abs() * 41.0 + 0.0005, WALL);
            add(&mut arena, side * 39.0, DVec2::splat(0.3), LOOSE);
        }
        let mut crashes = 0;
        for _ in 0..60 {
            let throttle = random.between(-0.4, 1.0).signum();
            crashes +=
                drive(&mut arena, Controls { throttle, steering: random.between(-0.4, 0.4), brake: 0.0 }, 90).len();
            assert!(arena.loose_poses().all(|(_, pose)| pose.position.abs().max_element() < 40.0));
        }
        assert!(crashes > 10);
    }
}

#[test]
fn notices_a_line_far_thinner_than_a_step() {
    let mut arena = Arena::default();
    arena.set_top_speed(MAX_TOP_SPEED).unwrap();
    let line = add(&mut arena, dvec2(2000.0, 0.0), dvec2(0.001, 5.0), ZONE);
    let events = drive(&mut arena, FORWARD, 400);
    assert!(matches!(events[..], [Event::Met { pair, .. }, Event::Parted { .. }] if pair == [CAR, line]));
}

#[test]
fn pushes_a_box_up_to_a_wall_and_no_further() {
    let mut arena = Arena::default();
    let block = add(&mut arena, dvec2(6.0, 0.0), DVec2::ONE, LOOSE);
    add(&mut arena, dvec2(15.0, 0.0), dvec2(0.01, 20.0), WALL);
    drive(&mut arena, FORWARD, 400);
    assert!((position(&arena, block).x - 14.0).abs() < 0.05, "{}", position(&arena, block));
    assert!((position(&arena, CAR).x - 11.0).abs() < 0.1, "{}", position(&arena, CAR));
}

#[test]
fn slides_along_a_row_of_walls_without_catching() {
    let mut arena = Arena::default();
    for number in 0..100 {
        add(&mut arena, dvec2(f64::from(number) * 2.0, -2.0), DVec2::ONE, WALL);
    }
    for _ in 0..400 {
        let before = arena.car().speed;
        arena.step(Controls { steering: -0.1, ..FORWARD });
        assert!(arena.car().speed > before - 0.5);
    }
    assert!(position(&arena, CAR).x > 80.0);
}

#[test]
fn a_moving_wall_pushes_the_car_but_not_through_a_still_one() {
    let mut arena = Arena::default();
    let ram = add(&mut arena, dvec2(0.0, -6.0), dvec2(5.0, 0.01), WALL);
    add(&mut arena, dvec2(0.0, 8.0), dvec2(50.0, 0.01), WALL);
    let mut farthest: f64 = 0.0;
    for step in 0..20 {
        arena.move_to(ram, Pose2 { position: dvec2(0.0, f64::from(step) - 5.0), angle: 0.0 }).unwrap();
        arena.step(Controls::default());
        farthest = farthest.max(position(&arena, CAR).y);
    }
    assert!((6.0..7.3).contains(&farthest), "{farthest}");
}

#[test]
fn behaves_the_same_a_million_metres_out() {
    let [near, far] = [DVec2::ZERO, dvec2(1e6, -1e6)].map(|origin| {
        let mut arena = Arena::default();
        arena.move_to(CAR, Pose2 { position: origin, angle: 0.3 }).unwrap();
        add(&mut arena, origin + dvec2(30.0, 0.0), dvec2(0.5, 80.0), WALL);
        add(&mut arena, origin + dvec2(10.0, 4.0), DVec2::splat(0.5), LOOSE);
        let events = drive(&mut arena, Controls { steering: 0.1, ..FORWARD }, 300);
        (position(&arena, CAR) - origin, events.len())
    });
    assert!(near.0.abs_diff_eq(far.0, 1e-4), "{near:?} {far:?}");
    assert!(near.1 >= 3 && near.1 == far.1);
}
