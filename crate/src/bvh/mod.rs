//! Trees of boxes with four children a node, so that one SIMD test asks all four. They know nothing of shapes.
//!
//! The trees are f32 and only ever cull: a query may let too much through but never too little, and what it lets
//! through is decided in f64. So answers are those of testing everything, whatever shape the tree has.

mod axes;
mod binned;
pub mod bits;
mod bounds;
mod box_sweep;
mod build;
mod capsule_sweep;
mod constant;
mod dynamic;
mod item;
mod lanes;
mod limit;
mod node;
mod order;
mod overlap;
mod ranks;
mod ray_packet;
mod ray_query;
mod ray_stream;
mod ray_traversal;
mod sorted;
mod sphere_sweep;
mod storage;
mod sweep_query;
mod touches;
mod traverse;
mod tree;
mod tree_query;
mod validate;
mod waiting;
mod waves;

pub use bounds::{Bounds, Boxes};
pub use box_sweep::BoxSweepQuery;
pub use build::{Built, LeafSize, build};
pub use capsule_sweep::CapsuleSweep;
pub use constant::loaded;
pub(crate) use constant::splat;
pub use dynamic::DynamicTree;
pub use item::Item;
pub use lanes::{Vectors, lanes_of, lengths, nearest_on_rim, roots, rounded};
pub use limit::{Limit, stop_if};
pub use node::{Child, Node, Piece};
pub use overlap::each_leaf_in;
pub use ray_packet::{PACKET_SIZE, PacketQuery};
pub use ray_query::RayQuery;
pub use ray_stream::{Leaves, RayStream, STREAM_SIZE};
pub use sphere_sweep::SphereSweep;
pub use storage::Paged;
pub use sweep_query::SweepQuery;
pub use touches::Touches;
pub use traverse::traverse;
pub use tree::Tree;
pub use tree_query::{BoundQuery, BoxQuery, F32_ROUNDING, MAX_FINITE, MIN_LENGTH, PointQuery, TreeQuery};
pub use validate::validate;
pub use waves::{WAVE, traverse_in_waves};

/// No tree is deeper than this, so a traversal's stack has a fixed size.
const MAX_DEPTH: usize = 48;
