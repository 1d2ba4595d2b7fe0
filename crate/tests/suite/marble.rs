//! The marble against the textbook's answers. Gravity is 10.

use hitlab::{Body, BodyId, DQuat, DVec2, DVec3, Marble, MarbleOptions, MarbleState, Shape, World};

use crate::support::*;
use crate::test;

pub const FRAME: f64 = 1.0 / 60.0;

/// A marble and its world.
pub struct Rig {
    pub world: World,
    pub ids: Vec<BodyId>,
    pub marble: Marble,
}

pub fn earth(radius: f64) -> MarbleOptions {
    MarbleOptions { radius, gravity: v(0.0, -10.0, 0.0), ..Default::default() }
}

fn thrown(position: DVec3, velocity: DVec3) -> MarbleState {
    MarbleState { position, velocity, ..Default::default() }
}

pub fn still(position: DVec3) -> MarbleState {
    thrown(position, DVec3::ZERO)
}

pub fn made_of(mut body: Body, restitution: f64, friction: f64) -> Body {
    body.restitution = restitution;
    body.friction = friction;
    body
}

/// Every kind of body that has a flat top at y = 0.
pub fn floors() -> [Body; 4] {
    let quad = Shape::Quad { half_extents: DVec2::splat(50.0) };
    [Body::new(Shape::Plane), cuboid(50.0, 1.0, 50.0).at(v(0.0, -1.0, 0.0)), Body::new(quad), floor(100).body()]
}

/// The body turned about the world's origin, and then moved.
fn posed(body: Body, rotation: DQuat, offset: DVec3) -> Body {
    let position = rotation * body.position + offset;
    body.rotated(rotation).at(position)
}

impl Rig {
    pub fn new(bodies: impl IntoIterator<Item = Body>, state: MarbleState, options: MarbleOptions) -> Self {
        let mut world = World::new();
        let ids = bodies.into_iter().map(|body| world.add(body).unwrap()).collect();
        let marble = Marble::new(&world, state, options).unwrap();
        Self { world, ids, marble }
    }

    pub fn step(&mut self, seconds: f64) -> MarbleState {
        self.marble.step(&self.world, seconds, DVec3::ZERO).unwrap();
        *self.marble.state()
    }

    /// The state after each frame.
    pub fn run(&mut self, seconds: f64) -> Vec<MarbleState> {
        (0..(seconds / FRAME).round() as usize).map(|_| self.step(FRAME)).collect()
    }

    /// The same, with the first body put in its place for the time before each frame.
    pub fn ride(&mut self, frame: f64, seconds: f64, place: impl Fn(&mut Body, f64)) -> Vec<MarbleState> {
        let each = |count: u32| {
            self.world.update(self.ids[0], |body| place(body, f64::from(count) * frame)).unwrap();
            self.step(frame)
        };
        (1..=(seconds / frame).round() as u32).map(each).collect()
    }
}

fn peaks(path: &[MarbleState]) -> Vec<f64> {
    let tops = path.windows(2).filter(|pair| pair[0].velocity.y > 0.0 && pair[1].velocity.y <= 0.0);
    tops.map(|pair| pair[0].position.y + pair[0].velocity.y * pair[0].velocity.y / 20.0).collect()
}

fn energy(state: &MarbleState, radius: f64) -> f64 {
    let spin = state.angular_velocity * radius;
    10.0 * state.position.y + 0.5 * state.velocity.length_squared() + 0.2 * spin.length_squared()
}

