//! A body with a matrix, against the same shape with its corners moved by hand.

use std::sync::Arc;

use hitlab::glam::DMat3;
use hitlab::{
    Body, CastShape, Coverage, DMat4, DQuat, DVec2, DVec3, Error, Filter, HeightField, Hull, Options, Shape, Triangle,
    World,
};

use crate::support::*;
use crate::test;

/// Multiples of an eighth, with which the moved corners of a mesh are exact in f32.
fn eighths(random: &mut Random, reach: f64) -> DVec3 {
    (random.point(reach) * 8.0).round() / 8.0
}

fn any_matrix(random: &mut Random) -> DMat4 {
    loop {
        let linear = DMat3::from_cols(eighths(random, 1.5), eighths(random, 1.5), eighths(random, 1.5));
        if linear.determinant().abs() > 0.3 {
            return DMat4::from_translation(eighths(random, 1.0)) * DMat4::from_mat3(linear);
        }
    }
}

/// A shape, and the same with `matrix` applied. A mirror keeps the outside outside.
fn shape_and_moved(random: &mut Random, matrix: &DMat4) -> [Shape; 2] {
    let moved = |triangle: Triangle| {
        let Triangle { a, b, c } = triangle.map(|corner| matrix.transform_point3(corner));
        if matrix.determinant() < 0.0 { Triangle { a, b: c, c: b } } else { Triangle { a, b, c } }
    };
    let moved_mesh = |mut numbered: Vec<(u32, Triangle)>| {
        numbered.sort_by_key(|(number, _)| *number);
        let corners = numbered.iter().flat_map(|(_, triangle)| moved(*triangle).corners());
        let positions = corners.flat_map(|corner| corner.as_vec3().to_array()).collect();
        MeshData { positions, indices: (0..3 * numbered.len() as u32).collect() }.shape()
    };
    match random.below(4) {
        0 => {
            let mut data = torus(9, 5);
            data.positions.iter_mut().for_each(|coordinate| *coordinate = (*coordinate * 256.0).round() / 256.0);
            [data.shape(), moved_mesh(data.mesh().triangles().collect())]
        }
        1 => {
            let heights = [(); 81].map(|()| eighths(random, 0.4).x as f32);
            let field = HeightField::new(&heights, 9, 9, DVec2::splat(4.0)).unwrap();
            let mesh = moved_mesh(field.triangles().collect());
            [Shape::Heightfield(Arc::new(field)), mesh]
        }
        2 => {
            let points = [(); 40].map(|()| random.point(1.0));
            [points, points.map(|point| matrix.transform_point3(point))]
                .map(|points| Shape::Hull(Arc::new(Hull::new(&points).unwrap())))
        }
        _ => {
            let triangle = Triangle { a: random.point(2.0), b: random.point(2.0), c: random.point(2.0) };
            [triangle, moved(triangle)].map(Shape::Triangle)
        }
    }
}

#[test]
fn a_matrix_is_kept_whole() {
    for_seeds(200, |random| {
        let matrix = any_matrix(random);
        assert!(cube().body().with_matrix(&matrix).unwrap().matrix().abs_diff_eq(matrix, 1e-13));

        // What an engine keeps in f32 is not taken for a shear.
        let posed = random.body(2, 9.0);
        let rounded = posed.matrix().as_mat4().as_dmat4();
        let again = posed.with_matrix(&rounded).unwrap();
        assert!(again.shear == DVec3::ZERO && again.matrix().abs_diff_eq(rounded, 1e-6));
    });
}

#[test]
fn every_query_sees_a_sheared_shape_as_it_does_the_moved_one() {
    let brick = CastShape::new(cuboid(0.3, 0.1, 0.2).shape, DQuat::from_rotation_y(0.4), DVec3::ONE).unwrap();
    for_seeds(120, |random| {
        let matrix = any_matrix(random);
        let [shape, moved] = shape_and_moved(random, &matrix);
        let [(sheared, [id]), (plain, _)] =
            [Body::new(shape).with_matrix(&matrix).unwrap(), Body::new(moved)].map(|body| world_of([body]));
        let options = Options::default();
        let filter = Filter::default();
        for _ in 0..15 {
            let path = random.ray(5.0, 1.5);
            let brush = sphere(0.6).at(random.point(2.0));
            let answers = |world: &World| {
                let mut hits = world.raycast_all(&path, &options).unwrap();
                hits.extend(world.raycast(&path, &options).unwrap());
                hits.extend(world.sphere_cast(&path, 0.2, &options).unwrap().filter(|hit| !hit.inside));
                hits.extend(world.shape_cast(&path, &brick, &options).unwrap().filter(|hit| !hit.inside));
                let mut numbers: Vec<_> =
                    hits.iter().flat_map(|hit| [hit.distance, hit.normal.dot(path.direction())]).collect();
                numbers.push(world.closest_point(brush.position, f64::INFINITY, &filter).unwrap().unwrap().distance);
                numbers.push(world.contains_point(brush.position, &filter).unwrap().len() as f64);
                numbers.push(world.contacts(&brush, &filter).unwrap().len().min(1) as f64);
                numbers.extend(
                    world.triangles_in(id, &brush, Coverage::Touching).unwrap_or_default().into_iter().map(f64::from),
                );
                numbers
            };
            let [ours, expected] = [&sheared, &plain].map(answers);
            assert_eq!(ours.len(), expected.len());
            ours.into_iter().zip(expected).for_each(|(ours, expected)| assert_near(ours, expected, 1e-5));
        }
    });
}

#[test]
fn a_sheared_mesh_moves_and_follows_its_vertices() {
    let data = cube();
    let mut mesh = Arc::new(data.mesh());
    let mut leaning = Body::new(Shape::Mesh(mesh.clone()));
    leaning.shear = DVec3::X;
    let (mut world, [id]) = world_of([leaning]);
    world.update(id, |body| body.position.x = 10.0).unwrap();
    let doubled: Vec<_> = data.positions.iter().map(|coordinate| coordinate * 2.0).collect();
    World::update_mesh(&mut [&mut world], &mut mesh, &doubled).unwrap();
    assert_near(
        world.raycast(&ray(DVec3::Y * 1.5, DVec3::X), &Options::default()).unwrap().unwrap().distance,
        9.5,
        1e-12,
    );
}

#[test]
fn bad_matrices_and_shears_are_refused_by_name() {
    let refusal = |body: Body, matrix: DMat4| match body.with_matrix(&matrix).and_then(|body| World::new().add(body)) {
        Err(Error::Invalid { argument, .. }) => argument,
        other => panic!("{other:?}"),
    };
    let leaning = DMat4::from_mat3(DMat3::from_cols(DVec3::X, v(0.5, 1.0, 0.0), DVec3::Z));
    for body in [sphere(1.0), cuboid(1.0, 1.0, 1.0), capsule(1.0, 1.0), Body::new(Shape::Plane)] {
        assert_eq!(refusal(body, leaning), "shear");
    }
    let by_rows = DMat4::from_translation(DVec3::ONE).transpose();
    let flat = DMat4::from_mat3(DMat3::from_cols(DVec3::X, DVec3::Y, DVec3::X + DVec3::Y));
    for matrix in [by_rows, flat, DMat4::from_scale(v(1.0, 0.0, 1.0)), DMat4::NAN] {
        assert_eq!(refusal(cube().body(), matrix), "matrix");
    }
}
