//! What f32 rules out of a sweep, a cast or a slide could not have changed its answer, at any scale or place.

use hitlab::geometry::{Sweep, point_triangle, sweep_triangle};
use hitlab::trace::{Silent, Trace};
use hitlab::{Body, Cast, CastShape, DQuat, DVec3, Filter, Options, Ray, Shape, Triangle, Want, World};

use crate::support::*;
use crate::test;

/// A mesh that is about `size` across, round `center`.
struct Scene {
    world: World,
    triangles: Vec<Triangle>,
    size: f64,
    center: DVec3,
}

impl Scene {
    fn new(random: &mut Random, sizes: &[f64]) -> Self {
        let size = sizes[random.below(sizes.len())];
        let away = [0.0, 0.0, 50.0, 3000.0][random.below(4)];
        let mut data = match random.below(5) {
            0 => torus(30, 14),
            1 => MeshData::soup(random, 200, 0.5),
            2 => slivers(random),
            3 => MeshData::grid(12, 12, |x, z| v(f64::from(x) / 4.0 - 1.5, f64::from(x / 3) / 4.0, f64::from(z) / 4.0)),
            _ => cube(),
        };
        data.positions.iter_mut().for_each(|coordinate| *coordinate = ((f64::from(*coordinate) + away) * size) as f32);
        let scale = [DVec3::ONE, v(-1.0, 1.0, 1.0), v(0.7, -1.9, 1.3)][random.below(3)];
        let body = data.body().scaled(scale);
        Self { triangles: triangles_of(&body), world: world_of([body]).0, size, center: scale * away * size }
    }

    /// A path from outside the mesh. Many run along an axis, and many only just bring `radius` to an edge or a corner.
    fn path(&self, random: &mut Random, radius: f64) -> Ray {
        let along_axis = DVec3::AXES[random.below(3)] * [1.0, -1.0][random.below(2)];
        let direction = [random.point(1.0).normalize(), along_axis][random.below(3) / 2];
        let Triangle { a, b, .. } = self.triangles[random.below(self.triangles.len())];
        let aside = direction.cross(random.point(1.0)).normalize() * radius;
        let target = match random.below(4) {
            0 => a + aside * (1.0 - 1e-6),
            1 => a.lerp(b, random.between(0.0, 1.0)) + aside * random.between(0.9, 1.0),
            2 => a,
            _ => self.center + random.point(self.size),
        };
        ray(target - direction * self.size * [15.0, 15.0, 4000.0][random.below(3)], direction)
    }

    /// The same triangles, each as a body of its own.
    fn as_bodies(&self) -> World {
        let mut world = World::new();
        for triangle in &self.triangles {
            world.add(Body::new(Shape::Triangle(*triangle))).unwrap();
        }
        world
    }
}

/// Long triangles, from thin to having no area at all.
fn slivers(random: &mut Random) -> MeshData {
    let mut positions = Vec::new();
    for index in 0..90 {
        let from = random.point(1.0);
        let to = if index % 3 == 0 { from + DVec3::AXES[random.below(3)] } else { random.point(1.0) };
        let third = from.lerp(to, random.between(0.0, 1.0)) + random.point([1e-2, 1e-4, 1e-6, 0.0][index % 4]);
        positions.extend([from, to, third].into_iter().flat_map(|corner| corner.as_vec3().to_array()));
    }
    MeshData { positions, indices: (0..270).collect() }
}

const ALL_SIZES: [f64; 5] = [1.0, 1.0, 1e-12, 1e-4, 1e11];

#[test]
fn a_sphere_stops_where_testing_every_triangle_stops_it() {
    for_seeds(150, |random| {
        let scene = Scene::new(random, &ALL_SIZES);
        for _ in 0..40 {
            let radius = scene.size * [0.003, 0.05, 0.4, 3.0][random.below(4)];
            let ray = scene.path(random, radius);
            let first_touch = |radius: f64| {
                let sweep = Sweep { ray, radius, graze: 1e-12 * ray.origin().abs().max_element() };
                let touch = |triangle| sweep_triangle(&sweep, triangle, f64::INFINITY, &mut Silent);
                scene.triangles.iter().filter_map(touch).fold(f64::INFINITY, f64::min)
            };
            let hit = scene.world.sphere_cast(&ray, radius, &Options::default()).unwrap();
            let distance = hit.map_or(f64::INFINITY, |hit| hit.distance);
            if distance == first_touch(radius) {
                continue;
            }
            // The one excuse is a slide along a face, no deeper than the rounding of its corners.
            let thickness = 3e-7 * (scene.center.abs().max_element() + 6.0 * scene.size);
            assert!(distance > first_touch(radius) && distance <= first_touch(radius - thickness.min(0.5 * radius)));
            let center = ray.at(first_touch(radius));
            let is_slid_on = |triangle: &Triangle| {
                let is_near = point_triangle(center, triangle).nearest.distance <= radius + 2.0 * thickness;
                let slope = triangle.area_vector().dot(ray.direction()).abs();
                is_near && slope <= 20.0 * scene.size * thickness
            };
            assert!(scene.triangles.iter().any(is_slid_on), "{distance} is not {}", first_touch(radius));
        }
    });
}