#[test]
fn a_drop_peaks_at_a_quarter_of_its_height_and_comes_to_rest() {
    for floor in floors() {
        for (radius, far) in [(0.5, 0.0), (0.01, 0.0), (20.0, 0.0), (0.5, 1e9)] {
            let floor = posed(made_of(floor.clone(), 0.5, 0.5), DQuat::IDENTITY, v(far, far, 0.0));
            let path = Rig::new([floor], still(v(far, far + 5.0 + radius, 0.0)), earth(radius)).run(3.2);
            assert_near(peaks(&path)[0] - far - radius, 1.25, 1e-4);
            assert_near(peaks(&path)[1] - far - radius, 0.3125, 1e-4);
            let end = path.last().unwrap();
            assert_eq!((end.velocity, end.angular_velocity), (DVec3::ZERO, DVec3::ZERO));
            assert_close(end.position, v(far, far + radius, 0.0), 1e-4);
        }
    }
}

#[test]
fn restitution_of_1_keeps_the_height_and_more_gains_it() {
    for floor in floors() {
        let heights = |restitution, seconds| {
            peaks(
                &Rig::new([made_of(floor.clone(), restitution, 0.5)], still(v(0.3, 4.5, 0.0)), earth(0.5)).run(seconds),
            )
        };
        assert_near(heights(1.0, 40.0)[19], 4.5, 1e-4);
        let growing = heights(1.2, 18.0);
        (0..4).for_each(|bounce| assert_near((growing[bounce + 1] - 0.5) / (growing[bounce] - 0.5), 1.44, 1e-4));
        // A trampoline gives back what it gets, and a marble at rest gives it nothing.
        let end = Rig::new([made_of(floor, 1.5, 0.5)], still(v(0.0, 0.5, 0.0)), earth(0.5)).step(3.0);
        assert_eq!(end, still(v(0.0, 0.5, 0.0)));
    }
}

#[test]
fn a_fast_marble_bounces_off_a_thin_wall_within_one_frame() {
    for wall in floors() {
        let wall = posed(made_of(wall, 0.5, 0.5), about(DVec3::Z, 90.0), DVec3::X);
        let weightless = MarbleOptions { gravity: DVec3::ZERO, ..earth(0.1) };
        let end = Rig::new([wall], thrown(DVec3::ZERO, v(120.0, 0.0, 0.0)), weightless).step(FRAME);
        assert_close(end.position, v(0.35, 0.0, 0.0), 1e-6);
        assert_close(end.velocity, v(-60.0, 0.0, 0.0), 1e-6);
    }
}

#[test]
fn a_slide_becomes_a_roll_at_five_sevenths_of_the_speed() {
    for floor in floors() {
        let end =
            Rig::new([made_of(floor, 0.0, 0.2)], thrown(v(0.0, 0.5, 0.0), v(7.0, 0.0, 0.0)), earth(0.5)).step(1.0);
        assert_close(end.position, v(6.0, 0.5, 0.0), 1e-6);
        assert_close(end.velocity, v(5.0, 0.0, 0.0), 1e-6);
        assert_close(end.angular_velocity, v(0.0, 0.0, -10.0), 1e-6);
        assert!(end.rotation.abs_diff_eq(about(DVec3::Z, -5f64.to_degrees()), 1e-6));
    }
}

#[test]
fn it_rolls_down_a_slope_or_slips_where_the_friction_is_too_low() {
    for floor in floors() {
        for (degrees, friction, acceleration) in [(30.0, 1.0, 25.0 / 7.0), (30.0, 0.0, 5.0), (60.0, 0.1, 8.160_254)] {
            let tilt = about(DVec3::Z, degrees);
            let far = v(1e6, -1e5, 3e4);
            let slope = posed(made_of(floor.clone(), 0.7, friction), tilt, far);
            let end = Rig::new([slope], still(far + tilt * v(0.0, 0.5, 0.3)), earth(0.5)).step(2.0);
            assert_close(end.velocity, tilt * v(-2.0 * acceleration, 0.0, 0.0), 1e-4);
            assert_close(end.position - far, tilt * v(-2.0 * acceleration, 0.5, 0.3), 1e-4);
        }
    }
}

