//! Seeded random walks with jumps, through generated levels.

use hitlab::{Body, BodyId, Character, CharacterOptions, DVec3, Filter, Options, Shape, World};

use crate::support::*;
use crate::test;

/// Rough ground in a closed room, strewn with bodies of every kind.
fn level(random: &mut Random) -> World {
    let roughness = random.between(0.0, 0.5);
    let heights: Vec<_> = (0..25 * 25).map(|_| random.between(0.0, roughness)).collect();
    let place = |x: u32, z: u32| v(0.5 * f64::from(x) - 6.0, heights[(25 * z + x) as usize], 0.5 * f64::from(z) - 6.0);
    let (mut world, _) = world_of([MeshData::grid(24, 24, place).body(), cube().body().scaled(DVec3::splat(5.9))]);
    for _ in 0..8 {
        let kind = random.below(KINDS - 1);
        let body = random.body(kind, 5.0);
        let low = body.position.with_y(random.between(-0.5, 1.0));
        world.add(body.at(low)).unwrap();

        let size = random.vector(0.2, 1.0).with_y(random.between(0.1, 0.7));
        let step = [cuboid(1.0, 1.0, 1.0), cube().body()][random.below(2)].clone().scaled(size);
        world.add(step.at(random.point(5.0).with_y(0.0)).rotated(about(DVec3::Y, random.between(0.0, 90.0)))).unwrap();
    }
    world
}

/// Whether a walk or a jump in any direction takes the character anywhere.
fn can_leave(world: &World, character: &Character, is_grounded: bool) -> bool {
    let from = world.body(character.body()).unwrap().position;
    let ways = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, if is_grounded { DVec3::Y } else { DVec3::NEG_Y }];
    let end_of = |way: &DVec3| character.explain(world, way * 0.1, &Filter::default()).unwrap().result.position;
    ways.iter().any(|way| end_of(way).distance(from) > 0.01)
}

fn crosses_a_surface(world: &World, id: BodyId, from: DVec3, to: DVec3) -> bool {
    let options = Options { filter: Filter { exclude: &[id], ..Filter::default() }, ..Options::default() };
    world.linecast(from, to, &options).unwrap().is_some()
}

#[test]
fn random_walks_never_cross_a_surface_or_get_stuck() {
    const STEPS: u32 = 5000;
    for_seeds(20, |random| {
        let mut world = level(random);
        let shape = match random.below(6) {
            0 => Shape::Box { half_extents: v(0.3, 0.9, 0.3) },
            1 => Shape::Cylinder { radius: 0.3, half_height: 0.9 },
            _ => Shape::Capsule { radius: 0.3, half_height: 0.6 },
        };
        let seconds = 1.0 / [30.0, 60.0, 144.0][random.below(3)];
        let mut position = DVec3::Y * 4.9;
        let id = world.add(Body::new(shape).at(position)).unwrap();
        let everything = Filter::default();
        let mut character = Character::new(&world, id, CharacterOptions::default(), &everything).unwrap();
        position = character.move_by(&mut world, DVec3::ZERO, &everything).unwrap().position;

        let mut velocity = DVec3::ZERO;
        let mut seconds_in_air = 0.0;
        for step in 0..STEPS {
            if step % 40 == 0 {
                velocity = random.point(4.0).with_y(velocity.y);
            }
            velocity.y = (velocity.y - 9.81 * seconds).max(-8.0);
            let moved = character.move_by(&mut world, velocity * seconds, &everything).unwrap();
            assert!(!crosses_a_surface(&world, id, position, moved.position), "step {step}");
            assert_eq!(world.contacts(id, &everything).unwrap(), [], "step {step}");
            position = moved.position;

            seconds_in_air = if moved.grounded { 0.0 } else { seconds_in_air + seconds };
            assert!(seconds_in_air < 6.0, "step {step}: it hangs at {position}");
            assert!(
                step % 100 != 0 || can_leave(&world, &character, moved.grounded),
                "step {step}: stuck at {position}"
            );
            if moved.grounded {
                velocity.y = if random.below(50) == 0 { 5.0 } else { 0.0 };
            }
        }
    });
}
