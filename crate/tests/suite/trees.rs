//! The trees give what testing everything gives, and stay sound and shallow whatever they are fed.

use std::sync::Arc;

use hitlab::geometry::point_triangle;
use hitlab::trace::Trace;
use hitlab::{Body, BodyId, Cast, DVec3, Error, Filter, Mesh, Options, Shape, Want, World};

use crate::support::*;
use crate::test;

#[test]
fn a_mesh_gives_what_its_triangles_give_one_by_one() {
    for_seeds(30, |random| {
        let count = 1 + random.below(300) as u32;
        let size = random.between(0.05, 2.0);
        let data = MeshData::soup(random, count, size);
        data.mesh().validate().unwrap();
        let mut body = random.body(5, 1.0);
        body.shape = data.shape();
        let triangles =
            triangles_of(&body).into_iter().map(|triangle| world_of([Body::new(Shape::Triangle(triangle))]).0);
        let alone: Vec<_> = triangles.collect();
        let (world, _) = world_of([body]);
        for round in 0..40 {
            let ray = random.ray(6.0, 2.0);
            let radius = if round % 2 == 0 { 0.0 } else { random.between(0.001, 1.0) };
            let cast = |world: &World| {
                world.sphere_cast(&ray, radius, &Options::default()).unwrap().map(|hit| hit.distance - hit.depth)
            };
            assert_near(cast(&world).unwrap_or(1e9), alone.iter().filter_map(cast).fold(1e9, f64::min), 1e-9);
            let closest = |world: &World| {
                world.closest_point(ray.origin(), f64::INFINITY, &Filter::default()).unwrap().unwrap().distance
            };
            assert_near(closest(&world), alone.iter().map(closest).fold(1e9, f64::min), 1e-9);
        }
    });
}

#[test]
fn the_closest_triangle_is_the_one_that_testing_them_all_finds() {
    // From the middle of the ring, thousands of triangles are nearly as near as the nearest.
    let data = torus(240, 60);
    for (size, away) in [(1.0, 0.0), (1e-12, 0.0), (1e15, 0.0), (1.0, 3e4)] {
        let place = |point: DVec3| (point + away) * size;
        let vertices = data.positions.chunks(3).map(|vertex| place(glam::Vec3::from_slice(vertex).as_dvec3()));
        let positions = vertices.flat_map(|vertex| vertex.as_vec3().to_array()).collect();
        let body = MeshData { positions, indices: data.indices.clone() }.body();
        let triangles = triangles_of(&body);
        let (world, _) = world_of([body]);
        let mut random = Random::new(1);
        let special = [DVec3::ZERO, DVec3::X, DVec3::Y * 5.0].map(place).into_iter().chain([triangles[99].b]);
        for point in special.chain((0..12).map(|round| place(random.point([1.5, 50.0][round % 2])))) {
            let distances = triangles.iter().map(|triangle| point_triangle(point, triangle).nearest.distance);
            let expected = distances.zip((0..).map(Some)).min_by(|a, b| a.partial_cmp(b).unwrap());
            let found = world.closest_point(point, f64::INFINITY, &Filter::default()).unwrap();
            assert_eq!(found.map(|found| (found.distance, found.triangle)), expected, "{point}");
        }
    }
}

#[test]
fn a_sweep_finds_the_first_of_many_long_thin_triangles() {
    let pipe = MeshData::grid(300, 1, |column, end| {
        let angle = f64::from(column) / 50.0;
        v(libm::cos(angle), 0.0, libm::sin(angle)) + DVec3::splat(6.0 * f64::from(end) - 3.0)
    });
    let triangles = triangles_of(&pipe.body());
    let (world, _) = world_of([pipe.body()]);
    let alone: Vec<_> =
        triangles.into_iter().map(|triangle| world_of([Body::new(Shape::Triangle(triangle))]).0).collect();
    for_seeds(200, |random| {
        let ray = random.ray(8.0, 2.0);
        let radius = random.between(0.001, 0.3);
        let cast =
            |world: &World| world.sphere_cast(&ray, radius, &Options::default()).unwrap().map(|hit| hit.distance);
        assert_eq!(cast(&world), alone.iter().filter_map(cast).reduce(f64::min));
    });
}

