//! No ray gets out of a closed mesh, and each crossing counts once.

use std::f64::consts::PI;

use hitlab::{DVec3, Filter, Options};

use crate::support::*;
use crate::test;

#[test]
fn rays_at_every_vertex_and_edge_are_stopped() {
    for_seeds(12, |random| {
        // A bumpy tube has saddles and silhouettes, where triangles that share a vertex face both ways.
        let mut data = torus(24, 12);
        let bump = |at: &[f32]| 1.0 + 0.06 * libm::sinf(9.0 * at[0] + 5.0 * at[1]) * libm::cosf(7.0 * at[2]);
        data.positions = data.positions.chunks(3).flat_map(|at| [0, 1, 2].map(|axis| at[axis] * bump(at))).collect();
        let body = data.body().at(random.point(100.0)).rotated(random.rotation()).scaled(random.point(0.5) + 1.0);
        let inside = body.position + body.rotation * ((DVec3::X + random.point(0.1)) * body.scale);
        let triangles = triangles_of(&body);
        let (world, ids) = world_of([body]);
        assert_eq!(world.contains_point(inside, &Filter::default()).unwrap(), ids);

        for target in triangles.iter().flat_map(|t| [t.a, t.a.midpoint(t.b), t.b.midpoint(t.c), t.c.midpoint(t.a)]) {
            let ray = ray(inside, target - inside);
            let hits = world.raycast_all(&ray, &Options::default()).unwrap();
            let nearest = world.raycast(&ray, &Options::default()).unwrap().unwrap();
            assert!(nearest.distance <= inside.distance(target) + 1e-9);
            assert_eq!(hits.iter().map(|hit| if hit.front_face { -1 } else { 1 }).sum::<i32>(), 1, "{hits:#?}");
            let is_repeat = |pair: &[hitlab::Hit]| {
                pair[0].front_face == pair[1].front_face && pair[1].distance - pair[0].distance < 1e-9
            };
            assert!(!hits.windows(2).any(is_repeat));
        }
    });
}

#[test]
fn the_lowest_triangle_stands_for_a_shared_edge_or_corner() {
    let body = floor(6).body();
    let triangles = triangles_of(&body);
    let (world, _) = world_of([body]);
    let mut random = Random::new(1);
    for target in triangles.iter().flat_map(|t| [t.a, t.b.midpoint(t.c), t.a.midpoint(t.b)]) {
        let touches = |t: &hitlab::Triangle| hitlab::geometry::point_triangle(target, t).nearest.distance == 0.0;
        let lowest = triangles.iter().position(touches).map(|number| number as u32);
        let origin = random.point(3.0) + DVec3::Y * 4.0;
        let hits = world.raycast_all(&ray(origin, target - origin), &Options::default()).unwrap();
        assert_eq!(hits.iter().map(|hit| hit.triangle).collect::<Vec<_>>(), [lowest]);
        assert_eq!(world.raycast(&ray(origin, target - origin), &Options::default()).unwrap(), Some(hits[0]));
    }
}

#[test]
fn a_far_start_does_not_leak() {
    let body = torus(24, 12).body();
    let triangles = triangles_of(&body);
    let (world, _) = world_of([body]);
    let origin = v(3e7, 9e8, -2e7);
    for target in triangles.iter().map(|triangle| triangle.a).filter(|corner| corner.y > 0.3) {
        assert_close(
            world.raycast(&ray(origin, target - origin), &Options::default()).unwrap().unwrap().point,
            target,
            1e-4,
        );
    }
}

#[test]
fn points_are_inside_closed_meshes_whatever_their_indices_or_winding() {
    let welded = cube();
    let corner = |index: &u32| welded.positions[3 * *index as usize..][..3].to_vec();
    let unwelded = MeshData { positions: welded.indices.iter().flat_map(corner).collect(), indices: (0..36).collect() };
    let mut flipped = cube();
    flipped.indices.swap(6, 7);
    let mut open = cube();
    open.indices.truncate(33);

    let (world, ids) = world_of([welded.body(), unwelded.body(), flipped.body(), open.body()]);
    // The lattice puts points on faces, edges and corners, and sends rays through edges.
    for index in 0..7 * 7 * 7 {
        let point = v(f64::from(index % 7), f64::from(index / 7 % 7), f64::from(index / 49)) * 0.5 - 1.5;
        let expected = if point.abs().max_element() <= 1.0 { &ids[..3] } else { &[] };
        assert_eq!(world.contains_point(point, &Filter::default()).unwrap(), expected, "{point}");
    }
}

#[test]
fn solids_contain_what_parry_says() {
    for_seeds(40, |random| {
        let bodies = [0, 1, 2, 6, 3, 4].map(|kind| random.body(kind, 1.0));
        let pieces = bodies.each_ref().map(parry_pieces);
        let (world, ids) = world_of(bodies);
        for _ in 0..50 {
            let point = random.point(2.0);
            let expected: Vec<_> =
                (0..6).filter(|&body| parry_distance(&pieces[body], point) == 0.0).map(|body| ids[body]).collect();
            assert_eq!(world.contains_point(point, &Filter::default()).unwrap(), expected);
        }
    });
}

#[test]
fn a_lathed_mesh_is_closed_though_its_seam_is_off_by_rounding() {
    for sine in [libm::sin, |angle: f64| libm::sinf(angle as f32).into()] {
        let ball = |rows: u32| {
            MeshData::grid(16, rows, |column, row| {
                let around = f64::from(column) * PI / 8.0;
                let down = f64::from(row) * PI / 8.0;
                v(libm::cos(around) * sine(down), libm::cos(down), sine(around) * sine(down))
            })
        };
        assert!(!ball(7).mesh().is_closed());
        let (world, ids) = world_of([ball(8).body()]);
        for point in [DVec3::ZERO, DVec3::X * 0.5, DVec3::Y * 0.5] {
            assert_eq!(world.contains_point(point, &Filter::default()).unwrap(), ids);
            assert_eq!(world.contains_point(point - DVec3::Z * 2.0, &Filter::default()).unwrap(), []);
        }
    }
}
