//! `Character`, case by case: on boxes and on meshes, at three frame rates, with three shapes, and any way up.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use hitlab::{
    Body, BodyId, Character, CharacterMove, CharacterOptions, DQuat, DVec3, Filter, MoveStep, MoveStepKind, Shape,
    World,
};

use crate::support::*;
use crate::test;

const GRAVITY: f64 = 9.81;

/// One way to build and play a case. Cases are written with y up, and `turn` takes them into the world.
#[derive(Clone, Debug)]
struct Setting {
    uses_meshes: bool,
    frame: f64,
    shape: Shape,
    turn: DQuat,
}

fn upright_capsule() -> Shape {
    Shape::Capsule { radius: 0.3, half_height: 0.6 }
}

fn usual() -> Setting {
    Setting { uses_meshes: false, frame: 1.0 / 60.0, shape: upright_capsule(), turn: DQuat::IDENTITY }
}

fn for_settings(case: impl Fn(&Setting)) {
    let others = [Shape::Box { half_extents: v(0.3, 0.9, 0.3) }, Shape::Cylinder { radius: 0.3, half_height: 0.9 }];
    for uses_meshes in [false, true] {
        let base = Setting { uses_meshes, ..usual() };
        let rates = [30.0, 60.0, 144.0].map(|rate| Setting { frame: 1.0 / rate, ..base.clone() });
        let shapes = others.clone().map(|shape| Setting { shape, ..base.clone() });
        let tilted = Setting { turn: about(v(1.0, 2.0, 3.0).normalize(), 110.0), ..base.clone() };
        for setting in rates.into_iter().chain(shapes).chain([tilted]) {
            println!("{setting:?}");
            case(&setting);
        }
    }
}

/// A box of a level, before it is turned into the world.
#[derive(Clone, Copy)]
struct Block {
    center: DVec3,
    half_extents: DVec3,
    rotation: DQuat,
}

fn block(min: DVec3, max: DVec3) -> Block {
    Block { center: (min + max) / 2.0, half_extents: (max - min) / 2.0, rotation: DQuat::IDENTITY }
}

/// A block that is 40 wide, and reaches over these ranges of x and y.
fn slab(x: [f64; 2], y: [f64; 2]) -> Block {
    block(v(x[0], y[0], -20.0), v(x[1], y[1], 20.0))
}

fn ground() -> Block {
    slab([-40.0, 40.0], [-1.0, 0.0])
}

/// A slope through the origin that rises toward +x.
fn slope(degrees: f64) -> Block {
    let rotation = about(DVec3::Z, degrees);
    Block { center: rotation * DVec3::NEG_Y, rotation, ..slab([-40.0, 40.0], [-2.0, 0.0]) }
}

/// A flight that starts at x = 1, with a long landing on top.
fn stairs(count: u32, rise: f64, tread: f64) -> Vec<Block> {
    let step = |step: u32| slab([1.0 + tread * f64::from(step), 30.0], [-0.5, rise * f64::from(step + 1)]);
    (0..count).map(step).chain([ground()]).collect()
}

/// A character under gravity, as a game would drive it.
struct Game {
    setting: Setting,
    world: World,
    blocks: Vec<BodyId>,
    character: Character,
    climb: f64,
}

/// A frame, with y up again. `feet` is under the middle of the body.
#[derive(Debug)]
struct Frame {
    feet: DVec3,
    grounded: bool,
}

impl Game {
    fn new(setting: &Setting, blocks: &[Block], feet: DVec3) -> Self {
        let turn = setting.turn;
        let mut world = World::new();
        let body_of = |block: &Block| {
            let shape = if setting.uses_meshes { cube().body() } else { cuboid(1.0, 1.0, 1.0) };
            shape.scaled(block.half_extents).at(turn * block.center).rotated(turn * block.rotation)
        };
        let blocks = blocks.iter().map(|block| world.add(body_of(block)).unwrap()).collect();
        let body = Body::new(setting.shape.clone()).at(turn * (feet + DVec3::Y * 0.9)).rotated(turn);
        let id = world.add(body).unwrap();
        let options = CharacterOptions { up: turn * DVec3::Y, ..Default::default() };
        let character = Character::new(&world, id, options, &Filter::default()).unwrap();
        Self { setting: setting.clone(), world, blocks, character, climb: 0.0 }
    }

