//! The boxes of long thin triangles are split. That saves work, and changes no answer.

use std::f64::consts::TAU;
use std::sync::Arc;

use hitlab::trace::Trace;
use hitlab::{Body, Cast, CastShape, Coverage, DVec3, Filter, Mesh, Options, Ray, Shape, Want, World};

use crate::support::*;
use crate::test;

/// A closed pipe across all three axes, with walls that run its whole length.
fn pipe(around: u32) -> MeshData {
    MeshData::grid(around, 4, |column, row| {
        let angle = TAU * f64::from(column % around) / f64::from(around);
        let (radius, height) = [(0.4, -2.0), (0.6, -2.0), (0.6, 2.0), (0.4, 2.0)][row as usize % 4];
        about(v(1.0, 0.0, 1.0), 40.0) * v(radius * libm::cos(angle), height, radius * libm::sin(angle))
    })
}

/// Slivers that point every way, half of them needles and half with their third corner beside the middle.
fn hay(random: &mut Random, count: u32) -> MeshData {
    let mut positions = Vec::new();
    for index in 0..count {
        let from = random.point(2.0);
        let to = random.point(2.0);
        let third = from.lerp(to, [1.0, 0.4][index as usize % 2]) + random.point(0.02);
        positions.extend([from, to, third].map(|corner| corner.as_vec3().to_array()).as_flattened());
    }
    MeshData { positions, indices: (0..3 * count).collect() }
}

fn moved(data: &MeshData, place: impl Fn(DVec3) -> DVec3) -> MeshData {
    let vertices = data.positions.chunks(3).map(|vertex| place(glam::Vec3::from_slice(vertex).as_dvec3()));
    MeshData { positions: vertices.flat_map(|vertex| vertex.as_vec3().to_array()).collect(), ..data.clone() }
}

/// A pipe through a ring, on a huge floor.
fn level() -> MeshData {
    let mut all = pipe(100);
    for part in [torus(20, 9), moved(&floor(2), |corner| corner * 5000.0 - DVec3::Y)] {
        all.indices.extend(part.indices.iter().map(|index| index + all.positions.len() as u32 / 3));
        all.positions.extend(part.positions);
    }
    all
}

/// The same triangles on a tree that was built when they were all at one point. It splits nothing, and culls little.
fn unsplit(data: &MeshData) -> Mesh {
    let mut mesh = moved(data, |_| DVec3::ZERO).mesh();
    mesh.update(&data.positions).unwrap();
    mesh
}

fn is_split(mesh: &Mesh) -> bool {
    mesh.boxes_at(mesh.depth()).len() > mesh.triangle_count()
}

fn trace_of(world: &World, ray: Ray, radius: f64) -> Trace {
    let mut trace = Trace::new(100_000);
    world.cast(&Cast::new(ray, radius, &Options::default()).unwrap(), Want::All, &mut trace);
    trace
}

/// Puts every kind of query to a mesh and to the same triangles unsplit.
fn assert_same_answers(mesh: Mesh, data: &MeshData, random: &mut Random) {
    mesh.validate().unwrap();
    let plain = unsplit(data);
    assert_eq!(mesh.bounds(), plain.bounds());
    assert_eq!(mesh.is_closed(), plain.is_closed());
    assert_eq!(mesh.to_arrays(), plain.to_arrays());
    let scale = random.vector(0.7, 1.4) * v(1.0, -1.0, 1.0);
    let mesh = Arc::new(mesh);
    let (world, [id]) = world_of([Body::new(Shape::Mesh(mesh.clone())).scaled(scale)]);
    let (expected, _) = world_of([Body::new(Shape::Mesh(Arc::new(plain))).scaled(scale)]);
    let triangles = triangles_of(world.body(id).unwrap());
    let options = Options::default();
    let filter = Filter::default();
    macro_rules! assert_same {
        ($($call:tt)*) => { assert_eq!(world.$($call)*.unwrap(), expected.$($call)*.unwrap()) };
    }

    let mut rays = Vec::new();
    for round in 0..40 {
        // Half go exactly at an edge or a corner, where pieces and triangles meet.
        let triangle = triangles[random.below(triangles.len())];
        let target = triangle.a.lerp(triangle.b, random.below(17) as f64 / 16.0);
        let origin = random.point(4.0);
        let ray = if round % 2 == 0 { random.ray(4.0, 1.5) } else { ray(origin, target - origin) };
        rays.push(ray);
        assert_same!(raycast(&ray, &options));
        assert_same!(raycast_all(&ray, &options));
        let radius = random.between(0.001, 0.3);
        assert_same!(sphere_cast(&ray, radius, &options));
        let point = target + random.point(0.2);
        assert_same!(closest_point(point, f64::INFINITY, &filter));
        assert_same!(contains_point(point, &filter));

        let probe = [sphere(4.0 * radius), cuboid(0.3, 0.1, 0.2), capsule(0.1, 0.3)][round % 3].clone();
        let probe = probe.rotated(random.rotation()).at(point);
        let shape = CastShape::of(probe.clone()).unwrap();
        assert_same!(shape_cast(&ray, &shape, &options));
        assert_same!(contacts(&probe, &filter));
        assert_same!(triangles_in(id, &probe, Coverage::Touching));
        assert_same!(triangles_in(id, &probe, Coverage::Contained));

        let mut near = mesh.triangles_near_ray(&ray);
        near.sort_unstable();
        assert!(near.is_sorted_by(|a, b| a < b));
        let steps = trace_of(&world, ray, [0.0, radius][round / 2 % 2]).steps;
        let leaves = steps.into_iter().filter_map(|step| step.tree).filter(|tree| tree.depth.is_none());
        let mut tested: Vec<_> = leaves.flat_map(|leaf| leaf.lanes).flatten().map(|lane| lane.content).collect();
        tested.sort_unstable();
        assert!(tested.is_sorted_by(|a, b| a < b));
    }

    let batch = |world: &World| {
        let mut hits = Vec::new();
        world.raycast_batch(&rays, &options, |index, hit| hits.push(format!("{index} {hit:?}"))).unwrap();
        hits
    };
    assert_eq!(batch(&world), batch(&expected));
    let other = pipe(24).body().rotated(random.rotation());
    assert_same!(triangles_in(id, &other, Coverage::Touching));
}

