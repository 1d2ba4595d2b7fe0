//! Seeded random scenes, a few meshes, and the same bodies as parry3d sees them.

use std::cell::Cell;
use std::f64::consts::TAU;
use std::sync::Arc;

use hitlab::{Body, BodyId, DQuat, DVec2, DVec3, HeightField, Hull, Mesh, Ray, Shape, Triangle, World};
use parry3d_f64::math::{Pose, Rotation, Vector};
use parry3d_f64::shape::SharedShape;

/// Runs `body` for `count` seeds, or for more with `HITLAB_FUZZ_ROUNDS`. A failure prints its seed.
pub fn for_seeds(count: u64, body: impl Fn(&mut Random)) {
    let rounds = std::env::var("HITLAB_FUZZ_ROUNDS").ok().and_then(|rounds| rounds.parse().ok());
    for seed in 0..rounds.unwrap_or(0).max(count) {
        body(&mut Random::new(seed));
    }
}

/// Counts the random cases that get as far as a test's checks, so that a test cannot pass by skipping them all.
#[derive(Default)]
pub struct Tally(Cell<usize>);

impl Tally {
    pub fn add(&self, count: usize) {
        self.0.set(self.0.get() + count);
    }

    #[track_caller]
    pub fn assert_over(&self, count: usize) {
        assert!(self.0.get() > count, "only {} cases were checked", self.0.get());
    }
}

/// Marsaglia's xorshift32. It draws the same numbers as `bench/inputs/random.ts`, which `same_bits` relies on.
pub struct Random {
    seed: u64,
    state: u32,
}

impl Drop for Random {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}", self.seed);
        }
    }
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { seed, state: (seed as u32).wrapping_mul(0x9e37_79b1) | 1 }
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 17;
        self.state ^= self.state << 5;
        low + f64::from(self.state) / 4_294_967_296.0 * (high - low)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f64) as usize
    }

    pub fn vector(&mut self, low: f64, high: f64) -> DVec3 {
        DVec3::new(self.between(low, high), self.between(low, high), self.between(low, high))
    }

    pub fn point(&mut self, reach: f64) -> DVec3 {
        self.vector(-reach, reach)
    }

    pub fn rotation(&mut self) -> DQuat {
        let axis = self.point(1.0);
        DQuat::from_xyzw(axis.x, axis.y, axis.z, self.between(-1.0, 1.0)).normalize()
    }

    /// A ray from within `from` of the origin toward a point within `to` of it.
    pub fn ray(&mut self, from: f64, to: f64) -> Ray {
        let origin = self.point(from);
        ray(origin, self.point(to) - origin)
    }

    /// A body of one of the [`KINDS`], with any rotation and scale that the kind allows.
    pub fn body(&mut self, kind: usize, reach: f64) -> Body {
        let size = self.point(0.5) + 0.8;
        let shape = match kind {
            0 => Shape::Sphere { radius: size.x },
            1 => Shape::Capsule { radius: size.x * 0.6, half_height: size.y },
            2 => Shape::Box { half_extents: size },
            3 => Shape::Triangle(Triangle { a: self.point(1.5), b: self.point(1.5), c: self.point(1.5) }),
            4 => Shape::Quad { half_extents: DVec2::new(size.x, size.z) },
            MESH => torus(9, 5).shape(),
            6 => Shape::Cylinder { radius: size.x, half_height: size.y },
            7 => Shape::Cone { radius: size.x, half_height: size.y },
            8 => Shape::Hull(Arc::new(Hull::new(&[(); 40].map(|()| self.point(1.0) * size)).unwrap())),
            HEIGHT_FIELD => Shape::Heightfield(Arc::new(self.height_field(6, 4))),
            _ => Shape::Plane,
        };
        let mut sizes = if kind < 2 { DVec3::splat(self.between(0.5, 1.5)) } else { self.point(0.5) + 1.0 };
        if matches!(shape, Shape::Cylinder { .. } | Shape::Cone { .. }) {
            sizes.z = sizes.x;
        }
        Body::new(shape).at(self.point(reach)).rotated(self.rotation()).scaled(sizes * self.point(1.0).signum())
    }

    /// Rough ground, three units by two.
    pub fn height_field(&mut self, columns: usize, rows: usize) -> HeightField {
        let heights: Vec<_> = (0..columns * rows).map(|_| self.between(-0.4, 0.4) as f32).collect();
        HeightField::new(&heights, columns, rows, DVec2::new(3.0, 2.0)).unwrap()
    }
}

/// How many kinds of body [`Random::body`] makes. The plane is the last.
pub const KINDS: usize = 11;
pub const MESH: usize = 5;
pub const HEIGHT_FIELD: usize = 9;

pub fn is_concave(kind: usize) -> bool {
    kind == MESH || kind == HEIGHT_FIELD
}

