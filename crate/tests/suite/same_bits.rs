//! 100,000 queries and a marble run give the committed hashes. `www/test/same-bits/workload.ts` does the same through
//! the npm package, and must draw the same numbers in the same order.

use std::collections::BTreeMap;
use std::sync::Arc;

use hitlab::{
    Body, BodyId, Camera, CameraOptions, CastShape, Contact, Coverage, DMat4, DQuat, DVec2, DVec3, Filter, HeightField,
    Hit, Hull, Lasso, Marble, MarbleOptions, MarbleState, Mesh, Options, Ray, Region, Result, Shape, Triangle, World,
};

use crate::support::Random;
use crate::test;

const BODIES: usize = 60;
const GRID: u32 = 12;
const MARBLE_FRAMES: usize = 3600;
const REACH: f64 = 8.0;

fn size(random: &mut Random) -> f64 {
    random.between(0.3, 1.5)
}

/// Not normalised, so that only the crate does arithmetic on it.
fn rotation(random: &mut Random) -> DQuat {
    DQuat::from_vec4(random.point(1.0).extend(random.between(-1.0, 1.0)))
}

fn ray(random: &mut Random) -> Result<Ray> {
    Ray::new(random.point(REACH), random.point(1.0))
}

struct Hash(u32);

impl Hash {
    fn add(&mut self, numbers: &[f64]) -> &mut Self {
        for bits in numbers.iter().map(|number| number.to_bits()) {
            for word in [bits as u32, (bits >> 32) as u32] {
                let mixed = (self.0 ^ word).wrapping_mul(0x9e37_79b1);
                self.0 = mixed ^ (mixed >> 15);
            }
        }
        self
    }

    fn add_body(&mut self, id: BodyId) -> &mut Self {
        self.add(&[id.to_bits() as f64])
    }

    fn add_bodies(&mut self, ids: &[BodyId]) -> &mut Self {
        ids.iter().fold(self, |hash, id| hash.add_body(*id))
    }

    fn add_vector(&mut self, vector: DVec3) -> &mut Self {
        self.add(&vector.to_array())
    }

    fn add_hits(&mut self, hits: impl IntoIterator<Item = Hit>) {
        for hit in hits {
            self.add_body(hit.body).add(&[hit.distance]).add_vector(hit.point).add_vector(hit.normal);
            self.add(&[hit.front_face.into(), hit.inside.into(), hit.depth, hit.triangle.map_or(-1.0, f64::from)]);
            if let Some(weights) = hit.barycentric {
                self.add_vector(weights);
            }
        }
    }

    fn add_contacts(&mut self, contacts: &[Contact]) {
        for contact in contacts {
            self.add_body(contact.body).add_vector(contact.point).add_vector(contact.normal).add(&[contact.depth]);
        }
    }
}

/// A rough bowl, two units wide.
fn bowl(random: &mut Random) -> Result<Mesh> {
    let mut positions = Vec::new();
    let mut indices = Vec::new();
    for corner in 0..(GRID + 1) * (GRID + 1) {
        let column = corner % (GRID + 1);
        let row = corner / (GRID + 1);
        let [x, z] = [column, row].map(|step| f64::from(2 * step) / f64::from(GRID) - 1.0);
        positions.extend([x, (x * x + z * z) / 2.0 + random.between(0.0, 0.03), z].map(|number| number as f32));
        let next = corner + GRID + 1;
        if column < GRID && row < GRID {
            indices.extend([corner, next, corner + 1, corner + 1, next, next + 1]);
        }
    }
    Mesh::new(&positions, Some(&indices))
}

fn cube() -> Result<Mesh> {
    let corners: [i8; 24] = [-1, -1, -1, 1, -1, -1, 1, 1, -1, -1, 1, -1, -1, -1, 1, 1, -1, 1, 1, 1, 1, -1, 1, 1];
    let indices =
        [0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4, 3, 7, 6, 3, 6, 2, 0, 4, 7, 0, 7, 3, 1, 2, 6, 1, 6, 5];
    Mesh::new(&corners.map(f32::from), Some(&indices))
}

fn populate(world: &mut World, random: &mut Random) -> Result<Vec<BodyId>> {
    let open = Arc::new(bowl(random)?);
    let closed = Arc::new(cube()?);
    world.add(Body::new(Shape::Plane).at(DVec3::new(0.0, -7.5, 0.0)))?;
    let mut floor = Body::new(Shape::Mesh(open.clone())).at(DVec3::new(0.0, -7.0, 0.0)).scaled(DVec3::splat(12.0));
    floor.restitution = 0.6;
    world.add(floor)?;
    let add = |index| {
        let kind = index % 7;
        let shape = match kind {
            0 => Shape::Sphere { radius: size(random) },
            1 => Shape::Capsule { radius: size(random), half_height: size(random) },
            2 => Shape::Box { half_extents: random.vector(0.3, 1.5) },
            3 => Shape::Quad { half_extents: DVec2::new(size(random), size(random)) },
            4 => {
                let [a, b, c] = [(); 3].map(|()| random.vector(-2.0, 2.0));
                Shape::Triangle(Triangle { a, b, c })
            }
            5 => Shape::Mesh(open.clone()),
            _ => Shape::Mesh(closed.clone()),
        };
        let mut body = Body::new(shape).at(random.point(REACH)).rotated(rotation(random));
        if kind >= 2 {
            body.scale = DVec3::new(size(random), -size(random), size(random));
        }
        body.restitution = 0.4;
        world.add(body)
    };
    (0..BODIES).map(add).collect()
}