#[test]
fn identical_and_flat_triangles_build_and_answer() {
    let down = ray(v(0.25, 0.25, 1.0), DVec3::NEG_Z);
    let positions = vec![0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.5, 0.5, 0.0, 0.25, 0.25, 0.0];
    for (corners, expected) in [([0, 1, 2], Some(0)), ([0, 4, 3], None), ([4, 4, 4], None)] {
        let data = MeshData { positions: positions.clone(), indices: corners.repeat(70_000) };
        let mesh = data.mesh();
        mesh.validate().unwrap();
        assert!(mesh.depth() <= 9 && mesh.memory_bytes() <= 80 * 70_000);
        let (world, _) = world_of([Body::new(Shape::Mesh(Arc::new(mesh)))]);
        assert_eq!(world.raycast(&down, &Options::default()).unwrap().and_then(|hit| hit.triangle), expected);
        assert_eq!(world.raycast_all(&down, &Options::default()).unwrap().len(), expected.iter().len());
        assert_near(world.sphere_cast(&down, 0.25, &Options::default()).unwrap().unwrap().distance, 0.75, 1e-12);
    }
}

#[test]
fn a_mesh_keeps_at_most_64_bytes_a_triangle() {
    let mut random = Random::new(1);
    let mut soup = |sharpness: i32| {
        let triangle = |_| {
            let center = random.point(1.0);
            let size = random.between(0.0, 1.0).powi(sharpness);
            [(); 3].map(|()| (center + random.point(size)).as_vec3().to_array())
        };
        Mesh::new((0..3000).map(triangle).collect::<Vec<_>>().as_flattened().as_flattened(), None).unwrap()
    };
    for mesh in [torus(20, 9).mesh(), torus(160, 80).mesh(), floor(30).mesh(), soup(0), soup(4), soup(12)] {
        let kept = mesh.memory_bytes() - mesh.update_bytes();
        assert!(kept <= 64 * mesh.triangle_count(), "{kept} bytes for {} triangles", mesh.triangle_count());
    }
}

#[test]
fn sizes_that_double_do_not_make_a_deep_tree() {
    let corners =
        |index: i32| [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0].map(|unit| unit * libm::exp2f(index as f32 / 40.0));
    let mesh = Mesh::new(&(-4000..2300).flat_map(corners).collect::<Vec<_>>(), None).unwrap();
    mesh.validate().unwrap();
    let (world, _) = world_of([Body::new(Shape::Mesh(Arc::new(mesh)))]);
    let hit = world.raycast(&ray(DVec3::splat(1e17), DVec3::NEG_ONE), &Options::default()).unwrap().unwrap();
    assert_eq!(hit.triangle, Some(6299));
}

#[test]
fn bodies_follow_an_updated_mesh() {
    let before = torus(20, 9);
    let mut after = torus(20, 9);
    after.positions.chunks_mut(3).for_each(|vertex| vertex[1] += 3.0 * vertex[0] + 10.0);
    let mut mesh = Arc::new(before.mesh());
    let places = [-8.0, -4.0, 0.0, 4.0];
    let (mut world, _) = world_of(places.map(|x| Body::new(Shape::Mesh(mesh.clone())).at(DVec3::X * x)));
    let (fresh, _) = world_of(places.map(|x| after.body().at(DVec3::X * x)));

    assert!(World::update_mesh(&mut [&mut world], &mut mesh, &after.positions[3..]).is_err());
    World::update_mesh(&mut [&mut world], &mut mesh, &after.positions).unwrap();
    mesh.validate().unwrap();
    world.validate().unwrap();
    let mut random = Random::new(1);
    let mut hits = 0;
    for _ in 0..500 {
        let ray = ray(random.point(8.0) + DVec3::Y * 10.0, random.point(1.0));
        let expected = fresh.raycast_all(&ray, &Options::default()).unwrap();
        assert_eq!(world.raycast_all(&ray, &Options::default()).unwrap(), expected);
        hits += expected.len();
    }
    assert!(hits > 10);
}

