//! A height field against the mesh of the same triangles.

use std::sync::Arc;

use hitlab::{Body, CastShape, DVec2, DVec3, Filter, HeightField, HeightPatch, Options, Shape, World};

use crate::support::*;
use crate::test;

/// Cells a quarter of a unit wide, so that the mesh's f32 corners are the very same points.
fn rough(random: &mut Random, columns: usize, rows: usize) -> HeightField {
    let heights: Vec<_> = (0..columns * rows).map(|_| random.between(-0.2, 0.2) as f32).collect();
    HeightField::new(&heights, columns, rows, DVec2::new(columns as f64 - 1.0, rows as f64 - 1.0) / 4.0).unwrap()
}

fn as_mesh(field: &HeightField) -> Shape {
    let place = |column: u32, row: u32| {
        let height = field.heights()[row as usize * field.columns() + column as usize];
        v(f64::from(column) / 4.0 - field.size().x / 2.0, height.into(), f64::from(row) / 4.0 - field.size().y / 2.0)
    };
    let mut data = MeshData::grid(field.columns() as u32 - 1, field.rows() as u32 - 1, place);
    // The second triangle of a cell starts at the same corner as in three's `PlaneGeometry`.
    data.indices.chunks_mut(6).for_each(|cell| cell[3..].rotate_left(1));
    data.shape()
}

fn assert_same_answers(random: &mut Random, field: &mut World, mesh: &mut World) {
    let usual = Options::default();
    let everything = Filter::default();
    for round in 0..12 {
        let path = random.ray([4.0, 3000.0][round % 2], 2.0);
        let point = random.point(4.0);
        let probe = resized(&random.body([1, 2, 6, 8][round % 4], 0.0), 0.3, random.point(1.0));
        let shape = CastShape::new(probe.shape.clone(), probe.rotation, probe.scale).unwrap();
        let [own, theirs] = [&*field, &*mesh].map(|world| {
            let id = world.ids().next().unwrap();
            let rays = (world.raycast(&path, &usual), world.raycast_all(&path, &usual));
            let sweeps = (world.sphere_cast(&path, 0.2, &usual), world.shape_cast(&path, &shape, &usual));
            (rays, sweeps, world.closest_point(point, f64::INFINITY, &everything), world.distance(&probe, id))
        });
        assert_eq!(own.0, theirs.0);
        assert_eq!(own.1, theirs.1);
        assert_eq!(own.2, theirs.2);
        assert_eq!(own.3, theirs.3);

        let [own, theirs] = [&mut *field, &mut *mesh].map(|world| {
            let id = world.add(probe.clone()).unwrap();
            let depth = world.contacts(id, &everything).unwrap().first().map_or(0.0, |contact| contact.depth);
            world.remove(id).unwrap();
            depth
        });
        assert_near(own, theirs, 1e-9);
    }
}

#[test]
fn every_query_answers_as_for_the_mesh_before_and_after_a_patch() {
    for_seeds(30, |random| {
        let [columns, rows] = [(); 2].map(|()| [2, 3, 6, 17, 22][random.below(5)]);
        let mut field = Arc::new(rough(random, columns, rows));
        let mut body = random.body(MESH, 0.5);
        body.shape = Shape::Heightfield(field.clone());
        let (mut world, [id]) = world_of([body]);
        for _ in 0..2 {
            let mut same = world.body(id).unwrap().clone();
            same.shape = as_mesh(&field);
            let (mut meshed, _) = world_of([same]);
            assert_eq!(world.bounds(id), meshed.bounds(id));
            assert_same_answers(random, &mut world.clone(), &mut meshed);

            let column = random.below(columns);
            let row = random.below(rows);
            let size = [1 + random.below(columns - column), 1 + random.below(rows - row)];
            let heights: Vec<_> = (0..size[0] * size[1]).map(|_| random.between(-1.0, 1.0) as f32).collect();
            let patch = HeightPatch { column, row, columns: size[0], rows: size[1], heights: &heights };
            World::update_height_field(&mut [&mut world], &mut field, &patch).unwrap();
            assert_eq!(field.heights()[row * columns + column], heights[0]);
            world.validate().unwrap();
            // Each round starts both worlds with no history of ids.
            world = world_of([world.body(id).unwrap().clone()]).0;
        }
    });
}

#[test]
fn a_ray_along_a_grid_line_or_through_a_point_never_leaks() {
    for_seeds(40, |random| {
        let field = Arc::new(random.height_field(14, 11));
        let triangles: Vec<_> = field.triangles().collect();
        let (world, _) = world_of([Body::new(Shape::Heightfield(field))]);
        for _ in 0..60 {
            let triangle = triangles[random.below(triangles.len())].1;
            let (from, to) = triangle.edge_ends(random.below(3));
            let from = triangle.corners()[from];
            let to = triangle.corners()[to];
            let target = from.lerp(to, [0.0, 0.5, random.between(0.01, 0.99)][random.below(3)]);
            // Straight down, or steeply down in the upright plane of the edge.
            let lean = if target == from { 0.0 } else { [0.0, 0.2][random.below(2)] };
            let direction = (to - from).with_y(0.0) * lean - DVec3::Y;
            let hits = world.raycast_all(&ray(target - direction * 3.0, direction), &Options::default()).unwrap();
            assert_eq!(hits.len(), 1);
            assert_close(hits[0].point, target, 1e-9);
        }
    });
}

#[test]
fn a_field_costs_under_8_bytes_a_point() {
    for (columns, rows) in [(513, 513), (514, 514), (66, 66), (100, 300), (2, 5000), (5000, 3), (6, 2000)] {
        let field = HeightField::new(&vec![0.0; columns * rows], columns, rows, DVec2::ONE).unwrap();
        assert!(field.memory_bytes() < 8 * columns * rows, "{columns} by {rows}: {}", field.memory_bytes());
    }
}

#[test]
fn bad_fields_and_patches_are_refused_by_name_and_change_nothing() {
    let refused =
        |heights: &[f32], columns, rows, size| HeightField::new(heights, columns, rows, size).unwrap_err().to_string();
    assert!(refused(&[0.0; 3], 1, 3, DVec2::ONE).starts_with("columns"));
    assert!(refused(&[0.0; 5], 2, 2, DVec2::ONE).starts_with("heights must hold"));
    assert!(refused(&[0.0, f32::NAN, 0.0, 0.0], 2, 2, DVec2::ONE).starts_with("heights[1]"));
    assert!(refused(&[0.0; 4], 2, 2, DVec2::X).starts_with("size"));
    assert!(refused(&[], usize::MAX, usize::MAX, DVec2::ONE).starts_with("too many triangles"));

    let mut field = HeightField::new(&[0.0; 9], 3, 3, DVec2::ONE).unwrap();
    let patch = HeightPatch { column: 1, row: 1, columns: 2, rows: 1, heights: &[1.0, f32::INFINITY] };
    for (patch, name) in [
        (patch, "heights[1]"),
        (HeightPatch { column: 2, ..patch }, "columns"),
        (HeightPatch { row: 3, ..patch }, "row "),
        (HeightPatch { rows: 0, ..patch }, "rows"),
    ] {
        assert!(field.update(&patch).unwrap_err().to_string().starts_with(name));
    }
    assert_eq!(field.heights(), [0.0; 9]);
}
