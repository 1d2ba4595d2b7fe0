//! Finds the triangles of a mesh that a query may need. The caller tests them, in f64.

use glam::{DVec3, Vec3A, Vec4};

use super::cull::{BoundingPlanes, Corners, RayCull};
use super::{Leaf, Mesh};
use crate::bvh::{BoundProbe, BoxProbe, Child, F32_ROUNDING, Probe, RayProbe, SweepProbe, Vectors};
use crate::bvh::{lanes_of, rounded, traverse};
use crate::geometry::ray_box;
use crate::math::{Aabb, Ray, Span, Triangle, max, min};
use crate::trace::{Lane, Observer, Silent, note, site};

/// A ray that starts this many times farther out than the mesh reaches is first moved up to it, in f64.
///
/// Too small, and more rays pay for the move. Too large, and the rounding of the start blurs the mesh's boxes.
const FAR_START: f32 = 16.0;

/// How many fences a sweep puts up for a leaf. With fewer, long thin triangles get through to the test in f64.
const CULL_ROUNDS: usize = 3;

/// A triangle, scaled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// Its number in the caller's order.
    pub number: u32,
    /// Where its surface keeps it, for fetching it again.
    pub place: u32,
    pub triangle: Triangle,
}

/// A mesh as a body holds it. Queries and parts are in scaled space, where distances are the world's.
///
/// Each search calls `visit` with the parts that may matter, and `visit` returns the distance that still does.
#[derive(Clone, Copy)]
pub struct ScaledMesh<'a> {
    pub mesh: &'a Mesh,
    pub scale: DVec3,
}

