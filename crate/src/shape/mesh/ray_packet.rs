//! Finds the triangles that may be the nearest on each ray of a packet: four neighbouring rays from one point.

use glam::{Vec3A, Vec4};

use super::cull::ray_error_bound;
use super::{Leaf, ScaledMesh};
use crate::bvh::{
    F32_ROUNDING, Leaves, Limit, PACKET_SIZE, PacketQuery, RayStream, STREAM_SIZE, Vectors, rounded, splat,
};
use crate::error::Result;
use crate::math::Ray;
use crate::shape::tree_space::TreeSpace;

/// A packet that is wider than this many leaves, where it meets the mesh, is slower than its rays are one by one.
const MAX_WIDTH_IN_LEAVES: f32 = 5.0;

/// Nor may it be wider than this, in radians. A few huge triangles can make the leaves seem far larger than they are.
const MAX_ANGLE: f32 = 0.05;

/// How far a ray from the middle of a mesh is taken to go, as a fraction of the mesh's size.
const INSIDE_DISTANCE: f32 = 1.0 / 8.0;

/// Rays that have been found to be a packet, in the space of a mesh's tree.
pub struct Packet {
    origin: Vec3A,
    directions: [Vec3A; PACKET_SIZE],
    margin: Vec3A,
}

/// Tells which rays to send through a mesh as packets. It goes by a rough guess, which changes no answer.
pub struct PacketFinder<'a> {
    space: TreeSpace<'a>,
    unscale: Vec3A,
    center: Vec3A,
    inside_distance: f32,
    max_width: f32,
}

impl PacketFinder<'_> {
    /// The rays as a packet, if they are one and it is narrow enough to pay.
    /// `margin` is how near each must come to count.
    #[inline(always)]
    pub fn packet_of(&self, [a, b, c, d]: [&Ray; PACKET_SIZE], margin: f64) -> Option<Packet> {
        if a.origin != b.origin || a.origin != c.origin || a.origin != d.origin {
            return None;
        }
        let origin = rounded(a.origin) * self.unscale;
        let direction = |ray: &Ray| rounded(ray.direction) * self.unscale;
        let directions = [direction(a), direction(b), direction(c), direction(d)];
        // Rays from far away are moved up to the mesh, and then no longer start together.
        let suits =
            PacketQuery::can_hold(directions) && !self.space.is_far(origin) && self.is_narrow(origin, directions);
        suits.then(|| Packet { origin, directions, margin: self.unscale.abs() * margin as f32 })
    }

    #[inline(always)]
    fn is_narrow(&self, origin: Vec3A, [a, b, c, d]: [Vec3A; PACKET_SIZE]) -> bool {
        let angle = (a.max(b).max(c.max(d)) - a.min(b).min(c.min(d))).max_element() / a.abs().max_element();
        let distance = (origin - self.center).abs().max_element() + self.inside_distance;
        angle <= MAX_ANGLE && angle * distance <= self.max_width
    }
}

impl ScaledMesh<'_> {
    pub fn packet_finder(&self) -> PacketFinder<'_> {
        let size = 2.0 * rounded(self.mesh.bounds.half_extents()).max_element();
        let leaf_width = size / (self.mesh.leaves.len() as f32).sqrt();
        PacketFinder {
            space: self.space(),
            unscale: rounded(self.scale).recip(),
            center: rounded(self.mesh.bounds.center()),
            inside_distance: size * INSIDE_DISTANCE,
            max_width: MAX_WIDTH_IN_LEAVES * leaf_width,
        }
    }
}

/// The most packets that search a mesh together.
const MAX_PACKETS: usize = STREAM_SIZE / PACKET_SIZE;

/// Storage for packets that search a mesh together. Packet number `n` has the rays whose slots begin at `n *
/// PACKET_SIZE`.
pub struct MeshPacketStream {
    stream: RayStream<PacketQuery>,
    culls: [PacketCull; MAX_PACKETS],
    /// The distance that still matters to each ray.
    distances: [[f64; PACKET_SIZE]; MAX_PACKETS],
}

impl MeshPacketStream {
    pub fn new() -> Result<Self> {
        let stream = RayStream::new(MAX_PACKETS)?;
        Ok(Self { stream, culls: [PacketCull::IDLE; MAX_PACKETS], distances: [[0.0; PACKET_SIZE]; MAX_PACKETS] })
    }

    /// Adds a packet to the next search.
    #[inline(always)]
    pub fn push(&mut self, number: usize, packet: &Packet, distances: [f64; PACKET_SIZE]) {
        self.stream.push(
            number,
            #[inline(always)]
            || PacketQuery::new(packet.origin, packet.directions, packet.margin),
            farthest(&distances),
        );
        self.culls[number] = PacketCull::new(packet);
        self.distances[number] = distances;
    }