#[test]
fn flat_seams_are_not_felt_within_a_mesh_or_between_bodies() {
    let tiles = |tile: Body| (-1..110).map(move |x| tile.clone().at(tile.position + v(0.3 * f64::from(x), 0.0, 0.0)));
    let quad = Body::new(Shape::Quad { half_extents: DVec2::new(0.15, 1.0) });
    let block = cube().body().scaled(v(0.15, 1.0, 1.0)).at(-DVec3::Y);
    let tracks: [Vec<Body>; 4] = [
        vec![floor(220).body().scaled(DVec3::splat(0.3))],
        tiles(cuboid(0.15, 1.0, 1.0).at(-DVec3::Y)).collect(),
        tiles(quad).collect(),
        tiles(block).collect(),
    ];
    for track in tracks {
        for (speed, restitution) in [(1.0, 0.0), (6.0, 1.0), (300.0, 1.2)] {
            let start = thrown(v(0.0, 0.5, 0.0), v(speed, 0.0, 0.0));
            let rolling = MarbleState { angular_velocity: v(0.0, 0.0, -2.0 * speed), ..start };
            let track = track.iter().map(|tile| made_of(tile.clone(), restitution, 0.5));
            for state in Rig::new(track, rolling, earth(0.5)).run(30.0 / speed) {
                assert_near(state.position.y, 0.5, 1e-9);
                assert_close(state.velocity, start.velocity, 1e-6);
            }
        }
    }
}

#[test]
fn edges_and_corners_deflect_it() {
    for block in [cuboid(1.0, 1.0, 1.0), cube().body()] {
        for offset in [v(0.3, 0.0, 0.0), v(0.2, 0.0, 0.2)] {
            let weightless = MarbleOptions { gravity: DVec3::ZERO, ..earth(0.5) };
            let start = thrown(offset.ceil() + offset + v(0.0, 3.0, 0.0), v(0.0, -4.0, 0.0));
            let end = Rig::new([made_of(block.clone(), 1.0, 0.0)], start, weightless).step(1.0);
            let normal = (offset + DVec3::Y * (0.25 - offset.length_squared()).sqrt()) * 2.0;
            assert_close(end.velocity, start.velocity.reflect(normal), 1e-4);
        }
    }
}

#[test]
fn the_bounded_plane_test_stands_on_a_face_and_cuts_through_an_edge() {
    for block in [cuboid(1.0, 1.0, 1.0), cube().body()] {
        let drop_at = |x: f64| {
            let mut rig = Rig::new([block.clone()], still(v(x, 2.5, 0.1)), earth(0.5));
            hitlab::textbook::step_marble(&mut rig.marble, &rig.world, 0.54, DVec3::ZERO).unwrap();
            rig.marble.state().position
        };
        assert_close(drop_at(0.9), v(0.9, 1.5, 0.1), 1e-6);
        assert_close(drop_at(1.1), v(1.1, 1.042, 0.1), 1e-6);
    }
}

#[test]
fn it_leaves_a_dome_with_the_energy_that_it_began_with() {
    let start = still(v(0.05, (2.5f64 * 2.5 - 0.05 * 0.05).sqrt(), 0.0));
    let path = Rig::new([made_of(sphere(2.0), 0.3, 100.0)], start, earth(0.5)).run(3.5);
    let end = path.last().unwrap();
    assert_near(energy(end, 0.5), energy(&start, 0.5), 0.02);
    // It leaves where the cosine is 10/17, and keeps its spin from then on.
    assert_near(end.angular_velocity.length() * 0.5 / (25.0 * 10.0 / 17.0f64).sqrt(), 1.0, 0.01);
}

