//! The simple tests that tutorials print, faults and all, for lessons to set beside the real ones.
//!
//! Each says what goes wrong with it, and none checks its input. Do not build a game on them. [`ScalarMesh`] is the
//! exception: its answers are right, and it is only slow.

mod box_box;
mod gjk_distance;
mod marble;
mod ray_cube;
mod ray_sphere;
mod ray_triangle;
mod scalar_mesh;
mod sphere_plane;
mod step_and_push;
mod step_ball;

pub use box_box::box_box;
pub use gjk_distance::{GjkRound, GjkRun, PaddedPoints, gjk_distance};
pub use marble::step_marble;
pub use ray_cube::{ray_cube, sphere_for_cube};
pub use ray_sphere::{ray_sphere, ray_sphere_integer, ray_sphere_or_zero};
pub use ray_triangle::{ray_triangle, ray_triangles};
pub use scalar_mesh::ScalarMesh;
pub use sphere_plane::{BoundedPlane, PlaneTouch, sphere_bounded_plane};
pub use step_and_push::{step_and_push_ball, step_and_push_box};
pub use step_ball::{Wall, step_ball};