    /// The same, once the character has dropped onto the ground.
    fn landed(setting: &Setting, blocks: &[Block], feet: DVec3) -> Self {
        let mut game = Self::new(setting, blocks, feet);
        assert!((0..200).any(|_| game.frame(DVec3::ZERO).grounded));
        game
    }

    fn wish(&self, velocity: DVec3) -> DVec3 {
        let seconds = self.setting.frame;
        self.setting.turn * (velocity + DVec3::Y * (self.climb - 0.5 * GRAVITY * seconds)) * seconds
    }

    fn frame(&mut self, velocity: DVec3) -> Frame {
        let wish = self.wish(velocity);
        let CharacterMove { grounded, ground, contacts, .. } =
            self.character.move_by(&mut self.world, wish, &Filter::default()).unwrap();
        assert_eq!(grounded, ground.is_some());
        let up = self.character.options().up;
        let is_bumped = self.climb > 0.0 && contacts.iter().any(|contact| contact.normal.dot(up) < -0.5);
        self.climb = if grounded || is_bumped { 0.0 } else { self.climb - GRAVITY * self.setting.frame };
        Frame { feet: self.feet(), grounded }
    }

    fn feet(&self) -> DVec3 {
        self.setting.turn.inverse() * self.world.body(self.character.body()).unwrap().position - DVec3::Y * 0.9
    }

    fn frames_in(&self, seconds: f64) -> u32 {
        (seconds / self.setting.frame).round() as u32
    }

    fn run(&mut self, velocity: DVec3, seconds: f64) -> Vec<Frame> {
        (0..self.frames_in(seconds)).map(|_| self.frame(velocity)).collect()
    }

    /// Walks with its feet on the ground in every frame, and gives where they end.
    #[track_caller]
    fn walk(&mut self, velocity: DVec3, seconds: f64) -> DVec3 {
        let airborne = self.run(velocity, seconds).into_iter().find(|frame| !frame.grounded);
        assert!(airborne.is_none(), "{airborne:?}");
        self.feet()
    }

    fn place(&mut self, block: usize, center: DVec3, rotation: DQuat) {
        let turn = self.setting.turn;
        let change = |body: &mut Body| {
            body.position = turn * center;
            body.rotation = turn * rotation;
        };
        self.world.update(self.blocks[block], change).unwrap();
    }

    fn why(&self, velocity: DVec3) -> MoveStep {
        self.character.explain(&self.world, self.wish(velocity), &Filter::default()).unwrap().outcome
    }
}

#[test]
fn it_walks_up_and_down_ten_steps_on_the_ground() {
    for_settings(|setting| {
        for tread in [0.25, 0.3, 0.5] {
            let mut game = Game::landed(setting, &stairs(10, 0.25, tread), DVec3::ZERO);
            assert_close(game.walk(DVec3::X * 3.0, 2.5), v(7.5, 2.5, 0.0), 0.01);
            assert_close(game.walk(DVec3::X * -3.0, 2.5), DVec3::ZERO, 0.01);
        }
    });
}

#[test]
fn it_climbs_steps_slowly_and_at_a_slant() {
    for_settings(|setting| {
        let mut game = Game::landed(setting, &stairs(2, 0.3, 0.35), DVec3::X * 0.6);
        assert_close(game.walk(DVec3::X * 0.2, 6.0), v(1.8, 0.6, 0.0), 0.01);
        for velocity in [v(2.0, 0.0, 2.0), v(0.5, 0.0, -3.0)] {
            let mut game = Game::landed(setting, &stairs(3, 0.3, 0.35), DVec3::X * 0.5);
            assert_close(game.walk(velocity, 4.0), velocity * 4.0 + v(0.5, 0.9, 0.0), 0.02);
        }
    });
}

