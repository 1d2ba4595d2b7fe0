//! Draws a scene in the terminal with one ray a character, and then asks why another ray missed.
//!
//! Run it with `cargo run --example pick`.

use std::sync::Arc;

use hitlab::{Body, Cast, DVec3, Focus, Hit, Mesh, Options, Ray, Result, Shape, Want, World};

const COLUMNS: u32 = 72;
const ROWS: u32 = 20;
const SHADES: &[u8] = b".:-=+*#%@";

fn pyramid() -> Result<Mesh> {
    let corners = [[0.0, 2.0, 0.0], [0.0, 0.0, 1.4], [1.4, 0.0, 0.0], [0.0, 0.0, -1.4], [-1.4, 0.0, 0.0]];
    Mesh::new(corners.as_flattened(), Some(&[0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1]))
}

fn shade(hit: Hit) -> char {
    let light = hit.normal.dot(DVec3::new(-1.0, 2.0, 1.5).normalize()).max(0.0);
    char::from(SHADES[(light * (SHADES.len() - 1) as f64).round() as usize])
}

fn main() -> Result<()> {
    let mut world = World::new();
    world.add(Body::new(Shape::Sphere { radius: 1.0 }).at(DVec3::new(-1.5, 1.0, 0.0)))?;
    world.add(Body::new(Shape::Mesh(Arc::new(pyramid()?))).at(DVec3::new(1.5, 0.0, 0.0)))?;
    let eye = DVec3::new(0.0, 1.0, 8.0);
    let options = Options::default();

    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let across = f64::from(column) / f64::from(COLUMNS);
            let down = f64::from(row) / f64::from(ROWS);
            let ray = Ray::new(eye, DVec3::new(6.0 * across - 3.0, 2.5 - 3.2 * down, 0.0) - eye)?;
            print!("{}", world.raycast(&ray, &options)?.map_or(' ', shade));
        }
        println!();
    }

    let too_high = Cast::new(Ray::new(DVec3::new(-5.0, 2.25, 0.0), DVec3::X)?, 0.0, &options)?;
    for verdict in world.explain(&too_high, Want::Nearest, &Focus::default())?.verdicts {
        println!("{:?}: {:?}, margin {:?}", verdict.body, verdict.outcome, verdict.margin);
    }
    Ok(())
}