#[test]
fn a_box_or_a_capsule_stops_where_testing_every_triangle_stops_it() {
    for_seeds(100, |random| {
        let scene = Scene::new(random, &ALL_SIZES);
        let bodies = scene.as_bodies();
        for _ in 0..20 {
            let size = scene.size * [0.02, 0.2, 1.5][random.below(3)];
            let turn = [DQuat::IDENTITY, about(DVec3::Z, 90.0), random.rotation()][random.below(3)];
            let body = [cuboid(size, 0.5 * size, 0.8 * size), capsule(0.5 * size, size)][random.below(2)].clone();
            let ray = scene.path(random, 0.5 * size);
            let cast = |world: &World, scale: f64| {
                let shape = CastShape::new(body.shape.clone(), turn, DVec3::splat(scale)).unwrap();
                world.shape_cast(&ray, &shape, &Options::default()).unwrap()
            };
            let distance = |world: &World, scale: f64| cast(world, scale).map_or(f64::MAX, |hit| hit.distance);
            let rounding = 1e-11 * ray.origin().length();
            let found = distance(&scene.world, 1.0);
            assert!(found >= distance(&bodies, 1.0) - rounding);
            if found > distance(&bodies, 1.0) + rounding {
                // A mesh lets a graze by, but then a shape that is a little smaller misses that triangle altogether.
                let Shape::Triangle(grazed) = bodies.body(cast(&bodies, 1.0).unwrap().body).unwrap().shape else {
                    unreachable!()
                };
                assert_eq!(cast(&world_of([Body::new(Shape::Triangle(grazed))]).0, 0.98), None);
            }
        }
    });
}

#[test]
fn a_cast_that_guesses_its_limit_gives_the_hit_of_one_that_tests_as_it_goes() {
    // A traced cast guesses nothing. Back faces and starts among the triangles make the guesses wrong.
    for_seeds(100, |random| {
        let scene = Scene::new(random, &ALL_SIZES);
        for round in 0..30 {
            let size = scene.size * [0.02, 0.2, 0.8][random.below(3)];
            let body = [sphere(size), cuboid(size, size, 0.5 * size), capsule(size, size)][round % 3].clone();
            let shape = CastShape::of(body.rotated([DQuat::IDENTITY, random.rotation()][random.below(2)])).unwrap();
            let from_among = ray(scene.center + random.point(2.0 * scene.size), random.point(1.0));
            let path = [from_among, scene.path(random, size)][random.below(2)];
            let options = Options { back_faces: random.below(2) == 0, ..Options::default() };
            let cast = Cast::of_shape(path, &shape, &options).unwrap();
            let plain = scene.world.cast(&cast, Want::Nearest, &mut Silent);
            assert_eq!(plain, scene.world.cast(&cast, Want::Nearest, &mut Trace::new(0)));
        }
    });
}

#[test]
fn the_closest_point_is_that_of_testing_every_triangle() {
    for_seeds(100, |random| {
        let scene = Scene::new(random, &ALL_SIZES);
        for round in 0..30 {
            let corner = scene.triangles[random.below(scene.triangles.len())].a;
            let point = corner + random.point(scene.size * [0.0, 1e-3, 1.0, 30.0, 1e4][round % 5]);
            let distances = scene.triangles.iter().map(|triangle| point_triangle(point, triangle).nearest.distance);
            let expected = distances.zip((0..).map(Some)).min_by(|a, b| a.partial_cmp(b).unwrap());
            let found = scene.world.closest_point(point, f64::INFINITY, &Filter::default()).unwrap();
            assert_eq!(found.map(|found| (found.distance, found.triangle)), expected);
        }
    });
}

#[test]
fn short_slides_keep_their_skin_from_every_triangle() {
    for_seeds(60, |random| {
        let scene = Scene::new(random, &[1.0, 1e-6, 1e6]);
        let bodies = scene.as_bodies();
        let Scene { mut world, size, center, .. } = scene;
        let shapes = [sphere(0.3), capsule(0.2, 0.3), cuboid(0.2, 0.3, 0.25), cylinder(0.2, 0.3)];
        let turn = [DQuat::IDENTITY, random.rotation()][random.below(2)];
        let body = resized(&shapes[random.below(4)], size, DVec3::ZERO).rotated(turn);
        let id = world.add(body.at(center + random.point(1.0).normalize() * 5.0 * size)).unwrap();
        let skin = 1e-4 * size;
        for _ in 0..50 {
            let inward = (center + random.point(size) - world.body(id).unwrap().position).normalize();
            world.move_and_slide(id, inward * 0.19 * size, Some(skin), &Filter::default()).unwrap();
            let mut among_bodies = bodies.clone();
            let twin = among_bodies.add(world.body(id).unwrap().clone()).unwrap();
            let nudge = among_bodies.move_and_slide(twin, DVec3::ZERO, Some(0.5 * skin), &Filter::default()).unwrap();
            assert_eq!(nudge.position, world.body(id).unwrap().position);
        }
    });
}
