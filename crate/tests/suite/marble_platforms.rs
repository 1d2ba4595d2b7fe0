//! The marble among bodies that move, turn and change their shape. Gravity is 10.

use std::sync::Arc;

use hitlab::{Body, DQuat, DVec2, DVec3, MarbleOptions, Shape, World};

use crate::marble::{FRAME, Rig, earth, floors, made_of, still};
use crate::support::*;
use crate::test;

#[test]
fn a_lift_carries_it_up_and_down() {
    for lift in floors() {
        for (frame, speed) in [(FRAME, 1.0), (1.0 / 144.0, 8.0), (0.1, 5.0), (1.0 / 30.0, -1.0)] {
            let top = lift.position.y;
            let mut rig = Rig::new([lift.clone()], still(v(0.0, 0.5, 0.0)), earth(0.5));
            let end = *rig.ride(frame, 2.0, |body, time| body.position.y = top + speed * time).last().unwrap();
            assert_close(end.position, v(0.0, 0.5 + 2.0 * speed, 0.0), 1e-4);
            assert_close(end.velocity, v(0.0, speed, 0.0), 1e-6);
        }
    }
}

#[test]
fn friction_drags_it_along_a_platform_and_round_a_turntable() {
    let slab = || cuboid(50.0, 1.0, 50.0).at(-DVec3::Y);
    for (rolling_resistance, share) in [(0.0, 2.0 / 7.0), (0.2, 1.0)] {
        let mut rig = Rig::new([slab()], still(v(0.0, 0.5, 0.0)), MarbleOptions { rolling_resistance, ..earth(0.5) });
        let end = *rig.ride(1.0 / 144.0, 3.0, |body, time| body.position.x = 2.0 * time).last().unwrap();
        assert_close(end.velocity, v(2.0 * share, 0.0, 0.0), 1e-6);
    }
    // A ball on a turntable goes round twice for every seven turns of the table.
    let mut rig = Rig::new([slab()], still(v(1.0, 0.5, 0.0)), earth(0.5));
    let path = rig.ride(FRAME, 8.0, |body, time| body.rotation = about(DVec3::Y, 90.0 * time));
    assert_close(path[30 + 420].velocity, -path[30].velocity, 0.01);
    assert!(path[30].velocity.length() > 0.4);
}

#[test]
fn a_bat_hits_it_and_one_jerk_does_not() {
    let bat = made_of(cuboid(0.01, 1.0, 1.0).at(v(-5.0, 0.0, 0.0)), 1.0, 0.0);
    let mut rig = Rig::new([bat], still(DVec3::ZERO), MarbleOptions { gravity: DVec3::ZERO, ..earth(0.2) });
    let path = rig.ride(FRAME, 0.5, |body, time| body.position.x = 40.0 * time - 5.0);
    assert_close(path.last().unwrap().velocity, v(80.0, 0.0, 0.0), 1e-6);

    for jump in [v(0.0, 0.3, 0.0), v(2.0, 0.0, 0.0), v(0.0, 100.0, 0.0), v(1e4, 0.0, 0.0)] {
        let mut rig = Rig::new([cuboid(5.0, 1.0, 5.0)], still(v(0.0, 1.5, 0.0)), earth(0.5));
        for state in rig.ride(FRAME, 0.5, |body, _| body.position = jump) {
            assert!(state.velocity.y <= 0.0 && state.velocity.x == 0.0 && state.position.y < 1.501 + jump.y);
        }
    }
}

#[test]
fn a_body_that_is_removed_and_added_again_is_teleported() {
    let mut rig = Rig::new([cuboid(5.0, 1.0, 5.0)], still(v(0.0, 1.5, 0.0)), earth(0.5));
    rig.step(FRAME);
    rig.world.remove(rig.ids[0]).unwrap();
    rig.world.add(cuboid(5.0, 1.0, 5.0).at(DVec3::Y * 100.0)).unwrap();
    assert!(rig.step(FRAME).position.y < 1.5);
}

fn sheets() -> [Body; 2] {
    [Body::new(Shape::Quad { half_extents: DVec2::splat(20.0) }), floor(40).body()]
}

#[test]
fn a_sheet_that_tilts_in_one_frame_lifts_it() {
    for sheet in sheets() {
        for degrees in [2.3, 10.0, 40.0] {
            let mut rig = Rig::new([sheet.clone()], still(v(15.0, 0.5, 0.3)), earth(0.5));
            rig.step(FRAME);
            let tilt = about(DVec3::Z, degrees);
            for state in rig.ride(FRAME, 0.2, |body, _| body.rotation = tilt) {
                assert_near(state.position.dot(tilt * DVec3::Y), 0.5, 1e-4);
            }
        }
    }
}

#[test]
fn a_lift_never_passes_through_it_however_it_starts_and_stops() {
    for_seeds(60, |random| {
        let radius = [0.008, 0.5][random.below(2)];
        let frame = [FRAME, 1.0 / 144.0, 1.0 / 50.0][random.below(3)];
        let mut rig = Rig::new([sheets()[random.below(2)].clone()], still(v(0.3, radius, 0.1)), earth(radius));
        let mut height = 0.0;
        let mut speed = 5.0;
        for _ in 0..60 {
            height += speed * frame;
            rig.world.update(rig.ids[0], |body| body.position.y = height).unwrap();
            assert!(rig.step(frame).position.y > height + 0.99 * radius);
            if random.below(5) == 0 {
                speed = [0.0, 1.0, 5.0, -5.0, 200.0][random.below(5)];
            }
        }
    });
}