#[test]
fn a_mesh_survives_being_sent_and_damage_is_refused() {
    let mesh = torus(7, 5).mesh();
    let words = mesh.to_words().unwrap();
    assert!(Mesh::from_words(&words).unwrap().triangles().eq(mesh.triangles()));
    assert!(Mesh::from_words(&words[..words.len() - 1]).is_err());
    for (index, damage) in
        (0..words.len()).flat_map(|index| [0, 1, 0x7fc0_0000, 0x8000_0001, u32::MAX].map(|word| (index, word)))
    {
        let mut damaged = words.clone();
        damaged[index] = damage;
        let read = Mesh::from_words(&damaged);
        // The tag and the count of triangles, nodes, leaves or beams cannot change unseen.
        assert!(read.is_err() || damaged == words || ![0, 2, 3, 4, 5].contains(&index), "word {index}");
        if let Ok(mut mesh) = read {
            mesh.validate().unwrap();
            let _ = mesh.update(&torus(7, 5).positions);
            let (world, _) = world_of([Body::new(Shape::Mesh(Arc::new(mesh)))]);
            let across = ray(v(-3.0, 0.0, 0.1), DVec3::X);
            world.raycast_all(&across, &Options::default()).unwrap();
            world.raycast_batch(&[across; 32], &Options::default(), |_, _| ()).unwrap();
            world.closest_point(DVec3::ZERO, f64::INFINITY, &Filter::default()).unwrap();
        }
    }
}

#[test]
fn a_changing_world_gives_what_its_bodies_give_one_by_one() {
    for_seeds(6, |random| {
        let mut world = World::new();
        let mut alive = Vec::<(BodyId, World)>::new();
        let mut removed = Vec::new();
        for step in 0..900 {
            let kind = random.below(4 * KINDS) % (if step % 8 == 0 { KINDS } else { KINDS - 1 });
            let mut body = random.body(kind, 12.0);
            let index = random.below(alive.len());
            match if alive.is_empty() { 0 } else { random.below(6) } {
                0..3 => alive.push((world.add(body.clone()).unwrap(), world_of([body]).0)),
                3 => {
                    removed.push(alive.swap_remove(index).0);
                    world.remove(removed[removed.len() - 1]).unwrap();
                }
                action => {
                    if action == 4 {
                        let old = world.body(alive[index].0).unwrap().clone();
                        body = old.clone().at(old.position + random.point(0.2));
                    }
                    world.update(alive[index].0, |old| *old = body.clone()).unwrap();
                    alive[index].1 = world_of([body]).0;
                }
            }
            if step % 10 != 0 {
                continue;
            }
            world.validate().unwrap();
            assert_eq!(world.len(), alive.len());
            assert!(removed.iter().all(|id| world.body(*id).err() == Some(Error::UnknownBody)));
            let ray = random.ray(15.0, 8.0);
            let radius = [0.0, 0.7][random.below(2)];
            let all = |world: &World| world.sphere_cast_all(&ray, radius, &Options::default()).unwrap();
            let mut expected: Vec<_> =
                alive.iter().flat_map(|(id, alone)| all(alone).into_iter().map(|hit| (hit.distance, *id))).collect();
            expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
            assert_eq!(all(&world).iter().map(|hit| (hit.distance, hit.body)).collect::<Vec<_>>(), expected);
            assert_eq!(world.sphere_cast(&ray, radius, &Options::default()).unwrap(), all(&world).first().copied());
            let closest = |world: &World| {
                world.closest_point(ray.origin(), 1e9, &Filter::default()).unwrap().map_or(1e9, |found| found.distance)
            };
            assert_eq!(closest(&world), alive.iter().map(|(_, alone)| closest(alone)).fold(1e9, f64::min));
        }
    });
}

#[test]
fn bodies_added_in_order_or_in_one_place_keep_the_tree_shallow() {
    for spacing in [3.0, 0.0] {
        let mut world = World::new();
        for index in 0..10_000 {
            world.add(sphere(1.0).at(DVec3::X * spacing * f64::from(index))).unwrap();
        }
        world.validate().unwrap();
        for x in [0.0, 15_000.0, 29_997.0].into_iter().filter(|_| spacing > 0.0) {
            let mut trace = Trace::new(0);
            let cast = Cast::new(ray(v(x, 5.0, 0.0), DVec3::NEG_Y), 0.0, &Options::default()).unwrap();
            assert_eq!(world.cast(&cast, Want::Nearest, &mut trace).len(), 1);
            assert!(trace.boxes_tested <= 64, "{} boxes", trace.boxes_tested);
        }
    }
}