#[test]
fn one_long_move_climbs_a_whole_flight() {
    for_settings(|setting| {
        let mut game = Game::landed(setting, &stairs(10, 0.25, 0.3), DVec3::ZERO);
        assert_close(game.walk(DVec3::X * 6.0 / setting.frame, setting.frame), v(6.0, 2.5, 0.0), 0.01);
    });
}

#[test]
fn a_ledge_or_a_step_with_no_headroom_stops_it_without_jitter() {
    let low_step = slab([1.0, 9.0], [0.0, 0.25]);
    let cases = [
        (vec![slab([1.0, 9.0], [0.0, 0.5])], MoveStepKind::StepTooHigh, 0.5),
        (vec![low_step, slab([-9.0, 9.0], [1.9, 3.0])], MoveStepKind::NoHeadroom, 0.25),
        (vec![low_step, slab([1.0, 9.0], [2.0, 3.0])], MoveStepKind::NoHeadroom, 0.25),
        (vec![slab([1.0, 9.0], [0.0, 5.0])], MoveStepKind::Wall, 0.0),
    ];
    for_settings(|setting| {
        for (blocks, kind, height) in &cases {
            let mut game = Game::landed(setting, &[&blocks[..], &[ground()]].concat(), DVec3::ZERO);
            let stop = game.walk(DVec3::X * 3.0, 0.5);
            assert_close(stop, DVec3::X * 0.7, 0.01);
            game.run(DVec3::X * 3.0, 0.5).iter().for_each(|frame| assert_close(frame.feet, stop, 1e-7));
            let why = game.why(DVec3::X * 3.0);
            assert_eq!(why.kind, *kind);
            assert_near(why.value, *height, 1e-3);
        }
    });
}

#[test]
fn it_steps_through_a_door_with_just_enough_headroom() {
    for_settings(|setting| {
        let blocks = [slab([1.0, 9.0], [0.0, 0.25]), slab([1.0, 9.0], [2.08, 3.0]), ground()];
        assert_close(Game::landed(setting, &blocks, DVec3::ZERO).walk(DVec3::X * 3.0, 1.0), v(3.0, 0.25, 0.0), 0.01);
    });
}

#[test]
fn it_stands_still_on_a_walkable_slope() {
    for_settings(|setting| {
        for degrees in [10.0, 40.0, 45.0] {
            let mut game = Game::landed(setting, &[slope(degrees)], DVec3::Y * 0.4);
            let start = game.feet();
            assert_close(game.walk(DVec3::ZERO, 10.0), start, 1e-6);
        }
    });
}

#[test]
fn it_walks_down_up_and_across_a_slope_on_the_ground() {
    for_settings(|setting| {
        let mut game = Game::landed(setting, &[slope(30.0)], DVec3::Y * 0.3);
        for velocity in [v(-3.0, 0.0, 0.0), v(3.0, 0.0, 0.0), v(2.0, 0.0, 2.0)] {
            let start = game.feet();
            let way = velocity.with_y(velocity.x / 3f64.sqrt()) * 3.0;
            assert_close(game.walk(velocity, 3.0), start + way, 1e-3);
        }
    });
}

#[test]
fn it_gains_no_height_on_a_steep_slope() {
    for_settings(|setting| {
        let mut game = Game::landed(setting, &[slope(55.0), ground()], DVec3::NEG_X);
        assert!(game.run(v(3.0, 0.0, 0.5), 1.0).iter().all(|frame| frame.grounded && frame.feet.y < 1e-3));
        let why = game.why(DVec3::X * 3.0);
        assert_eq!((why.kind, why.limit), (MoveStepKind::TooSteep, FRAC_PI_4));
        assert_near(why.value.to_degrees(), 55.0, 1e-3);

        let mut landings = 0;
        for _ in 0..game.frames_in(6.0) {
            let Frame { feet, grounded } = game.frame(DVec3::X * 3.0);
            assert!(feet.y < if grounded { 1e-3 } else { 1.28 }, "{feet}");
            if grounded {
                game.climb = 5.0;
                landings += 1;
            }
        }
        assert!(landings >= 4);
    });
}

