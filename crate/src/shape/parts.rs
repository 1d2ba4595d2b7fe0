//! The shapes that are made of triangles, in their own frames.

use glam::{DVec2, DVec3};

use crate::geometry::{Nearest, point_triangle};
use crate::math::{Aabb, Triangle};
use crate::shape::{Mesh, Part, ScaledMesh, is_mirror};
use crate::trace::Silent;

// A tag as wide as a solid's numbers, which share its place in a `Form`: a load across two stores must wait for both.
#[derive(Clone, Copy)]
#[repr(u64)]
pub(crate) enum Facets<'a> {
    One(&'a Triangle),
    Quad(&'a DVec2),
    Mesh(&'a Mesh),
}

#[derive(Clone, Copy)]
pub(crate) struct Surface<'a> {
    pub parts: Facets<'a>,
    pub scale: DVec3,
}

impl<'a> Surface<'a> {
    #[inline]
    pub fn mesh(&self) -> Option<ScaledMesh<'a>> {
        let Facets::Mesh(mesh) = self.parts else { return None };
        Some(ScaledMesh { mesh, scale: self.scale })
    }

    /// The parts of a surface that has too few to need a tree.
    fn loose_facets(&self) -> impl Iterator<Item = Part> {
        let count = match self.parts {
            Facets::One(_) => 1,
            Facets::Quad(_) => 2,
            Facets::Mesh(_) => 0,
        };
        (0..count).map(|place| self.part_at(place))
    }

    /// The part that is kept at `place`.
    #[inline(never)]
    pub fn part_at(&self, place: u32) -> Part {
        let triangle = match self.parts {
            Facets::One(triangle) => *triangle,
            Facets::Quad(half_extents) => {
                // One half is the other, turned about y.
                let half = half_extents * if place == 0 { 1.0 } else { -1.0 };
                let corner = |x: f64, z: f64| DVec3::new(x * half.x, 0.0, z * half.y);
                Triangle { a: corner(-1.0, 1.0), b: corner(1.0, 1.0), c: corner(-1.0, -1.0) }
            }
            Facets::Mesh(mesh) => return ScaledMesh { mesh, scale: self.scale }.part_at(place),
        };
        Part { number: place, place, triangle: triangle.map(|corner| corner * self.scale) }
    }

    /// The part with this number.
    pub fn part(&self, number: u32) -> Option<Part> {
        match self.mesh() {
            Some(mesh) => mesh.find(number).map(|(part, _)| part),
            None => self.loose_facets().find(|part| part.number == number),
        }
    }

    pub fn bounds(&self) -> Aabb {
        let unscaled = match self.parts {
            Facets::One(triangle) => triangle.bounds(),
            Facets::Quad(half_extents) => Aabb::around(DVec3::ZERO, DVec3::new(half_extents.x, 0.0, half_extents.y)),
            Facets::Mesh(mesh) => mesh.bounds(),
        };
        unscaled.scaled(self.scale)
    }

    /// A vector out of the front of one of the parts. Mirroring keeps the outside outside.
    #[inline]
    pub fn front_of(&self, triangle: &Triangle) -> DVec3 {
        if is_mirror(self.scale) { -triangle.area_vector() } else { triangle.area_vector() }
    }

    /// Whether `point` is in front of a part's plane, or in it.
    pub fn faces(&self, triangle: &Triangle, point: DVec3, tolerance: f64) -> bool {
        let front = self.front_of(triangle);
        let height = (point - triangle.a).dot(front);
        height >= 0.0 || height >= -tolerance * front.length()
    }

    /// The nearest point within `distance` of `point`, among any parts that `counts`. Ties go to the lowest number.
    pub fn nearest(
        &self,
        point: DVec3,
        mut distance: f64,
        counts: Option<&dyn Fn(&Part) -> bool>,
    ) -> Option<(Part, Nearest)> {
        let (reach, mut best) = (distance, None);
        let mut visit = |part: &Part| {
            let found = point_triangle(point, &part.triangle).nearest;
            let wins_tie = || best.is_none_or(|(number, _, _)| part.number < number);
            if (found.distance < distance || found.distance == distance && wins_tie())
                && counts.is_none_or(|counts| counts(part))
            {
                (distance, best) = (found.distance, Some((part.number, part.place, found)));
            }
            distance
        };
        match self.mesh() {
            Some(mesh) => mesh.near_point(point, reach, counts.is_none(), &mut visit),
            None => self.visit_loose_facets(&mut Silent, &mut |_, part| visit(part)),
        }
        best.map(|(_, place, nearest)| (self.part_at(place), nearest))
    }

    /// Calls `visit` with each of the loose parts, as a mesh's search would.
    #[inline(never)]
    pub fn visit_loose_facets<O>(&self, observer: &mut O, visit: &mut dyn FnMut(&mut O, &Part) -> f64) {
        for part in self.loose_facets() {
            visit(observer, &part);
        }
    }
}