    /// Calls `visit` with a slot and each place that its ray may come near. It returns that ray's new limit.
    #[inline(always)]
    pub fn along_packets(&mut self, mesh: &ScaledMesh, visit: impl FnMut(usize, u32) -> Limit) {
        let Self { stream, culls, distances } = self;
        stream.traverse(mesh.mesh.tree(), &mut PacketLeaves { leaves: &mesh.mesh.leaves, culls, distances, visit });
    }
}

struct PacketLeaves<'a, Visit> {
    leaves: &'a [Leaf],
    culls: &'a [PacketCull; MAX_PACKETS],
    distances: &'a mut [[f64; PACKET_SIZE]; MAX_PACKETS],
    visit: Visit,
}

impl<Visit: FnMut(usize, u32) -> Limit> Leaves for PacketLeaves<'_, Visit> {
    #[inline(always)]
    fn cull(&self, packet: usize, leaf: usize) -> u32 {
        self.culls[packet].cull(&self.leaves[leaf])
    }

    #[inline(always)]
    fn visit(&mut self, packet: usize, leaf: usize, mut pairs: u32) -> Limit {
        let distances = &mut self.distances[packet];
        while pairs != 0 {
            let pair = pairs.trailing_zeros() as usize;
            let ray = pair / 4 % PACKET_SIZE;
            distances[ray] = (self.visit)(packet * PACKET_SIZE + ray, (4 * leaf + pair % 4) as u32).distance();
            pairs &= pairs - 1;
        }
        Limit::at(farthest(distances))
    }
}

/// No distance is negative, so they sort as their bits do. As floats, the optimiser would read them two at a time, and
/// a wide read must wait for the narrow write before it.
#[inline(always)]
fn farthest([a, b, c, d]: &[f64; PACKET_SIZE]) -> f64 {
    let bits = |distance: &f64| distance.to_bits() as i64;
    f64::from_bits(bits(a).max(bits(b)).max(bits(c).max(bits(d))) as u64)
}

/// Tests four rays against four triangles, in f32, and only rules out what is clearly missed.
///
/// Each edge and the origin make a plane, and a ray is in a triangle if it is on the same side of all three. The planes
/// are the same for every ray of the packet, which leaves each ray three dot products.
struct PacketCull {
    origin: Vectors,
    /// The sizes of each one's components add up to 1.
    directions: [Vectors; PACKET_SIZE],
    /// How far the origin may be off, on any axis.
    origin_error: Vec4,
}

impl PacketCull {
    const IDLE: Self = {
        let zero = Vectors([Vec4::ZERO; 3]);
        Self { origin: zero, directions: [zero; PACKET_SIZE], origin_error: Vec4::ZERO }
    };

    #[inline(always)]
    fn new(packet: &Packet) -> Self {
        let [a, b, c, d] = packet.directions;
        let rescaled = |direction: Vec3A| Vectors::splat(direction / direction.abs().element_sum());
        Self {
            origin: Vectors::splat(packet.origin),
            directions: [rescaled(a), rescaled(b), rescaled(c), rescaled(d)],
            origin_error: Vec4::splat(ray_error_bound(packet.origin, packet.margin)),
        }
    }

    /// Four bits for each ray, one for each triangle that its line may pass through.
    #[inline(never)]
    fn cull(&self, leaf: &Leaf) -> u32 {
        // Crossing a corner with an edge loses far less than crossing two corners, which are nearly parallel.
        let [a, b, c] = leaf.corners();
        let to_a = a - self.origin;
        let ab = b - a;
        let ca = a - c;
        let planes = [to_a.cross(ab), (b - self.origin).cross(c - b), to_a.cross(ca)];

        // A component of a plane is the difference of two products, each of a corner and an edge, and a side is a mean
        // of those components. So it is off by at most twice the longest edge times the error of a corner. All the
        // rounding comes to less than `F32_ROUNDING` of the corner.
        let longest = ab.abs().largest() + ca.abs().largest();
        let corner_error = (to_a.abs().largest() + longest) * splat!(Vec4, 2.0 * F32_ROUNDING) + self.origin_error;
        let side_error = (longest + longest) * corner_error + splat!(Vec4, f32::MIN_POSITIVE);

        let mut misses = 0;
        for direction in self.directions.iter().rev() {
            let sides = direction.along(&planes);
            let is_on_both_sides = sides.smallest().cmplt(-side_error) & sides.largest().cmpgt(side_error);
            misses = misses << 4 | is_on_both_sides.bitmask();
        }
        !misses & (leaf.used() * 0x1111)
    }
}
