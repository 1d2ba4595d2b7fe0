//! The inside of a mesh, judged one connected shell at a time.
//!
//! A point is in a shell when the shell winds round it (Jacobson, Kavan and Sorkine-Hornung 2013). Real meshes
//! repeat and flip triangles, so each triangle first gets a weight that makes its shell wind cleanly.

mod cavities;
mod faces;
mod patches;
mod weights;

use glam::DVec3;

use super::{Mesh, ScaledMesh};
use crate::bvh::Limit;
use crate::error::Result;
use crate::geometry::{ShearedRay, point_triangle};
use crate::math::{Aabb, Ray, Span, Triangle, sort_by_key};
use crate::shape::parts::PartsShape;
use crate::trace::Silent;

/// The direction in which crossings are counted. It is slanted so that it does not run along a seam.
const SLANT: DVec3 = DVec3::new(0.318_309_7, 0.414_213_1, 1.0);

/// The closed shells of a mesh.
#[derive(Clone, Debug)]
pub(crate) struct Shells {
    shells: Vec<Shell>,
    /// By triangle number.
    members: Vec<Member>,
    /// Whether there is a shell, and every triangle with any area is part of one.
    pub is_closed: bool,
}

#[derive(Clone, Copy, Debug)]
struct Shell {
    /// Its triangles cannot all be turned one way, so a point is inside when a ray crosses an odd number of them.
    by_parity: bool,
    /// Negative when it is inside out.
    volume: f64,
    bounds: Aabb,
    face_count: usize,
    is_cavity: bool,
}

/// A triangle's part in a shell.
#[derive(Clone, Copy, Debug)]
struct Member {
    shell: u32,
    /// How many times a crossing of it counts: negative if it is flipped.
    weight: i32,
}

impl Member {
    /// For a triangle of an open surface, or a copy of an earlier triangle.
    const NONE: Self = Self { shell: u32::MAX, weight: 0 };
}

impl Shells {
    pub fn of(mesh: &Mesh) -> Result<Self> {
        let mut shells = weights::weigh(mesh.triangle_count, &patches::Patches::of(faces::distinct_faces(mesh)?)?)?;
        shells.measure(mesh);
        if shells.shells.iter().any(|shell| shell.volume < 0.0) && shells.shells.iter().any(|shell| shell.volume > 0.0)
        {
            shells.find_cavities(mesh)?;
        }
        Ok(shells)
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.shells[..]) + size_of_val(&self.members[..])
    }

    /// Whether a triangle is part of a closed shell.
    fn includes(&self, number: u32) -> bool {
        self.members[number as usize].shell != Member::NONE.shell
    }

    /// Whether a point is in more solids than cavities, given the `crossings` of a ray from it.
    fn enclose(&self, crossings: &[Crossing]) -> bool {
        self.around(crossings).into_iter().map(|shell| if self.shells[shell].is_cavity { -1 } else { 1 }).sum::<i32>()
            > 0
    }

    /// The shells that wind round the start of a ray.
    fn around(&self, crossings: &[Crossing]) -> Vec<usize> {
        let mut weighted: Vec<(usize, i32)> = Vec::new();
        for crossing in crossings.iter().filter(|crossing| self.includes(crossing.triangle)) {
            let Member { shell, weight } = self.members[crossing.triangle as usize];
            weighted.push((shell as usize, weight * crossing.sign));
        }
        sort_by_key(&mut weighted, |(shell, _)| (0.0, *shell as u64));
        let winds = |of_one: &&[(usize, i32)]| {
            let winding: i32 = of_one.iter().map(|(_, count)| count).sum();
            if self.shells[of_one[0].0].by_parity { winding % 2 != 0 } else { winding != 0 }
        };
        weighted.chunk_by(|a, b| a.0 == b.0).filter(winds).map(|of_one| of_one[0].0).collect()
    }

    /// Each triangle that counts, with its shell and its weight.
    fn weighted_triangles<'a>(&'a self, mesh: &'a Mesh) -> impl Iterator<Item = (usize, f64, Triangle)> + 'a {
        mesh.triangles().filter_map(|(number, triangle)| {
            let Member { shell, weight } = self.members[number as usize];
            (weight != 0).then_some((shell as usize, f64::from(weight), triangle))
        })
    }

    fn measure(&mut self, mesh: &Mesh) {
        let center = mesh.bounds.center();
        let mut shells = std::mem::take(&mut self.shells);
        for (shell, weight, triangle) in self.weighted_triangles(mesh) {
            let shell = &mut shells[shell];
            shell.volume += weight * (triangle.a - center).dot(triangle.area_vector()) / 6.0;
            shell.bounds = shell.bounds.union(&triangle.bounds());
            shell.face_count += 1;
        }
        self.shells = shells;
    }
}

impl Shell {
    fn new(by_parity: bool) -> Self {
        let bounds = Aabb { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        Self { by_parity, volume: 0.0, bounds, face_count: 0, is_cavity: false }
    }
}

/// A triangle that a ray passes through.
#[derive(Clone, Copy)]
struct Crossing {
    triangle: u32,
    /// 1 into its front, and −1 into its back.
    sign: i32,
}

/// Which way from a point crossings are counted.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Ahead,
    Behind,
}

impl ScaledMesh<'_> {
    /// Whether a point is in one of the mesh's closed shells, or within `tolerance` of its boundary.
    pub(crate) fn encloses(&self, point: DVec3, tolerance: f64) -> Result<bool> {
        let reach = tolerance + 2.0 * f64::from(f32::EPSILON) * self.mesh.bounds.scaled(self.scale).magnitude();
        let mut touched = Vec::new();
        self.near_point(point, reach, false, &mut |part| {
            let nearest = point_triangle(point, &part.triangle).nearest;
            if nearest.distance <= tolerance + part.triangle.rounding_along(nearest.normal) {
                touched.push(part.number);
            }
            Limit::at(reach)
        });

        // Finding the shells takes a sort of all the edges, which a point over a terrain should not wait for.
        let ahead = self.crossings_from(point, tolerance, Side::Ahead);
        let is_in_the_open = || ahead.is_empty() || self.crossings_from(point, tolerance, Side::Behind).is_empty();
        if touched.is_empty() && self.mesh.shells.get().is_none() && is_in_the_open() {
            return Ok(false);
        }
        let shells = self.mesh.shells()?;
        Ok(touched.into_iter().any(|number| shells.includes(number)) || shells.enclose(&ahead))
    }

    /// The triangles that a ray from `point` passes through. A ray through an edge or a corner crosses only once.
    fn crossings_from(&self, point: DVec3, margin: f64, side: Side) -> Vec<Crossing> {
        let ray = Ray::unchecked(point, if side == Side::Ahead { SLANT } else { -SLANT });
        let view = ShearedRay::new(&ray, 0.0);
        let mut crossings = Vec::new();
        self.along_ray(&ray, Span { enter: 0.0, ..Span::ALL }, margin, &mut Silent, |_, part| {
            let (sign, distance) = view.count_crossing(&part.triangle);
            if sign != 0 && distance > 0.0 {
                crossings.push(Crossing { triangle: part.number, sign });
            }
            Limit::NONE
        });
        crossings
    }
}

/// Sorts hashes, each with the index of what it came from.
#[inline(never)]
fn sort_hashes(hashes: &mut [(u64, u32)]) {
    hashes.sort_unstable();
}