/// How many boxes it takes to find the body at each of some places, on average.
fn boxes_to_find(world: &World, places: &[DVec3]) -> usize {
    let cost = |place: &DVec3| {
        let mut trace = Trace::new(0);
        let cast = Cast::new(ray(place + DVec3::Y * 1.5, DVec3::NEG_Y), 0.0, &Options::default()).unwrap();
        assert_eq!(world.cast(&cast, Want::Nearest, &mut trace).len(), 1);
        trace.boxes_tested
    };
    places.iter().step_by(100).map(cost).sum::<usize>() / places.len().div_ceil(100)
}

#[test]
fn a_world_too_large_to_build_again_at_once_stays_sound_and_quick_in_any_order() {
    const COUNT: usize = 30_000;
    let mut random = Random::new(1);
    let scattered: Vec<_> = (0..COUNT).map(|_| random.point(80.0)).collect();
    let sorted_by = |key: fn(&DVec3) -> f64| {
        let mut places = scattered.clone();
        places.sort_by(|a, b| key(a).total_cmp(&key(b)));
        places
    };
    let in_a_row = (0..COUNT).map(|index| DVec3::X * 3.0 * index as f64).collect();
    let spreading = (0..COUNT).map(|index| DVec3::X * 3e3 * libm::exp2(index as f64 / 1500.0)).collect();
    for mut places in [sorted_by(|place| place.x), sorted_by(|place| -place.length()), in_a_row, spreading, scattered] {
        let mut world = World::new();
        let ids: Vec<_> = places.iter().map(|place| world.add(sphere(1.0).at(*place)).unwrap()).collect();
        world.validate().unwrap();
        assert!(boxes_to_find(&world, &places) <= 80, "{} boxes", boxes_to_find(&world, &places));

        // Every body shifts a little, and then each jumps to where another was.
        for round in 0..2 {
            places.iter_mut().for_each(|place| *place += random.point(0.8));
            places.rotate_left(round * COUNT / 3);
            for (id, place) in ids.iter().zip(&places) {
                world.update(*id, |body| body.position = *place).unwrap();
            }
            world.validate().unwrap();
            assert!(boxes_to_find(&world, &places) <= 80, "{} boxes", boxes_to_find(&world, &places));
        }
        ids.iter().step_by(2).for_each(|id| world.remove(*id).unwrap());
        world.validate().unwrap();
    }
}

#[test]
fn a_huge_triangle_among_small_ones_is_kept_near_the_root() {
    let mut data = torus(120, 40);
    let first = data.positions.len() as u32 / 3;
    data.positions.extend([-500.0, 0.0, -500.0, -500.0, 0.0, 500.0, 500.0, 0.0, 500.0]);
    data.indices.extend([first, first + 1, first + 2]);
    let mesh = data.mesh();
    mesh.validate().unwrap();
    let is_huge = |bounds: &&hitlab::Aabb| bounds.max.x > 100.0;
    let heights = mesh.boxes_at(0).iter().filter(is_huge).map(|bounds| bounds.max.y - bounds.min.y).collect::<Vec<_>>();
    assert_eq!(heights, [0.0]);
}

#[test]
fn triangles_in_a_row_make_leaves_that_do_not_overlap() {
    let shuffled = (0..16).map(|index| (index * 7 % 16) as f32);
    let positions: Vec<_> = shuffled.flat_map(|x| [x, 0.0, 0.0, x + 1.0, 0.0, 0.0, x, 1.0, 0.0]).collect();
    let leaves = Mesh::new(&positions, None).unwrap().boxes_at(0);
    assert_eq!(leaves.iter().map(|leaf| leaf.max.x - leaf.min.x).collect::<Vec<_>>(), [4.0; 4]);
}