#[test]
fn it_slides_down_a_steep_slope_and_is_not_grounded() {
    for_settings(|setting| {
        let mut game = Game::new(setting, &[slope(55.0)], DVec3::Y * 0.45);
        assert!(game.run(DVec3::ZERO, 1.0).iter().all(|frame| !frame.grounded));
        assert!(game.feet().y < -2.0 && game.feet().x < -1.5);
        assert_eq!(game.why(DVec3::ZERO).kind, MoveStepKind::TooSteep);
    });
}

#[test]
fn it_can_jump_out_from_between_two_steep_slopes() {
    for_settings(|setting| {
        let mut game = Game::landed(setting, &[slope(60.0), slope(-60.0)], v(0.1, 1.0, 0.0));
        let start = game.walk(DVec3::ZERO, 0.2);
        game.climb = 5.0;
        let peak = game.run(DVec3::ZERO, 0.6).iter().map(|frame| frame.feet.y).fold(f64::MIN, f64::max);
        assert_near(peak - start.y, 25.0 / (2.0 * GRAVITY), 2e-3);
    });
}

#[test]
fn a_jump_is_a_free_flight_until_a_ceiling_ends_it() {
    for_settings(|setting| {
        for (ceiling, peak) in [(9.0, 25.0 / (2.0 * GRAVITY)), (2.3, 0.5)] {
            let mut game = Game::landed(setting, &[ground(), slab([-9.0, 9.0], [ceiling, 10.0])], DVec3::ZERO);
            game.climb = 5.0;
            let flight = game.run(DVec3::X, 1.2);
            assert!(!flight[0].grounded && flight.last().unwrap().grounded);
            assert_near(flight.iter().map(|frame| frame.feet.y).fold(0.0, f64::max), peak, 2e-3);
        }
    });
}

#[test]
fn it_falls_from_a_ledge_that_is_higher_than_the_snap_distance() {
    for_settings(|setting| {
        let mut game = Game::landed(setting, &[slab([-9.0, 0.0], [0.0, 0.5]), ground()], v(-0.5, 0.5, 0.0));
        assert!(game.run(DVec3::X * 3.0, 1.0).iter().any(|frame| !frame.grounded));
        assert_close(game.feet(), DVec3::X * 2.5, 1e-3);
    });
}

#[test]
fn a_platform_carries_it_exactly() {
    let motions = [(v(4.0, 0.0, 1.0), 0.0), (DVec3::Y * 20.0, 0.0), (DVec3::Y * -20.0, 0.0), (DVec3::ZERO, 120.0)];
    for_settings(|setting| {
        for (velocity, spin) in motions {
            let deck = block(v(-3.0, -0.1, -3.0), v(3.0, 0.0, 3.0));
            let rail = block(v(2.31, 0.0, -3.0), v(2.4, 1.0, 3.0));
            let mut game = Game::landed(setting, &[deck, rail], DVec3::X * 1.8);
            let start = game.feet();
            for count in 1..=game.frames_in(2.0) {
                let time = f64::from(count) * setting.frame;
                let turn = about(DVec3::Y, spin * time);
                game.place(0, velocity * time + turn * deck.center, turn);
                game.place(1, velocity * time + turn * rail.center, turn);
                let frame = game.frame(DVec3::ZERO);
                assert!(frame.grounded);
                assert_close(frame.feet, velocity * time + turn * start, 1e-5);
            }
        }
    });
}