impl ScaledMesh<'_> {
    /// The parts that a ray may come within `margin` of, over the `range` of its distances.
    #[inline(always)]
    pub fn along_ray<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        margin: f64,
        observer: &mut O,
        mut visit: impl FnMut(&mut O, &Part) -> f64,
    ) {
        let Some(entry) = self.enter(ray, range, margin, observer) else { return };
        let (probe, ray_cull) = (entry.probe(), entry.ray_cull());

        let mut distance = range.exit;
        traverse(self.mesh.tree(), &probe, distance, observer, |observer, index| {
            // Rule out, four at once, the triangles that the ray clearly misses.
            let leaf = &self.mesh.leaves[index];
            let passed = ray_cull.cull(leaf) & leaf.used();
            if observer.is_watching() {
                observer.leaf(site!("leaf.edges"), Child::leaf(index).0, describe(leaf, passed));
            }
            for lane in lanes_of(passed) {
                distance = visit(observer, &self.part(index, lane));
                if distance < 0.0 {
                    break;
                }
            }
            distance
        });
    }

    /// The parts that a sphere moving along a ray may touch.
    #[inline]
    pub fn along_sweep<O: Observer>(
        &self,
        ray: &Ray,
        range: Span,
        radius: f64,
        observer: &mut O,
        visit: &mut dyn FnMut(&mut O, &Part) -> f64,
    ) {
        let Some(entry) = self.enter(ray, range, radius, observer) else { return };
        let (origin, scale) = (rounded(ray.at(entry.start)), rounded(self.scale));
        let probe = SweepProbe::new(entry.probe(), origin, rounded(ray.direction), radius as f32, scale);
        let (scale, size) = (Vectors::splat(scale), Vec4::splat(origin.abs().max_element() + radius as f32));
        let refine = |leaf: &Leaf, mut lanes: u32, mut so_far: Vec4, limit: Vec4| {
            // From where the sphere must already be, it cannot touch a triangle before it touches its fence. So move it
            // up to there, and look again. Close fences cost more, and are only put up where rough ones will not do.
            for round in 0..CULL_ROUNDS {
                let corners = Corners::new(leaf, scale, probe.origin + probe.direction * so_far, size + so_far);
                let BoundingPlanes { toward, gap } =
                    if round == 0 { corners.rough_planes() } else { corners.tight_planes() };
                let closing_speed = (toward.dot(probe.direction) + F32_ROUNDING).max(Vec4::splat(f32::MIN_POSITIVE));
                so_far += (gap - probe.radius).max(Vec4::ZERO) / closing_speed;
                lanes &= !so_far.cmpgt(limit).bitmask();
                if lanes == 0 {
                    break;
                }
            }
            (lanes, so_far)
        };
        self.search(&probe, range.exit, observer, refine, visit);
    }

    /// The parts that may overlap a box.
    #[inline(never)]
    pub fn in_box(&self, region: &Aabb, visit: &mut dyn FnMut(&mut Silent, &Part) -> f64) {
        self.search(
            &BoxProbe::new(&region.scaled(self.scale.recip())),
            0.0,
            &mut Silent,
            |_, lanes, scores, _| (lanes, scores),
            visit,
        );
    }

    /// The parts in boxes that `least_distance` puts within reach.
    pub fn by_bound(&self, least_distance: &dyn Fn(&Aabb) -> f64, visit: &mut dyn FnMut(&mut Silent, &Part) -> f64) {
        let probe = BoundProbe(&|bounds| least_distance(&bounds.scaled(self.scale)));
        self.search(&probe, f64::INFINITY, &mut Silent, |_, lanes, scores, _| (lanes, scores), visit);
    }

    /// The part that is kept at `place`.
    #[inline(always)]
    pub fn part_at(&self, place: u32) -> Part {
        self.part(place as usize / 4, place as usize % 4)
    }

    /// The triangle with this number, and the way down to it: the child word and box of each level, from the root.
    pub fn find(&self, number: u32) -> Option<(Part, Vec<(u32, Aabb)>)> {
        let lane_in = |leaf: &Leaf| leaf.numbers.iter().position(|own| *own == number && *own != Leaf::NO_TRIANGLE);
        let (index, lane) =
            self.mesh.leaves.iter().enumerate().find_map(|(index, leaf)| Some((index, lane_in(leaf)?)))?;

        // Parents come before their children, so one pass backward meets the whole way up.
        let (mut path, mut child) = (Vec::new(), Child::leaf(index));
        for (parent, node) in self.mesh.nodes.iter().enumerate().rev() {
            if let Some(lane) = node.children.iter().position(|own| *own == child) {
                path.insert(0, (child.0, node.boxes.lane(lane).to_aabb().scaled(self.scale)));
                child = Child::node(parent);
            }
        }
        Some((self.part(index, lane), path))
    }

    /// The ray as the tree will see it, unless it starts far away and misses the mesh's bounds.
    #[inline(always)]
    pub(super) fn enter(&self, ray: &Ray, range: Span, margin: f64, observer: &mut impl Observer) -> Option<Entry> {
        let unscale = rounded(self.scale).recip();
        let (mut start, mut origin) = (range.enter, rounded(ray.at(range.enter)) * unscale);
        if origin.abs().cmpgt(Vec3A::splat(FAR_START * self.mesh.reach)).any() {
            start = { *self }.distance_to_bounds(ray, range, margin, observer)?;
            origin = rounded(ray.at(start)) * unscale;
        }
        Some(Entry {
            origin,
            direction: rounded(ray.direction) * unscale,
            margin: unscale.abs() * margin as f32,
            start,
        })
    }

    #[inline(never)]
    fn distance_to_bounds(&self, ray: &Ray, range: Span, margin: f64, observer: &mut impl Observer) -> Option<f64> {
        // Skip ahead to the box around the whole mesh, so that f32 never has to hold a far-away start.
        let bounds = self.mesh.bounds.scaled(self.scale).grown(2.0 * margin);
        let centered = Ray { origin: ray.origin - bounds.center(), direction: ray.direction };
        let span = ray_box(&centered, bounds.half_extents(), &mut Silent).map(|crossing| crossing.span);
        let (enter, exit) = span.map_or((0.0, -1.0), |span| (max(span.enter, range.enter), min(span.exit, range.exit)));
        note!(observer, "mesh.bounds", enter <= exit, enter, exit, from = ray.at(enter), to = ray.at(exit));
        (enter <= exit).then_some(enter)
    }

    /// A walk in which the probe sifts each leaf's triangles too, by their own boxes. `refine` may drop more
    /// lanes, and raise their scores.
    #[inline(always)]
    fn search<O: Observer>(
        &self,
        probe: &impl Probe,
        mut distance: f64,
        observer: &mut O,
        refine: impl Fn(&Leaf, u32, Vec4, Vec4) -> (u32, Vec4),
        visit: &mut dyn FnMut(&mut O, &Part) -> f64,
    ) {
        let mut limit = probe.limit(distance);
        traverse(self.mesh.tree(), probe, distance, observer, |observer, index| {
            // Rule out, four at once, the triangles that are clearly out of reach.
            let leaf = &self.mesh.leaves[index];
            let boxes = leaf.boxes();
            let (mut passed, mut scores) = probe.test(&boxes, limit);
            if passed != 0 {
                (passed, scores) = refine(leaf, passed & leaf.used(), scores, Vec4::splat(limit));
            }
            if observer.is_watching() {
                observer.leaf(site!("leaf.boxes"), Child::leaf(index).0, describe(leaf, passed));
            }

            // Test the rest, the likeliest first, since each hit may rule out the others.
            while let Some(lane) = likeliest(passed, scores) {
                distance = visit(observer, &self.part(index, lane));
                limit = probe.limit(distance);
                passed &= !(1 << lane | scores.cmpgt(Vec4::splat(limit)).bitmask());
            }
            distance
        });
    }

    #[inline(always)]
    pub(super) fn part(&self, index: usize, lane: usize) -> Part {
        let leaf = &self.mesh.leaves[index];
        let triangle = leaf.triangle(lane).map(|corner| corner * self.scale);
        Part { number: leaf.numbers[lane], place: (4 * index + lane) as u32, triangle }
    }
}

/// Of some lanes, the one with the lowest score.
#[inline(always)]
pub(super) fn likeliest(lanes: u32, scores: Vec4) -> Option<usize> {
    lanes_of(lanes).reduce(|a, b| if scores.as_ref()[b] < scores.as_ref()[a] { b } else { a })
}

/// A ray in the mesh's own space, in f32.
pub(super) struct Entry {
    /// The ray's point at the distance `start`.
    origin: Vec3A,
    direction: Vec3A,
    margin: Vec3A,
    start: f64,
}

impl Entry {
    #[inline(always)]
    pub fn probe(&self) -> RayProbe {
        RayProbe::new(self.origin, self.direction, self.margin, self.start)
    }

    #[inline(always)]
    pub fn ray_cull(&self) -> RayCull {
        RayCull::new(self.origin, self.direction, self.margin)
    }
}

#[inline(never)]
fn describe(leaf: &Leaf, passed: u32) -> [Option<Lane>; 4] {
    let mut lanes = [None; 4];
    for lane in lanes_of(leaf.used()) {
        let bounds = leaf.triangle(lane).bounds();
        lanes[lane] = Some(Lane { bounds, content: leaf.numbers[lane], passed: passed >> lane & 1 != 0 });
    }
    lanes
}
