//! Sensors, against comparing every pair before and after.

use std::collections::BTreeSet;
use std::sync::Arc;

use hitlab::{Body, BodyId, Coverage, DVec3, Filter, Options, SensorEvents, Shape, World};

use crate::support::*;
use crate::test;

fn touching_pairs(world: &World) -> BTreeSet<[BodyId; 2]> {
    let sensors = world.ids().filter(|id| world.body(*id).unwrap().sensor);
    let pairs_of = |sensor| {
        world
            .overlaps(sensor, Coverage::Touching, &Filter::default())
            .unwrap()
            .into_iter()
            .map(move |body| [sensor, body])
    };
    sensors.flat_map(pairs_of).collect()
}

#[test]
fn events_are_the_change_in_what_touches() {
    for_seeds(20, |random| {
        let mut world = World::new();
        let mut before = BTreeSet::new();
        for _ in 0..30 {
            for _ in 0..random.below(8) {
                let ids: Vec<_> = world.ids().collect();
                match (random.below(6), ids.get(random.below(ids.len()))) {
                    (0, Some(&id)) => world.remove(id).unwrap(),
                    (1, Some(&id)) => world.update(id, |body| body.sensor = !body.sensor).unwrap(),
                    (2 | 3, Some(&id)) => world.update(id, |body| body.position += random.point(1.0)).unwrap(),
                    _ => {
                        let kind = random.below(KINDS);
                        let body = random.body(kind, 3.0);
                        world.add(if random.below(3) == 0 { body.into_sensor() } else { body }).unwrap();
                    }
                }
            }
            let now = touching_pairs(&world);
            let events = world.sensor_events();
            assert!(
                events.entered.iter().eq(now.difference(&before)) && events.left.iter().eq(before.difference(&now))
            );
            assert_eq!(world.sensor_events(), SensorEvents::default());
            before = now;
        }
    });
}

#[test]
fn a_mesh_that_bends_into_a_sensor_enters_it() {
    let data = cube();
    let mut mesh = Arc::new(data.mesh());
    let (mut world, pair) =
        world_of([sphere(0.5).at(DVec3::X * 3.0).into_sensor(), Body::new(Shape::Mesh(mesh.clone()))]);
    assert!(world.sensor_events().entered.is_empty());
    let larger: Vec<_> = data.positions.iter().map(|coordinate| coordinate * 3.0).collect();
    World::update_mesh(&mut [&mut world], &mut mesh, &larger).unwrap();
    assert_eq!(world.sensor_events().entered, [pair]);
}

#[test]
fn queries_and_moves_pass_through_a_sensor_unless_they_ask() {
    let (mut world, [zone, ball]) = world_of([cuboid(1.0, 9.0, 9.0).at(DVec3::X * 4.0).into_sensor(), sphere(0.5)]);
    let first = |sensors| {
        let options = Options { filter: Filter { sensors, ..Filter::default() }, ..Options::default() };
        world.raycast(&ray(DVec3::X, DVec3::X), &options).unwrap().map(|hit| hit.body)
    };
    assert_eq!([first(false), first(true)], [None, Some(zone)]);
    assert_eq!(world.move_and_slide(ball, DVec3::X * 8.0, None, &Filter::default()).unwrap().position, DVec3::X * 8.0);
}
