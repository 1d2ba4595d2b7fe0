//! The tolerances that several tests or queries share. All are relative, so a scene behaves the same in any unit.
//!
//! One that belongs to a single test or query, such as the skin of a slide, is a named constant beside its code.

/// A query that starts this near a boundary only touches it. A fraction of the largest coordinate or size in play.
///
/// Too small, and a query from an earlier hit's point starts inside. Too large, and real overlaps go unreported.
pub const TOUCH: f64 = 1e-12;

/// A path that meets a face at less than this angle, in radians, runs along it.
///
/// Too small, and a slide along a rotated floor hits it. Too large, and a long shallow ray misses it.
pub const PARALLEL: f64 = 1e-12;

/// What a few steps of f64 arithmetic can lose, as a fraction of the largest number in them.
///
/// Too small, and a ray aimed at a lone triangle's edge can miss. Too large, and tiny triangles blur together.
pub const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// A triangle whose width is under this fraction of its length counts as a line, to sweeps and contacts.
///
/// Too small, and its normal is noise. Too large, and a thin face is felt as two edges.
pub const SLIVER: f64 = 1e-10;

/// The largest coordinate or size. The trees square distances in f32, and these squares still fit.
pub const MAX_COORDINATE: f64 = 1e18;

/// A scale whose axes differ by less than this fraction is even.
///
/// Too small, and the f32 noise of a scale taken from a matrix is refused. Too large, and a stretched sphere is let in.
pub const EVEN_SCALE: f64 = 1e-6;

/// GJK and EPA stop when their bounds are this near, as a fraction of the size of the pair.
///
/// Too small, and they chase rounding until their steps run out. Too large, and normals on curves are rough: they are
/// only as good as the square root of this.
pub const CONVERGED: f64 = 4.0 * ROUNDING;

/// What a depth from EPA can be off by, as a fraction of the smaller shape. A cast that starts no deeper only touches.
///
/// Too small, and a cast from where the last one stopped starts inside. Too large, and real overlaps go unreported.
pub const ITERATED: f64 = 1e-9;

/// A point this near to a face of a hull is in it, as a fraction of the hull's size.
///
/// Too small, and a flat side is cut into faces whose normals are noise. Too large, and points are left outside.
pub const COPLANAR: f64 = 1e-13;

/// A shape cast whose normal is within this angle of a triangle's plane, in radians, meets neither front nor back.
///
/// Too small, and rounding picks the side. Too large, and a glancing touch from behind counts as one from the front.
pub const SIDE_ON: f64 = 1e-9;

/// A corner with less weight than this has no part in a point of a triangle, so the point is on an edge.
///
/// Too small, and a nearest point on an edge is said to be on the face. Too large, and the other way round.
pub const FEATURE: f64 = 1e-9;

/// A matrix whose shear is less than this has none.
///
/// Too small, and a box is refused for the noise in an f32 matrix. Too large, and a real shear is dropped.
pub const MATRIX_NOISE: f64 = 1e-6;

/// The largest shear. Beyond it a body is all but flat, and a query taken back through the shear is mostly rounding.
pub const MAX_SHEAR: f64 = 1e6;

/// Two segments that meet at less than this angle, in radians, lie along one line.
///
/// Too small, and the direction square to both is noise. Too large, and the way out is not quite square to one of them.
pub const ALIGNED: f64 = 1e-8;

/// The way from the middle of a segment to a point is square to the segment. If it is off by more than this angle, in
/// radians, the point is on the segment and that way is only rounding.
///
/// Too small, and a good normal is thrown away. Too large, and a capsule is pushed along its own length.
pub const OFF_SQUARE: f64 = 1e-6;

/// Two answers that differ by less than this fraction of the tolerance tie, and a fixed order picks between them.
///
/// Too small, and rounding picks the normal or the triangle. Too large, and the one that is picked is measurably worse.
pub(crate) const TIE: f64 = 0.25;

/// How many tolerances apart two tests of the same gap can come out. A margin that must cover both is this wide.
///
/// Too small, and one test finds an overlap where another has just found room. Too large, and real overlaps are missed.
pub(crate) const MARGIN: f64 = 4.0;

/// An iteration settles to this fraction of the tolerance that its answer is then held to.
pub(crate) const FINER: f64 = 0.1;

/// Unit vectors that differ by less than this, in radians, are the same.
///
/// Too small, and rounding makes two of one normal. Too large, and a seam can tilt a normal that far.
pub(crate) const SAME_DIRECTION: f64 = 1e-6;

/// Two normals whose dot product is above this, within about 8°, may be those of one face that rounding has tilted.
pub(crate) const SAME_FACE: f64 = 0.99;

/// Two normals whose dot product is above this, within about 18°, suggest much the same way out, so one is enough.
pub(crate) const SIMILAR_WAY_OUT: f64 = 0.95;

/// A later way out replaces an earlier one only if it costs less than this fraction of it, so ties go to the earlier.
pub(crate) const CLEARLY_SHORTER: f64 = 0.999;

/// The gap, in tolerances, at which two meshes are surely apart. Triangles that only touch count as crossing.
pub(crate) const MESH_CLEARANCE: f64 = 16.0;
