//! Times the crate and parry3d on the mesh and rays that `bench/native.ts` leaves in a folder, and prints JSON.
//!
//! Usage: `hitlab-bench <folder> <least rounds> <least milliseconds>`

use std::error::Error;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use hitlab::{Body, DVec3, Mesh, Options, Ray, Shape, World};
use parry3d::math::Vector;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::RayCast;
use parry3d::shape::{TriMesh, Triangle};
use serde_json::{Value, json};

/// As in `bench/race.ts`, whose method this repeats.
const SLICES: usize = 16;

/// `ox, oy, oz, dx, dy, dz`.
type RayNumbers = [f64; 6];

/// Writes the distance along each ray, or infinity.
type Caster<'a> = Box<dyn Fn(&[RayNumbers], &mut [f64]) + 'a>;

fn read<T, const SIZE: usize>(path: &Path, decode: fn([u8; SIZE]) -> T) -> io::Result<Vec<T>> {
    Ok(fs::read(path)?.as_chunks().0.iter().copied().map(decode).collect())
}

fn hitlab_caster(world: &World) -> Caster<'_> {
    Box::new(|rays, answers| {
        let check = |ray: &RayNumbers| Ray::new(DVec3::from_slice(ray), DVec3::from_slice(&ray[3..])).unwrap();
        let checked: Vec<_> = rays.iter().map(check).collect();
        let keep = |index: usize, hit: Option<hitlab::BatchHit>| {
            answers[index] = hit.map_or(f64::INFINITY, |hit| hit.distance);
        };
        world.raycast_batch(&checked, &Options::default(), keep).unwrap();
    })
}

fn parry_caster<'a>(cast: impl Fn(&parry3d::query::Ray) -> Option<f32> + 'a) -> Caster<'a> {
    Box::new(move |rays, answers| {
        for (ray, answer) in rays.iter().zip(answers) {
            let [x, y, z, dx, dy, dz] = ray.map(|number| number as f32);
            let ray = parry3d::query::Ray::new(Vector::new(x, y, z), Vector::new(dx, dy, dz));
            *answer = cast(&ray).map_or(f64::INFINITY, f64::from);
        }
    })
}

/// parry's tree on its own, which allows either way of building it, and triangles with no indices to look up.
fn parry_tree_caster(triangles: &[Triangle], strategy: BvhBuildStrategy) -> Caster<'_> {
    let tree = Bvh::from_iter(strategy, triangles.iter().map(Triangle::local_aabb).enumerate());
    parry_caster(move |ray| {
        let test = |index: u32, limit| triangles[index as usize].cast_local_ray(ray, limit, true);
        tree.cast_ray(ray, f32::MAX, test).map(|(_, distance)| distance)
    })
}

/// The contenders take turns, and each slice of the rays counts at its best time.
fn race(contenders: &[(&str, Caster)], rays: &[RayNumbers], least_rounds: u32, least_time: Duration) -> Value {
    let slice_length = rays.len().div_ceil(SLICES);
    let blank = (vec![Duration::MAX; rays.len().div_ceil(slice_length)], vec![f64::NAN; rays.len()]);
    let mut results = vec![blank; contenders.len()];
    let began = Instant::now();
    let mut rounds = 0;
    while rounds < least_rounds || began.elapsed() < least_time {
        for ((_, cast), (best_times, answers)) in contenders.iter().zip(&mut results) {
            for ((rays, answers), best) in
                rays.chunks(slice_length).zip(answers.chunks_mut(slice_length)).zip(best_times)
            {
                let start = Instant::now();
                cast(rays, answers);
                *best = start.elapsed().min(*best);
            }
        }
        rounds += 1;
    }
    let report = contenders.iter().zip(results).map(|((name, _), (best_times, answers))| {
        let milliseconds = 1000.0 * best_times.iter().sum::<Duration>().as_secs_f64();
        json!({ "name": name, "millisecondsEach": milliseconds / rays.len() as f64, "answers": answers })
    });
    report.collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [folder, rounds, milliseconds] = &arguments[..] else {
        return Err("run this through `npm run bench -- --only native`".into());
    };
    let folder = Path::new(folder);
    let positions = read(&folder.join("positions"), f32::from_ne_bytes)?;
    let indices = read(&folder.join("indices"), u32::from_ne_bytes)?;
    let rays = read(&folder.join("rays"), f64::from_ne_bytes)?;

    let mut world = World::new();
    world.add(Body::new(Shape::Mesh(Arc::new(Mesh::new(&positions, Some(&indices))?))))?;
    let vertices = positions.as_chunks().0.iter().copied().map(Vector::from_array).collect();
    let mesh = TriMesh::new(vertices, indices.as_chunks().0.to_vec())?;
    let triangles: Vec<Triangle> = mesh.triangles().collect();

    let contenders = [
        ("hitlab", hitlab_caster(&world)),
        ("TriMesh", parry_caster(|ray| mesh.cast_local_ray(ray, f32::MAX, true))),
        ("binned Bvh", parry_tree_caster(&triangles, BvhBuildStrategy::Binned)),
        ("PLOC Bvh", parry_tree_caster(&triangles, BvhBuildStrategy::Ploc)),
    ];
    let least_time = Duration::from_millis(milliseconds.parse()?);
    println!("{}", race(&contenders, rays.as_chunks().0, rounds.parse()?, least_time));
    Ok(())
}