/// Adds the shapes that GJK serves and a terrain, and returns the ids of the first.
fn add_curved(world: &mut World, random: &mut Random) -> Result<Vec<BodyId>> {
    let hull = Arc::new(Hull::new(&[(); 60].map(|()| random.vector(-1.0, 1.0)))?);
    let heights: Vec<_> = (0..GRID * GRID).map(|_| random.between(0.0, 1.0) as f32).collect();
    let field = HeightField::new(&heights, GRID as usize, GRID as usize, DVec2::splat(16.0))?;
    world.add(Body::new(Shape::Heightfield(Arc::new(field))).at(DVec3::new(0.0, -5.0, 0.0)))?;
    let add = |index| {
        let radius = size(random);
        let half_height = size(random);
        let shape = match index % 3 {
            0 => Shape::Cylinder { radius, half_height },
            1 => Shape::Cone { radius, half_height },
            _ => Shape::Hull(hull.clone()),
        };
        world.add(Body::new(shape).at(random.point(REACH)).rotated(rotation(random)))
    };
    (0..12).map(add).collect()
}

fn hash_queries() -> Result<BTreeMap<String, String>> {
    let mut world = World::new();
    let mut random = Random::new(1);
    let ids = populate(&mut world, &mut random)?;
    let mut hashes = BTreeMap::new();
    let mut all = Hash(1);
    let mut repeat = |kind: &str, count: usize, ask: &mut dyn FnMut(&mut Hash, usize) -> Result<()>| -> Result<()> {
        let mut hash = Hash(1);
        (0..count).try_for_each(|round| ask(&mut hash, round))?;
        hashes.insert(kind.to_owned(), format!("{:08x}", hash.0));
        all.add(&[hash.0.into()]);
        Ok(())
    };
    let usual = Options::default();
    let everything = Filter::default();
    let options =
        |round: usize| Options { back_faces: !round.is_multiple_of(3), solid: !round.is_multiple_of(5), ..usual };

    repeat("raycast", 20_000, &mut |hash, round| {
        world.raycast(&ray(&mut random)?, &options(round)).map(|hit| hash.add_hits(hit))
    })?;
    repeat("raycastAll", 10_000, &mut |hash, round| {
        world.raycast_all(&ray(&mut random)?, &options(round)).map(|hits| hash.add_hits(hits))
    })?;
    repeat("raycastAny", 10_000, &mut |hash, round| {
        hash.add(&[world.raycast_any(&ray(&mut random)?, &options(round))?.into()]);
        Ok(())
    })?;
    repeat("linecast", 10_000, &mut |hash, _| {
        world.linecast(random.point(REACH), random.point(REACH), &usual).map(|hit| hash.add_hits(hit))
    })?;
    repeat("raycastBatch", 10_000, &mut |hash, _| {
        world.raycast_batch(&[ray(&mut random)?], &usual, |_, found| {
            if let Some(hit) = found {
                hash.add_body(hit.body).add(&[hit.distance, hit.triangle.map_or(-1.0, f64::from)]);
            }
        })
    })?;
    repeat("sphereCast", 12_000, &mut |hash, _| {
        world.sphere_cast(&ray(&mut random)?, random.between(0.0, 1.0), &usual).map(|hit| hash.add_hits(hit))
    })?;
    repeat("sphereCastAll", 5000, &mut |hash, _| {
        world.sphere_cast_all(&ray(&mut random)?, random.between(0.0, 1.0), &usual).map(|hits| hash.add_hits(hits))
    })?;
    repeat("closestPoint", 10_000, &mut |hash, _| {
        let closest = world.closest_point(random.point(REACH), f64::INFINITY, &everything)?.expect("there are bodies");
        hash.add_body(closest.body).add_vector(closest.point).add(&[closest.distance]);
        Ok(())
    })?;
    repeat("containsPoint", 10_000, &mut |hash, _| {
        for id in world.contains_point(random.point(REACH), &everything)? {
            hash.add_body(id);
        }
        Ok(())
    })?;
    repeat("contacts", 2000, &mut |hash, round| {
        let id = ids[round % BODIES];
        world.update(id, |body| {
            body.position = random.point(REACH);
            body.rotation = rotation(&mut random);
        })?;
        world.contacts(id, &everything).map(|contacts| hash.add_contacts(&contacts))
    })?;
    repeat("moveAndSlide", 1000, &mut |hash, round| {
        let slide = world.move_and_slide(ids[round % BODIES], random.vector(-2.0, 2.0), None, &everything)?;
        hash.add_vector(slide.position).add_contacts(&slide.contacts);
        Ok(())
    })?;

    let player = Body::new(Shape::Capsule { radius: 0.3, half_height: 0.6 }).at(DVec3::new(2.0, 10.0, 3.0));
    let player = world.add(player)?;
    let mut character = hitlab::Character::new(&world, player, Default::default(), &everything)?;
    repeat("character", 1000, &mut |hash, _| {
        let moved = character.move_by(&mut world, random.vector(-0.3, 0.3) - DVec3::Y * 0.2, &everything)?;
        hash.add_vector(moved.position).add(&[f64::from(u8::from(moved.grounded))]).add_contacts(&moved.contacts);
        Ok(())
    })?;

    let start = MarbleState { position: DVec3::new(3.0, 10.0, 2.0), ..Default::default() };
    let build = MarbleOptions { radius: 0.4, rolling_resistance: 0.01, ..Default::default() };
    let mut marble = Marble::new(&world, start, build)?;
    repeat("marble", MARBLE_FRAMES, &mut |hash, _| {
        marble.step(&world, 1.0 / 60.0, random.vector(-8.0, 8.0))?;
        let state = marble.state();
        hash.add_vector(state.position).add_vector(state.velocity).add_vector(state.angular_velocity);
        hash.add(&state.rotation.to_array());
        Ok(())
    })?;

    let camera = Camera::new(&CameraOptions { position: DVec3::new(1.0, 2.0, 9.0), ..Default::default() })?;
    let bowl = ids[5];
    let probe = |random: &mut Random, round: usize| {
        let is_round = round.is_multiple_of(2);
        let shape = if is_round {
            Shape::Sphere { radius: size(random) }
        } else {
            Shape::Box { half_extents: random.vector(0.3, 1.5) }
        };
        Body::new(shape).at(random.point(2.0)).rotated(rotation(random))
    };
    repeat("matrix", 1000, &mut |hash, _| {
        let [x, y, z, position] = [(); 4].map(|()| random.point(2.0));
        world.try_update(bowl, |body| {
            body.set_matrix(&DMat4::from_cols(x.extend(0.0), y.extend(0.0), z.extend(0.0), position.extend(1.0)))
        })?;
        let body = world.body(bowl)?;
        hash.add(&body.rotation.to_array()).add_vector(body.scale).add_vector(body.shear);
        world.raycast_all(&Ray::new(position, random.point(1.0))?, &usual).map(|hits| hash.add_hits(hits))
    })?;
    repeat("regions", 1000, &mut |hash, round| {
        let coverage = if round.is_multiple_of(3) { Coverage::Contained } else { Coverage::Touching };
        let probe = probe(&mut random, round);
        let outline = [(); 4].map(|()| random.point(1.0).truncate());
        hash.add_contacts(&world.contacts(&probe, &everything)?);
        for region in [Region::from(&probe), Region::from(Lasso { camera: &camera, outline: &outline })] {
            hash.add_bodies(&world.overlaps(region, coverage, &everything)?);
            hash.add(&world.triangles_in(bowl, region, coverage)?.into_iter().map(f64::from).collect::<Vec<_>>());
        }
        Ok(())
    })?;
    repeat("sensorEvents", 1000, &mut |hash, round| {
        world.update(ids[round % BODIES], |body| {
            body.position = random.point(4.0);
            body.sensor = round.is_multiple_of(7);
        })?;
        let events = world.sensor_events();
        hash.add_bodies(events.entered.as_flattened()).add_bodies(events.left.as_flattened());
        Ok(())
    })?;

    let curved = add_curved(&mut world, &mut random)?;
    let convex = [&curved, &ids[..5]].concat();
    repeat("curvedSweep", 2000, &mut |hash, round| {
        world.sphere_cast_all(&ray(&mut random)?, (round % 2) as f64 / 2.0, &usual).map(|hits| hash.add_hits(hits))
    })?;
    repeat("curvedContacts", 300, &mut |hash, round| {
        let id = curved[round % curved.len()];
        world.update(id, |body| body.position = random.point(REACH))?;
        world.contacts(id, &everything).map(|contacts| hash.add_contacts(&contacts))
    })?;
    repeat("shapeCast", 1500, &mut |hash, round| {
        let shape = CastShape::of(world.body(convex[round % convex.len()])?.clone())?;
        world.shape_cast(&ray(&mut random)?, &shape, &usual).map(|hit| hash.add_hits(hit))
    })?;
    repeat("distance", 1000, &mut |hash, round| {
        let found = world.distance(convex[round % convex.len()], ids[round % BODIES])?;
        hash.add(&[found.distance]).add_vector(found.points[0]).add_vector(found.points[1]);
        Ok(())
    })?;
    hashes.insert("all".to_owned(), format!("{:08x}", all.0));
    Ok(hashes)
}

#[test]
fn results_have_the_committed_bits() {
    let committed: BTreeMap<String, String> = serde_json::from_str(include_str!("../fixtures/same-bits.json")).unwrap();
    let hashes = hash_queries().unwrap();
    let differing: Vec<_> = hashes.iter().filter(|(kind, hash)| committed.get(*kind) != Some(hash)).collect();
    assert!(differing.is_empty(), "These differ: {differing:?}. If that is meant, run `npm run update -- hash`.");
}