#[test]
fn a_split_mesh_gives_the_answers_of_an_unsplit_one() {
    for_seeds(2, |random| {
        for data in [pipe(150), hay(random, 200), level()] {
            let mesh = data.mesh();
            assert!(is_split(&mesh));
            assert_same_answers(mesh, &data, random);
        }
    });
}

#[test]
fn a_split_mesh_can_be_sent_and_then_turned_crumpled_or_flattened() {
    for_seeds(1, |random| {
        for data in [pipe(100), hay(random, 100)] {
            let turn = random.rotation();
            let crumpled = |corner: DVec3| v(libm::sin(90.0 * corner.y), libm::cos(70.0 * corner.z), corner.x);
            for after in [moved(&data, |corner| turn * corner), moved(&data, crumpled)] {
                let mut mesh = Mesh::from_words(&data.mesh().to_words().unwrap()).unwrap().try_clone().unwrap();
                mesh.update(&moved(&data, |_| DVec3::ONE).positions).unwrap();
                mesh.validate().unwrap();
                mesh.update(&after.positions).unwrap();
                assert!(is_split(&mesh));
                assert_same_answers(Mesh::from_words(&mesh.to_words().unwrap()).unwrap(), &after, random);
            }
        }
    });
}

#[test]
fn the_pieces_hold_their_triangles_at_any_size_and_distance() {
    for (size, away) in [(1.0, 0.0), (1e-9, 0.0), (1e15, 0.0), (1.0, 3e3)] {
        let mesh = moved(&hay(&mut Random::new(1), 60), |corner| (corner + away) * size).mesh();
        assert!(is_split(&mesh));
        let boxes = mesh.boxes_at(mesh.depth());
        for (_, triangle) in mesh.triangles() {
            for (from, to) in [(triangle.a, triangle.b), (triangle.b, triangle.c), (triangle.c, triangle.a)] {
                for point in (0..48).map(|step| from + (to - from) * (f64::from(step) / 48.0)) {
                    assert!(boxes.iter().any(|bounds| point.clamp(bounds.min, bounds.max) == point), "{point}");
                }
            }
        }
    }
}

#[test]
fn a_ray_tests_few_thin_triangles_even_after_they_have_turned() {
    let data = pipe(500);
    let mut turned = data.mesh();
    turned.update(&moved(&data, |corner| about(DVec3::Y, 100.0) * corner).positions).unwrap();
    for mesh in [data.mesh(), turned] {
        let (world, _) = world_of([Body::new(Shape::Mesh(Arc::new(mesh)))]);
        let mut random = Random::new(1);
        let tested: usize = (0..100).map(|_| trace_of(&world, random.ray(5.0, 1.0), 0.0).triangles_tested).sum();
        // Unsplit, a ray meets the boxes of nearly all 2,000 long triangles.
        assert!(tested < 100 * 250, "{tested}");
    }
}

#[test]
fn damage_to_a_split_mesh_is_refused_or_harmless() {
    let data = hay(&mut Random::new(1), 40);
    let words = data.mesh().to_words().unwrap();
    assert!(is_split(&data.mesh()));
    let mut accepted = 0;
    let mut refused = 0;
    for index in (0..words.len()).filter(|index| index % 7 == 0 || index + 200 > words.len()) {
        for word in [0, 1, 65, 0x8000_0001, u32::MAX] {
            let mut damaged = words.clone();
            damaged[index] = word;
            let Ok(mut mesh) = Mesh::from_words(&damaged) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            let _ = mesh.update(&data.positions);
            let (world, _) = world_of([Body::new(Shape::Mesh(Arc::new(mesh)))]);
            world.raycast_all(&ray(DVec3::NEG_ONE, DVec3::ONE), &Options::default()).unwrap();
            assert!(world.closest_point(DVec3::ZERO, f64::INFINITY, &Filter::default()).unwrap().is_some());
        }
    }
    assert!(accepted > 0 && refused > accepted, "{accepted} accepted, {refused} refused");
}