#[test]
fn a_wall_from_far_away_does_not_pass_through_it() {
    let wall = sheets()[0].clone().rotated(about(DVec3::Z, 90.0)).at(DVec3::X * -50.0);
    let mut rig = Rig::new([wall], still(DVec3::ZERO), MarbleOptions { gravity: DVec3::ZERO, ..earth(0.01) });
    // However many other changes follow it, the wall's move is not lost.
    let other = rig.world.add(sphere(1.0).at(DVec3::Y * 99.0)).unwrap();
    rig.world.update(rig.ids[0], |body| body.position.x = 7.0).unwrap();
    (0..2000).for_each(|_| rig.world.update(other, |body| body.position.y += 1.0).unwrap());
    assert_close(rig.step(FRAME).position, DVec3::X * 7.01, 1e-6);
}

#[test]
fn a_floor_that_is_raised_by_its_vertices_or_its_scale_lifts_it() {
    for (radius, rise) in [(0.5, 0.7), (0.5, 30.0), (0.008, 0.1)] {
        let hill = |height: f64| MeshData::grid(8, 8, move |x, z| v(f64::from(x) - 4.0, height, f64::from(z) - 4.0));
        let mut mesh = Arc::new(hill(1.0).mesh());
        let mut rig = Rig::new([Body::new(Shape::Mesh(mesh.clone()))], still(v(0.3, 1.0 + radius, 0.0)), earth(radius));
        for frame in 1..=5 {
            let height = 1.0 + rise * f64::from(frame);
            World::update_mesh(&mut [&mut rig.world], &mut mesh, &hill(height).positions).unwrap();
            assert_close(rig.step(FRAME).position, v(0.3, height + radius, 0.0), 1e-4);
        }
        rig.world.update(rig.ids[0], |body| body.scale.y = 2.0).unwrap();
        assert_near(rig.step(FRAME).position.y, 2.0 + 10.0 * rise + radius, 1e-4);
    }
}

#[test]
fn a_spinning_box_keeps_it_in_with_few_sweeps() {
    for (radius, degrees_a_second) in [(0.5, 60.0), (0.1, 180.0), (0.1, 720.0)] {
        let mut rig = Rig::new([cube().body().scaled(DVec3::splat(2.0))], still(DVec3::ZERO), earth(radius));
        let mut sweeps = 0;
        for frame in 1..=300 {
            let turn: DQuat = about(v(0.3, 0.2, 1.0).normalize(), degrees_a_second * FRAME * f64::from(frame));
            rig.world.update(rig.ids[0], |body| body.rotation = turn).unwrap();
            let inside = turn.inverse() * rig.step(FRAME).position;
            assert!(inside.abs().max_element() < 2.0 - 0.99 * radius, "{inside}");
            sweeps += rig.marble.log().sweeps.len();
        }
        // A frame is two inner steps, and each needs one sweep unless the box is very quick.
        assert!(sweeps < 300 * 2 * if degrees_a_second < 200.0 { 2 } else { 16 }, "{sweeps}");
    }
}

#[test]
fn a_marble_keeps_a_body_only_from_its_change_until_the_next_step() {
    let mesh = Arc::new(cube().mesh());
    let bodies = (0..100).map(|place| Body::new(Shape::Mesh(mesh.clone())).at(DVec3::X * 9.0 * f64::from(place)));
    let mut rig = Rig::new(bodies, still(DVec3::Y * 1.5), earth(0.5));
    let copies = || Arc::strong_count(&mesh) - 101;
    assert_eq!(copies(), 0);

    let others = vec![rig.marble.clone(); 9];
    for _ in 0..50 {
        rig.world.update(rig.ids[7], |body| body.position.y += 1.0).unwrap();
    }
    assert_eq!(copies(), 1);
    drop(others);
    rig.step(FRAME);
    assert_eq!(copies(), 0);

    let Rig { mut world, ids, marble } = rig;
    drop(marble);
    world.update(ids[7], |body| body.position.y += 1.0).unwrap();
    assert_eq!(copies(), 0);
}

#[test]
fn copies_of_a_marble_and_its_world_each_see_every_move() {
    let mut rig = Rig::new([sheets()[0].clone()], still(DVec3::Y * 0.5), earth(0.5));
    let mut paused = rig.marble.clone();
    let lift = rig.ids[0];
    rig.world.update(lift, |body| body.position.y = 10.0).unwrap();
    let mut copy = Rig { world: rig.world.clone(), ids: rig.ids.clone(), marble: rig.marble.clone() };
    assert_near(rig.step(FRAME).position.y, 10.5, 1e-6);

    copy.world.update(lift, |body| body.position.y = 20.0).unwrap();
    assert_near(copy.step(FRAME).position.y, 20.5, 1e-6);

    rig.world.update(lift, |body| body.position.y = 90.0).unwrap();
    paused.step(&rig.world, FRAME, DVec3::ZERO).unwrap();
    assert_near(paused.state().position.y, 90.5, 1e-6);
}

#[test]
fn a_body_that_is_added_and_moved_between_two_steps_was_never_anywhere_else() {
    let mut rig = Rig::new([], still(DVec3::ZERO), MarbleOptions { gravity: DVec3::ZERO, ..earth(0.5) });
    let id = rig.world.add(sheets()[0].clone().at(DVec3::Y * -5.0)).unwrap();
    rig.world.update(id, |body| body.position.y = 5.0).unwrap();
    assert_eq!(rig.step(FRAME).position, DVec3::ZERO);
}