#[test]
fn a_wall_pushes_it_and_never_through_another() {
    for_settings(|setting| {
        for (speed, thickness) in [(1.0, 0.5), (20.0, 0.01)] {
            let pusher = slab([-thickness, 0.0], [0.0, 3.0]);
            let mut game = Game::landed(setting, &[pusher, slab([3.0, 3.01], [0.0, 3.0]), ground()], DVec3::X * 0.5);
            for count in 1..=game.frames_in(4.0 / speed) {
                let front = (f64::from(count) * setting.frame * speed).min(2.8);
                game.place(0, pusher.center + DVec3::X * front, DQuat::IDENTITY);
                let feet = game.frame(DVec3::ZERO).feet;
                assert!(feet.x < 2.7 + 1e-9, "{feet}");
                if front < 2.39 {
                    assert_close(feet, DVec3::X * (front + 0.3).max(0.5), 1e-3);
                }
            }
        }
    });
}

#[test]
fn a_teleport_leaves_the_platform_behind() {
    let mut game = Game::landed(&usual(), &[ground()], DVec3::ZERO);
    game.place(0, v(1.0, -0.5, 0.0), DQuat::IDENTITY);
    game.world.update(game.character.body(), |body| body.position = v(5.0, 0.9, 0.0)).unwrap();
    assert_close(game.walk(DVec3::ZERO, 0.1), DVec3::X * 5.0, 1e-3);
}

#[test]
fn an_explanation_gives_the_result_of_the_move_and_moves_nothing() {
    let mut game = Game::landed(&usual(), &stairs(3, 0.25, 0.3), DVec3::X * 0.6);
    let wish = v(0.2, -0.01, 0.05);
    let before = game.feet();
    let explanation = game.character.explain(&game.world, wish, &Filter::default()).unwrap();
    assert_eq!(game.feet(), before);
    assert_eq!(game.character.move_by(&mut game.world, wish, &Filter::default()).unwrap(), explanation.result);
    assert_eq!(explanation.outcome.kind, MoveStepKind::Stepped);
    assert_near(explanation.outcome.value, 0.25, 1e-3);
    for kind in [MoveStepKind::Cast, MoveStepKind::Plane, MoveStepKind::Grounded] {
        assert!(explanation.steps.iter().any(|step| step.kind == kind), "{kind:?}");
    }
}

#[test]
fn a_character_of_no_size_falls_and_lands() {
    let (mut world, [id, _]) = world_of([cuboid(0.0, 0.0, 0.0).at(DVec3::Y), Body::new(Shape::Plane)]);
    let everything = Filter::default();
    let mut character = Character::new(&world, id, CharacterOptions::default(), &everything).unwrap();
    let moved = character.move_by(&mut world, DVec3::Y * -2.0, &everything).unwrap();
    assert!(moved.grounded);
    assert_close(moved.position, DVec3::ZERO, 1e-7);
}

#[test]
fn bad_settings_are_refused() {
    let (mut world, [id, plane]) = world_of([Body::new(upright_capsule()), Body::new(Shape::Plane)]);
    let usual = CharacterOptions::default();
    let everything = Filter::default();
    for options in [
        CharacterOptions { max_slope: 45.0, ..usual },
        CharacterOptions { max_slope: FRAC_PI_2, ..usual },
        CharacterOptions { step_height: Some(-1.0), ..usual },
        CharacterOptions { snap_distance: Some(f64::NAN), ..usual },
        CharacterOptions { up: DVec3::ZERO, ..usual },
    ] {
        assert!(Character::new(&world, id, options, &everything).is_err(), "{options:?}");
    }
    assert!(Character::new(&world, plane, usual, &everything).is_err());
    let mut character = Character::new(&world, id, usual, &everything).unwrap();
    assert!(character.move_by(&mut world, DVec3::NAN, &everything).is_err());
    assert_eq!(world.body(id).unwrap().position, DVec3::ZERO);
}