pub fn v(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

pub fn ray(origin: DVec3, direction: DVec3) -> Ray {
    Ray::new(origin, direction).unwrap()
}

/// A turn about a unit axis.
pub fn about(axis: DVec3, degrees: f64) -> DQuat {
    let (sin, cos) = libm::sincos(degrees.to_radians() / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}

pub fn sphere(radius: f64) -> Body {
    Body::new(Shape::Sphere { radius })
}

pub fn cuboid(x: f64, y: f64, z: f64) -> Body {
    Body::new(Shape::Box { half_extents: v(x, y, z) })
}

pub fn capsule(radius: f64, half_height: f64) -> Body {
    Body::new(Shape::Capsule { radius, half_height })
}

pub fn cylinder(radius: f64, half_height: f64) -> Body {
    Body::new(Shape::Cylinder { radius, half_height })
}

pub fn cone(radius: f64, half_height: f64) -> Body {
    Body::new(Shape::Cone { radius, half_height })
}

pub fn hull(points: &[DVec3]) -> Body {
    Body::new(Shape::Hull(Arc::new(Hull::new(points).unwrap())))
}

pub fn world_of<const N: usize>(bodies: [Body; N]) -> (World, [BodyId; N]) {
    let mut world = World::new();
    let ids = bodies.map(|body| world.add(body).unwrap());
    (world, ids)
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_close(actual: DVec3, expected: DVec3, tolerance: f64) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[derive(Clone, Default)]
pub struct MeshData {
    pub positions: Vec<f32>,
    pub indices: Vec<u32>,
}

impl MeshData {
    pub fn mesh(&self) -> Mesh {
        Mesh::new(&self.positions, Some(&self.indices)).unwrap()
    }

    pub fn shape(&self) -> Shape {
        Shape::Mesh(Arc::new(self.mesh()))
    }

    pub fn body(&self) -> Body {
        Body::new(self.shape())
    }

    /// A grid of `columns` by `rows` cells, with `place` saying where each of its points is.
    pub fn grid(columns: u32, rows: u32, place: impl Fn(u32, u32) -> DVec3) -> Self {
        let mut data = Self::default();
        for row in 0..=rows {
            for column in 0..=columns {
                data.positions.extend(place(column, row).as_vec3().to_array());
                if row < rows && column < columns {
                    let here = row * (columns + 1) + column;
                    let above = (row + 1) * (columns + 1) + column;
                    data.indices.extend([here, above, here + 1, here + 1, above, above + 1]);
                }
            }
        }
        data
    }

    pub fn soup(random: &mut Random, count: u32, size: f64) -> Self {
        let mut positions = Vec::new();
        for _ in 0..count {
            let center = random.point(2.0);
            (0..3).for_each(|_| positions.extend((center + random.point(size)).as_vec3().to_array()));
        }
        Self { positions, indices: (0..3 * count).collect() }
    }
}

/// A closed ring of radius 1 around y, with a tube of radius 0.4. Its seams repeat their vertices.
pub fn torus(around: u32, across: u32) -> MeshData {
    MeshData::grid(around, across, |column, row| {
        let ring = TAU * f64::from(column % around) / f64::from(around);
        let tube = TAU * f64::from(row % across) / f64::from(across);
        let reach = 1.0 + 0.4 * libm::cos(tube);
        v(reach * libm::cos(ring), 0.4 * libm::sin(tube), reach * libm::sin(ring))
    })
}

/// A level floor of unit cells around the origin.
pub fn floor(cells: u32) -> MeshData {
    MeshData::grid(cells, cells, |x, z| {
        v(f64::from(x) - f64::from(cells / 2), 0.0, f64::from(z) - f64::from(cells / 2))
    })
}

/// The cube from −1 to 1.
pub fn cube() -> MeshData {
    let corners = [[-1, -1, -1], [1, -1, -1], [1, 1, -1], [-1, 1, -1], [-1, -1, 1], [1, -1, 1], [1, 1, 1], [-1, 1, 1]];
    let faces = [[0, 3, 2, 1], [4, 5, 6, 7], [0, 1, 5, 4], [3, 7, 6, 2], [0, 4, 7, 3], [1, 2, 6, 5]];
    MeshData {
        positions: corners.as_flattened().iter().map(|coordinate| *coordinate as f32).collect(),
        indices: faces.iter().flat_map(|&[a, b, c, d]| [a, b, c, a, c, d]).collect(),
    }
}

/// The triangles of a surface in the world, in the caller's order. A solid has none.
pub fn triangles_of(body: &Body) -> Vec<Triangle> {
    let mut numbered: Vec<_> = match &body.shape {
        Shape::Mesh(mesh) => mesh.triangles().collect(),
        Shape::Heightfield(field) => field.triangles().collect(),
        Shape::Triangle(triangle) => vec![(0, *triangle)],
        Shape::Quad { half_extents: half } => {
            let [a, b, c, d] =
                [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| v(x * half.x, 0.0, z * half.y));
            vec![(0, Triangle { a, b, c }), (1, Triangle { a, b: c, c: d })]
        }
        _ => Vec::new(),
    };
    numbered.sort_by_key(|(number, _)| *number);
    let place = |corner| body.position + body.rotation * (corner * body.scale);
    numbered.iter().map(|(_, triangle)| triangle.map(place)).collect()
}

pub fn to_parry(vector: DVec3) -> Vector {
    Vector::from_array(vector.to_array())
}

pub fn from_parry(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array())
}

/// A body as parry's convex shapes: the solid, or each triangle.
pub fn parry_pieces(body: &Body) -> Vec<(Pose, SharedShape)> {
    let pose = Pose::from_parts(to_parry(body.position), Rotation::from_array(body.rotation.to_array()));
    let scale = body.scale.abs();
    let solid = match body.shape {
        Shape::Sphere { radius } => SharedShape::ball(radius * scale.x),
        Shape::Capsule { radius, half_height } => SharedShape::capsule_y(half_height * scale.x, radius * scale.x),
        Shape::Box { half_extents: half } => SharedShape::cuboid(half.x * scale.x, half.y * scale.y, half.z * scale.z),
        Shape::Cylinder { radius, half_height } => SharedShape::cylinder(half_height * scale.y, radius * scale.x),
        Shape::Cone { radius, half_height } => {
            let upright =
                if body.scale.y < 0.0 { Rotation::from_array([1.0, 0.0, 0.0, 0.0]) } else { Rotation::IDENTITY };
            let pose = Pose::from_parts(pose.translation, pose.rotation * upright);
            return vec![(pose, SharedShape::cone(half_height * scale.y, radius * scale.x))];
        }
        Shape::Hull(ref hull) => {
            let points: Vec<_> = hull.vertices().iter().map(|vertex| to_parry(vertex * body.scale)).collect();
            SharedShape::convex_hull(&points).unwrap()
        }
        Shape::Plane => SharedShape::halfspace(Vector::Y * body.scale.y.signum()),
        _ => {
            let shape = |Triangle { a, b, c }| SharedShape::triangle(to_parry(a), to_parry(b), to_parry(c));
            return triangles_of(body).into_iter().map(|triangle| (Pose::IDENTITY, shape(triangle))).collect();
        }
    };
    vec![(pose, solid)]
}

/// The distance from a point to a body by parry, over every piece. It is 0 inside a solid.
pub fn parry_distance(pieces: &[(Pose, SharedShape)], point: DVec3) -> f64 {
    pieces
        .iter()
        .map(|(pose, shape)| shape.distance_to_point(pose, to_parry(point), true))
        .fold(f64::INFINITY, f64::min)
}

/// How far a convex body reaches along a unit vector. It is worked out here, and shares no code with the crate.
pub fn reach_along(body: &Body, direction: DVec3) -> f64 {
    let local = body.rotation.inverse() * direction * body.scale;
    let outward = local.with_y(0.0).length();
    let farthest = |points: &[DVec3]| points.iter().map(|point| point.dot(local)).fold(f64::MIN, f64::max);
    let reach = match &body.shape {
        Shape::Sphere { radius } => radius * local.length(),
        Shape::Capsule { radius, half_height } => radius * local.length() + half_height * local.y.abs(),
        Shape::Box { half_extents } => half_extents.dot(local.abs()),
        Shape::Quad { half_extents } => half_extents.x * local.x.abs() + half_extents.y * local.z.abs(),
        Shape::Triangle(triangle) => farthest(&triangle.corners()),
        Shape::Cylinder { radius, half_height } => radius * outward + half_height * local.y.abs(),
        Shape::Cone { radius, half_height } => (radius * outward - half_height * local.y).max(half_height * local.y),
        Shape::Hull(hull) => farthest(hull.vertices()),
        Shape::Plane if outward < 1e-12 && local.y > 0.0 => 0.0,
        other => panic!("{other:?} has no support plane along {direction}"),
    };
    body.position.dot(direction) + reach
}

/// The room between two convex bodies along a unit vector that points from `second` toward `first`.
pub fn gap_along(first: &Body, second: &Body, normal: DVec3) -> f64 {
    -reach_along(first, -normal) - reach_along(second, normal)
}

/// The body itself if it is convex, and otherwise the triangle with this number as a body.
pub fn convex_part(body: &Body, triangle: Option<u32>) -> Body {
    triangle.map_or(body.clone(), |number| Body::new(Shape::Triangle(triangles_of(body)[number as usize])))
}

/// The distance from a point to a body alone, which is 0 inside a solid.
pub fn distance_to(body: &Body, point: DVec3) -> f64 {
    let (world, _) = world_of([body.clone()]);
    world.closest_point(point, f64::INFINITY, &Default::default()).unwrap().unwrap().distance
}

/// The same body in a scene that is `factor` times as large, and then moved by `offset`.
pub fn resized(body: &Body, factor: f64, offset: DVec3) -> Body {
    body.clone().at(body.position * factor + offset).scaled(body.scale * factor)
}

/// Sizes of scene, each with a place that is far from the origin for that size.
pub const SCALES: [(f64, f64); 4] = [(1.0, 0.0), (1e-4, 1.0), (1e6, 1e9), (1.0, 1e5)];
