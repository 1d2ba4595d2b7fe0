//! Takes a case from a native program to the playground.

mod bodies;
mod hulls;
mod queries;
mod shapes;
mod values;
mod writer;

use crate::error::Result;
use crate::world::World;
pub use queries::Query;
use writer::SceneWriter;

/// A world and some named queries as scene text, with the meshes inside. Saved as a `.hitlab` file and opened in the
/// playground, it gives the same answers, apart from rounding in the last digits of rotations and directions.
///
/// Bodies keep their names, and a name that repeats gets a suffix. A filter's predicate is asked about every body, and
/// is written as `exclude`. A lasso, and a cast of a quad, a triangle or a sheared hull, are written with a hull.
/// Scene text has no flat solids, so a size of 0 is written as 1e-7 of the shape's largest.
///
/// A query that the world would refuse is refused with the same error. So are names of queries that are empty or
/// repeat, and what scene text cannot say: a lasso that is not convex, and the distance from a body to itself.
///
/// ```
/// use hitlab::inspect::{Query, scene_text};
/// use hitlab::{Body, DVec3, Options, Ray, Shape, World};
///
/// let mut world = World::new();
/// world.add(Body::new(Shape::Sphere { radius: 1.0 }).at(DVec3::new(0.0, 2.0, 5.0)).named("ball"))?;
///
/// let look = Query::Raycast { ray: Ray::new(DVec3::ZERO, DVec3::Z)?, options: Options::default() };
/// let text = scene_text(&world, &[("look", look)])?;
/// assert_eq!(text, "hitlab 1\nsphere ball radius 1 at (0, 2, 5)\nray look from (0, 0, 0) direction (0, 0, 1)\n");
/// # Ok::<(), hitlab::Error>(())
/// ```
pub fn scene_text(world: &World, queries: &[(&str, Query)]) -> Result<String> {
    let mut writer = SceneWriter::new(world, queries.iter().map(|(name, _)| *name))?;
    for (name, query) in queries {
        query.check(world)?;
        query.write(name, world, &mut writer)?;
    }
    Ok(writer.finish())
}
