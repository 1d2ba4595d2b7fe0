//! Which bodies a query sees, and the lists that a world keeps beside its tree.

use std::sync::Arc;

use hitlab::{Body, BodyId, DVec3, Filter, Options, Predicate, Shape, World};

use crate::support::*;
use crate::test;

#[test]
fn every_rule_of_a_filter_holds_however_long_its_list() {
    for_seeds(30, |random| {
        let mut world = World::new();
        for _ in 0..150 {
            let mut body = sphere(2.0).at(random.point(1.0)).on_layers(1 << random.below(2));
            body.sensor = random.below(4) == 0;
            world.add(body).unwrap();
        }
        let ids: Vec<_> = world.ids().collect();
        let exclude: Vec<_> = (0..random.below(120)).map(|_| ids[random.below(150)]).collect();
        let rule = |id: BodyId| !id.to_bits().is_multiple_of(3);
        let filter =
            Filter { mask: 1, exclude: &exclude, sensors: random.below(2) == 0, predicate: Some(Predicate(&rule)) };
        let is_seen = |id: &BodyId| {
            let body = world.body(*id).unwrap();
            body.layers == 1 && (filter.sensors || !body.sensor) && !exclude.contains(id) && rule(*id)
        };
        let expected: Vec<_> = ids.iter().copied().filter(is_seen).collect();
        assert_eq!(world.contains_point(DVec3::ZERO, &filter).unwrap(), expected);

        let options = Options { filter, ..Options::default() };
        let path = ray(DVec3::Z * 9.0, DVec3::NEG_Z);
        let hits = world.raycast_all(&path, &options).unwrap();
        let mut met: Vec<_> = hits.iter().map(|hit| hit.body).collect();
        world.raycast_batch(&[path; 40], &options, |_, hit| assert_eq!(hit.unwrap().body, met[0])).unwrap();
        met.sort();
        assert_eq!(met, expected);
    });
}

#[test]
fn planes_and_the_users_of_a_mesh_are_followed_through_any_changes() {
    for_seeds(20, |random| {
        let data = cube();
        let mut meshes = [(); 3].map(|()| Arc::new(data.mesh()));
        let mut sizes = [1.0; 3];
        let mut world = World::new();
        // Each body's mesh, or 3 for a plane.
        let mut kinds: Vec<(BodyId, usize)> = Vec::new();
        for _ in 0..200 {
            let kind = random.below(4);
            let shape = || meshes.get(kind).map_or(Shape::Plane, |mesh| Shape::Mesh(mesh.clone()));
            let some = random.below(kinds.len());
            match random.below(5) {
                0 if !kinds.is_empty() => world.remove(kinds.swap_remove(some).0).unwrap(),
                1 if !kinds.is_empty() => {
                    world.update(kinds[some].0, |body| body.shape = shape()).unwrap();
                    kinds[some].1 = kind;
                }
                2 if kind < 3 => {
                    // Another holder makes the update copy the mesh, which changes its address.
                    let _holder = (random.below(2) == 0).then(|| meshes[kind].clone());
                    sizes[kind] += 1.0;
                    let positions: Vec<_> = data.positions.iter().map(|coordinate| coordinate * sizes[kind]).collect();
                    World::update_mesh(&mut [&mut world], &mut meshes[kind], &positions).unwrap();
                }
                _ => kinds.push((world.add(Body::new(shape())).unwrap(), kind)),
            }
        }
        world.validate().unwrap();
        let hits = world.sphere_cast_all(&ray(DVec3::Y * 500.0, DVec3::NEG_Y), 1.0, &Options::default()).unwrap();
        assert_eq!(hits.len(), kinds.len());
        for (id, kind) in kinds {
            let top = sizes.get(kind).copied().unwrap_or(0.0);
            assert_near(hits.iter().find(|hit| hit.body == id).unwrap().point.y, top.into(), 1e-9);
        }
    });
}