#[test]
fn it_comes_fully_to_rest_in_a_groove() {
    for side in floors() {
        for degrees in [20.0, 45.0, 60.0, 85.0] {
            for (restitution, friction) in [(0.0, 0.5), (0.6, 0.0), (0.5, 1.5)] {
                let side = made_of(side.clone(), restitution, friction);
                let groove = [degrees, -degrees].map(|tilt| posed(side.clone(), about(DVec3::Z, tilt), DVec3::ZERO));
                let bottom = v(0.0, 0.5 / libm::cos(degrees.to_radians()), 0.25);
                let mut rig = Rig::new(groove, still(bottom + v(0.1, 2.0, 0.0)), earth(0.5));
                rig.run(20.0);
                for state in rig.run(0.2) {
                    assert_eq!(state.velocity, DVec3::ZERO, "{degrees}°, {restitution}, {friction}");
                    assert_close(state.position, bottom, 1e-4);
                    assert!(friction == 0.0 || state.angular_velocity.length() < 1e-6);
                }
            }
        }
    }
}

#[test]
fn it_stops_trembling_in_a_shallow_groove() {
    for degrees in [5.0, 10.0, 15.0] {
        let side = made_of(Body::new(hitlab::Shape::Plane), 0.5, 0.5);
        let groove = [degrees, -degrees].map(|tilt| posed(side.clone(), about(DVec3::Z, tilt), DVec3::ZERO));
        let mut rig = Rig::new(groove, still(v(0.005, 0.52, 0.0)), earth(0.5));
        rig.run(40.0);
        assert!(rig.run(0.2).iter().all(|state| state.velocity == DVec3::ZERO), "{degrees}°");
    }
}

#[test]
fn a_fine_bowl_never_gives_it_energy_and_takes_little() {
    let place = |column: u32, row: u32| {
        let x = f64::from(column) / 30.0 - 4.0;
        let z = f64::from(row) / 30.0 - 4.0;
        v(x, 0.1 * (x * x + z * z), z)
    };
    let start = thrown(v(2.0, 0.94, 0.0), v(0.0, 0.0, 1.0));
    let path = Rig::new([MeshData::grid(240, 240, place).body()], start, earth(0.5)).run(10.0);
    assert!(path.windows(2).all(|pair| energy(&pair[1], 0.5) <= energy(&pair[0], 0.5) + 1e-5));
    assert_near(energy(path.last().unwrap(), 0.5), energy(&path[30], 0.5), 0.1);
}

#[test]
fn rolling_resistance_stops_it_and_holds_it_on_a_gentle_slope() {
    let options = MarbleOptions { rolling_resistance: 0.07, ..earth(0.5) };
    let rolling = MarbleState { angular_velocity: v(0.0, 0.0, -2.0), ..thrown(v(0.0, 0.5, 0.0), DVec3::X) };
    let end = Rig::new([Body::new(Shape::Plane)], rolling, options).step(3.0);
    assert_close(end.position, v(1.0, 0.5, 0.0), 1e-6);
    assert_eq!((end.velocity, end.angular_velocity), (DVec3::ZERO, DVec3::ZERO));

    let tilt = about(DVec3::Z, 3.0);
    let end = Rig::new([Body::new(Shape::Plane).rotated(tilt)], still(tilt * DVec3::Y * 0.5), options).step(3.0);
    assert_eq!(end.velocity, DVec3::ZERO);
}

#[test]
fn the_frame_rate_does_not_change_the_path() {
    let end_at = |rate: u32| {
        let bodies = [made_of(torus(24, 12).body(), 0.7, 0.4), Body::new(Shape::Plane).at(-DVec3::Y)];
        let mut rig = Rig::new(bodies, thrown(v(0.9, 2.0, 0.1), v(0.1, 0.0, 0.3)), earth(0.2));
        for frame in 0..4 * rate {
            let push = if frame < rate { v(-0.3, 0.0, 0.1) } else { v(0.2, 0.0, 0.0) };
            rig.marble.step(&rig.world, 1.0 / f64::from(rate), push).unwrap();
        }
        *rig.marble.state()
    };
    [1, 30, 144, 997].into_iter().for_each(|rate| assert_eq!(end_at(rate), end_at(60)));
    // These bits are the same natively and in every browser.
    assert_eq!(end_at(60).position.x.to_bits(), 4619564539659481380);

    let early = Rig::new([], still(DVec3::ZERO), earth(0.5)).step(0.001);
    assert_near(early.velocity.y, -0.01, 1e-12);
}

