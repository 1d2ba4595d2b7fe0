//! What is inside an untidy mesh.

use hitlab::{DQuat, DVec3, Filter};

use crate::support::*;
use crate::test;

type Triangles = Vec<[DVec3; 3]>;

/// A box's quads, counter-clockwise from outside.
fn quads(min: DVec3, max: DVec3) -> Vec<[DVec3; 4]> {
    let corners = hitlab::Aabb { min, max }.corners();
    let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    faces.map(|face| face.map(|corner| corners[corner])).to_vec()
}

fn fanned(quads: &[[DVec3; 4]]) -> Triangles {
    quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

fn cube_at(center: DVec3, half: f64) -> Triangles {
    fanned(&quads(center - half, center + half))
}

fn flipped(triangles: &[[DVec3; 3]]) -> Triangles {
    triangles.iter().map(|&[a, b, c]| [a, c, b]).collect()
}

fn data_of(triangles: &[[DVec3; 3]]) -> MeshData {
    let positions = triangles.as_flattened().iter().flat_map(|corner| corner.as_vec3().to_array()).collect();
    MeshData { positions, indices: (0..3 * triangles.len() as u32).collect() }
}

/// Whether the mesh is closed, and whether it holds each point.
fn judge<const N: usize>(parts: &[Triangles], points: [DVec3; N]) -> (bool, [bool; N]) {
    let data = data_of(&parts.concat());
    let (world, _) = world_of([data.body()]);
    (data.mesh().is_closed(), points.map(|point| !world.contains_point(point, &Filter::default()).unwrap().is_empty()))
}

/// The same solid, with some of the faults that real meshes have.
fn untidy(random: &mut Random, mut triangles: Triangles) -> Triangles {
    let count = triangles.len();
    if random.below(3) == 0 {
        triangles.extend(flipped(&triangles));
    }
    for _ in 0..random.below(3) {
        let some = random.below(count);
        let [a, b, c] = triangles[some];
        match random.below(5) {
            0 => triangles.push([b, c, a]),
            1 => triangles.push([a, c, b]),
            2 => triangles[some] = [a, c, b],
            3 => triangles.push([a, a.midpoint(b), b]),
            _ => triangles.push([a, a, b]),
        }
    }
    triangles
}

#[test]
fn repeats_flips_and_lines_leave_a_cube_closed() {
    let cube = cube_at(DVec3::ZERO, 1.0);
    let [a, b, c] = cube[0];
    let split_with_filler =
        [&cube[1..], &[[a, a.midpoint(b), c], [a.midpoint(b), b, c], [a, b, a.midpoint(b)]]].concat();
    let other_diagonals: Vec<_> =
        quads(DVec3::NEG_ONE, DVec3::ONE).into_iter().map(|[a, b, c, d]| [d, c, b, a]).collect();
    for parts in [
        vec![cube.clone(), vec![cube[3]]],
        vec![cube.clone(), cube.clone()],
        vec![cube.clone(), vec![[a, a.midpoint(b), b]]],
        vec![split_with_filler],
        vec![cube.clone(), flipped(&cube)],
        vec![cube.clone(), fanned(&other_diagonals)],
    ] {
        assert_eq!(judge(&parts, [v(0.2, 0.3, 0.1), DVec3::ONE, v(0.0, 0.0, -2.0)]), (true, [true, true, false]));
    }
}

#[test]
fn an_open_surface_holds_nothing_and_takes_nothing_from_a_closed_one() {
    let cube = cube_at(DVec3::ZERO, 1.0);
    let open = cube[..10].to_vec();
    assert_eq!(judge(&[open.clone(), flipped(&open)], [DVec3::ZERO]), (false, [false]));
    let [a, b, _] = cube[0];
    let fin = vec![[a, b, v(-5.0, 0.0, -5.0)]];
    assert_eq!(judge(&[cube, fin], [DVec3::ZERO, v(-5.0, 0.0, -5.0)]), (false, [true, false]));
}

#[test]
fn overlaps_are_solid_and_cavities_are_empty() {
    let [left, right] = [-0.5, 0.5].map(|x| cube_at(DVec3::X * x, 1.0));
    let mut far = cube_at(DVec3::Y * 50.0, 1.0);
    far[0].swap(1, 2);
    let points = [DVec3::ZERO, DVec3::X * 1.2, DVec3::X * -1.2];
    assert_eq!(judge(&[left.clone(), flipped(&right)], points), (true, [true; 3]));
    assert_eq!(judge(&[left, right, far], points), (true, [true; 3]));

    let nested = [cube_at(DVec3::ZERO, 3.0), flipped(&cube_at(DVec3::ZERO, 2.0)), cube_at(DVec3::ZERO, 1.0)];
    let points = [0.5, 1.5, 2.0, 2.5].map(|x| DVec3::X * x);
    assert_eq!(judge(&nested, points), (true, [true, false, true, true]));
    assert_eq!(judge(&nested.each_ref().map(|shell| flipped(shell)), points), (true, [true, false, true, true]));
    assert_eq!(judge(&[nested[0].clone(), nested[2].clone()], points), (true, [true; 4]));
}

#[test]
fn untidy_boxes_hold_what_tidy_ones_do() {
    for_seeds(300, |random| {
        // A hollow box, and three that are too large to fit in it or in each other.
        let mut parts = vec![cube_at(DVec3::ZERO, 1.0), flipped(&cube_at(DVec3::ZERO, 0.5))];
        let boxes = [(); 3].map(|()| (random.point(1.0) + DVec3::X * 2.6, random.rotation()));
        for (center, turn) in boxes {
            let turned: Triangles =
                cube_at(DVec3::ZERO, 1.0).iter().map(|corners| corners.map(|at| center + turn * at)).collect();
            parts.push(if random.below(2) == 0 { flipped(&turned) } else { turned });
        }
        let parts: Vec<_> = parts.into_iter().map(|part| untidy(random, part)).collect();
        let points = [(); 40].map(|()| random.point(1.5) + DVec3::X * random.between(0.0, 3.0));
        let reach =
            |point: DVec3, (center, turn): (DVec3, DQuat)| (turn.inverse() * (point - center)).abs().max_element();
        let expected = points.map(|point| {
            (0.5..1.0).contains(&point.abs().max_element()) || boxes.iter().any(|&pose| reach(point, pose) < 1.0)
        });
        assert_eq!(judge(&parts, points), (true, expected));
    });
}

#[test]
fn voxels_that_share_faces_and_edges_hold_their_own_cells() {
    for_seeds(200, |random| {
        let cells: [DVec3; 27] = std::array::from_fn(|at| v((at % 3) as f64, (at / 3 % 3) as f64, (at / 9) as f64));
        let mut is_filled = cells.map(|_| random.below(2) == 0);
        is_filled[0] = true;
        let is_two_sided = random.below(4) == 0;
        let mut parts = Vec::new();
        for (cell, _) in cells.iter().zip(is_filled).filter(|(_, is_filled)| *is_filled) {
            let mut faces = quads(cell - 0.5, cell + 0.5);
            faces.iter_mut().for_each(|face| face.rotate_left(if is_two_sided { 0 } else { random.below(2) }));
            parts.push(fanned(&faces));
        }
        if is_two_sided {
            parts.push(flipped(&parts.concat()));
        }
        assert_eq!(judge(&parts, cells.map(|cell| cell + random.point(0.4))), (true, is_filled));
    });
}

#[test]
fn a_boundary_is_as_thick_as_the_rounding_of_its_vertices() {
    for half in [0.1, 0.7, 1234.56] {
        let points = [DVec3::X * half, DVec3::splat(half), DVec3::X * half * 1.00001];
        assert_eq!(judge(&[cube_at(DVec3::ZERO, half)], points), (true, [true, true, false]));
    }
}