#[test]
fn a_pause_is_short_and_bad_input_changes_nothing() {
    let mut rig = Rig::new([], still(DVec3::ZERO), earth(0.5));
    let before = rig.step(1e15);
    assert_near(before.velocity.y, -1.0, 1e-9);
    for (seconds, push) in [(-1.0, 0.0), (f64::NAN, 0.0), (1.0, f64::NAN)] {
        assert!(rig.marble.step(&rig.world, seconds, DVec3::splat(push)).is_err());
    }
    assert_eq!(*rig.marble.state(), before);
    assert!(Marble::new(&rig.world, before, earth(0.0)).is_err());
}

#[test]
fn it_is_freed_from_a_start_inside_and_rolls_between_tight_walls() {
    for floor in floors() {
        let end = Rig::new([floor], still(v(0.2, 0.1, 0.0)), earth(0.5)).step(1.0);
        assert_close(end.position, v(0.2, 0.5, 0.0), 1e-6);
    }
    let walls = [-1.49, 1.49].map(|z| cuboid(50.0, 50.0, 1.0).at(v(0.0, 0.0, z)));
    assert_close(Rig::new(walls, still(DVec3::ZERO), earth(0.5)).step(1.0).position, v(0.0, -5.0, 0.0), 1e-6);
}

#[test]
fn no_marble_escapes_a_closed_mesh() {
    let ring = torus(24, 12).body();
    for_seeds(150, |random| {
        let turn = random.rotation();
        let far = random.point(1e5);
        let restitution = [0.0, 0.5, 1.0, 1.3][random.below(4)];
        let cage = posed(made_of(ring.clone(), restitution, random.between(0.0, 1.0)), turn, far);
        let start = thrown(far + turn * DVec3::X, random.point(577.0));
        let mut rig = Rig::new([cage], start, earth([0.001, 0.05, 0.3][random.below(3)]));
        for state in rig.run(0.1) {
            assert_eq!(rig.world.contains_point(state.position, &Default::default()).unwrap(), rig.ids);
        }
    });
}

#[test]
fn a_slow_marble_rolls_back_from_the_foot_of_a_ramp() {
    for floor in floors() {
        for (degrees, speed) in [(5.0, 0.03), (5.0, 0.01), (20.0, 0.05)] {
            let ramp = posed(floor.clone(), about(DVec3::Z, degrees), DVec3::ZERO);
            let start = thrown(v(-0.1, 0.5, 0.1), DVec3::X * speed);
            let rolling = MarbleState { angular_velocity: v(0.0, 0.0, -2.0 * speed), ..start };
            let end = *Rig::new([floor.clone(), ramp], rolling, earth(0.5)).run(10.0).last().unwrap();
            // It loses a little at the crease each way.
            let kept = (5.0 * libm::cos(degrees.to_radians()) + 2.0) / 7.0;
            assert_near(end.velocity.x / speed, -kept * kept, 1e-3);
        }
    }
}

#[test]
fn it_leaves_a_sharp_ledge_with_all_its_spin() {
    for ledge in [cuboid(1.0, 1.0, 1.0), cube().body()] {
        let start = MarbleState { angular_velocity: v(0.0, 0.0, -0.2), ..thrown(v(0.95, 1.5, 0.1), DVec3::X * 0.1) };
        let end = Rig::new([made_of(ledge, 0.0, 1000.0)], start, earth(0.5)).step(2.0);
        // It leaves when gravity can no longer hold it to the edge, as from a dome.
        let speed = ((10.0 * 10.0 * 0.5 + 7.0 * 0.1 * 0.1) / 17.0f64).sqrt();
        assert_near(end.angular_velocity.length() * 0.5 / speed, 1.0, 0.01);
    }
}
