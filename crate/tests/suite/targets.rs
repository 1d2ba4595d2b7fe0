//! `select_target`.

use hitlab::{Body, BodyId, Camera, CameraOptions, DVec3, Dropped, Metric, Shape, TargetOptions, Targeting, World};

use crate::support::*;
use crate::test;

fn facing_z(aspect: f64) -> Camera {
    Camera::new(&CameraOptions { target: DVec3::Z, aspect, ..CameraOptions::default() }).unwrap()
}

fn reach() -> TargetOptions<'static> {
    TargetOptions { radius: 0.5, range: 5.0, targets: 1, ..TargetOptions::default() }
}

fn select(world: &World, options: &TargetOptions) -> Targeting {
    world.select_target(&facing_z(16.0 / 9.0), options, |_| true).unwrap()
}

fn dropped(targeting: &Targeting, body: BodyId) -> Option<Dropped> {
    targeting.candidates.iter().find(|candidate| candidate.body == body).unwrap().dropped
}

fn p_and_q() -> (World, [BodyId; 2]) {
    world_of([sphere(0.1).at(v(0.0, 0.0, 4.0)), sphere(0.1).at(v(0.36, 0.0, 3.0))])
}

/// Across the view at z = 3.5, from x = −1 to `right`.
fn wall(right: f64) -> Body {
    cuboid(0.5 * (right + 1.0), 2.0, 0.01).at(v(0.5 * (right - 1.0), 0.0, 3.5)).on_layers(2)
}

#[test]
fn the_most_central_wins_until_a_wall_hides_it() {
    let (mut world, [p, q]) = p_and_q();
    assert_eq!(select(&world, &reach()).body, Some(p));

    world.add(wall(0.15)).unwrap();
    let targeting = select(&world, &reach());
    assert_eq!((targeting.body, dropped(&targeting, p)), (Some(q), Some(Dropped::Hidden)));
    assert_eq!(targeting.candidates.iter().map(|each| each.lines.len()).collect::<Vec<_>>(), [1, 9]);
    assert_eq!(select(&world, &TargetOptions { blockers: 1, ..reach() }).body, Some(p));
}

#[test]
fn one_clear_corner_is_enough() {
    let (mut world, [p, _]) = p_and_q();
    world.add(wall(0.05)).unwrap();
    assert_eq!(select(&world, &reach()).body, Some(p));
}

#[test]
fn the_metrics_disagree_about_a_diagonal_at_any_aspect() {
    // Offsets of (50, 0) and (30, 30) pixels, at 250 pixels to the unit.
    let (world, [level, diagonal]) = world_of([sphere(0.01).at(v(0.2, 0.0, 4.0)), sphere(0.01).at(v(0.12, 0.12, 4.0))]);
    for aspect in [0.4, 1.0, 2.5] {
        let winner = |metric| {
            world.select_target(&facing_z(aspect), &TargetOptions { metric, ..reach() }, |_| true).unwrap().body
        };
        assert_eq!((winner(Metric::Manhattan), winner(Metric::Euclidean)), (Some(level), Some(diagonal)));
    }
}

#[test]
fn what_is_not_interactable_goes_no_further() {
    let (world, [p, q]) = p_and_q();
    let targeting = world.select_target(&facing_z(1.0), &reach(), |body| body != p).unwrap();
    assert_eq!((targeting.body, dropped(&targeting, p)), (Some(q), Some(Dropped::NotInteractable)));
    assert!(targeting.candidates[1].lines.is_empty());

    let short = TargetOptions { range: 1.0, ..reach() };
    let nothing = world.select_target(&facing_z(1.0), &short, |_| panic!("nothing was touched")).unwrap();
    assert_eq!((nothing.body, nothing.candidates.len()), (None, 0));
}

#[test]
fn nothing_behind_the_camera_is_chosen() {
    let (world, [behind]) = world_of([sphere(0.1).at(v(0.0, 0.0, -0.3))]);
    let targeting = select(&world, &reach());
    assert_eq!((targeting.body, dropped(&targeting, behind)), (None, Some(Dropped::Behind)));
}

#[test]
fn stickiness_keeps_the_last_winner_only_in_a_near_tie() {
    let (world, [p, q]) = p_and_q();
    let winner = |stickiness| select(&world, &TargetOptions { previous: Some(q), stickiness, ..reach() }).body;
    // Q scores 0.12 / tan 30°, which is 0.208.
    assert_eq!((winner(0.2), winner(0.22)), (Some(p), Some(q)));
}

#[test]
fn a_mesh_that_a_plain_ray_crosses_often_is_one_candidate_and_a_plane_is_one_too() {
    let ring = torus(24, 12).body().at(v(0.0, 0.0, 3.0));
    let (world, _) = world_of([ring, Body::new(Shape::Plane).at(v(0.0, -0.45, 0.0))]);
    assert_eq!(select(&world, &TargetOptions { radius: 0.0, ..reach() }).candidates.len(), 1);
    assert_eq!(select(&world, &reach()).candidates.len(), 2);
}

#[test]
fn what_lies_flush_on_a_wall_is_seen_from_its_own_side_only() {
    let upright = hitlab::DQuat::from_xyzw(1.0, 0.0, 0.0, 1.0);
    let poster = Body::new(Shape::Quad { half_extents: hitlab::DVec2::splat(0.2) }).rotated(upright).at(DVec3::Z * 2.0);
    let touching_from_behind = cuboid(0.25, 0.25, 0.25).at(DVec3::Z * 2.25);
    let thick = cuboid(5.0, 5.0, 0.5).at(DVec3::Z * 2.5);
    let thin = floor(4).body().rotated(upright).at(DVec3::Z * 2.0);
    for (target, wall, expected) in [
        (&poster, &thick, None),
        (&poster, &thin, None),
        (&touching_from_behind, &thick, None),
        (&touching_from_behind, &thin, Some(Dropped::Hidden)),
    ] {
        let (world, [id, _]) = world_of([target.clone(), wall.clone().on_layers(2)]);
        assert_eq!(dropped(&select(&world, &reach()), id), expected);
    }
}

#[test]
fn a_wholly_hidden_ball_is_not_chosen_though_a_corner_of_its_bounds_shows() {
    let (world, [ball, _]) = world_of([sphere(1.0).at(DVec3::Z * 10.0), sphere(0.6).at(DVec3::Z * 5.0).on_layers(2)]);
    let targeting = select(&world, &TargetOptions { range: 20.0, ..reach() });
    assert_eq!((targeting.body, dropped(&targeting, ball)), (None, Some(Dropped::Hidden)));
    assert_eq!(targeting.candidates[0].lines.len(), 9);
}

#[test]
fn a_ring_is_not_seen_through_its_hole() {
    let upright = hitlab::DQuat::from_xyzw(1.0, 0.0, 0.0, 1.0);
    let (mut world, [far]) = world_of([torus(24, 12).body().rotated(upright).at(DVec3::Z * 20.0)]);
    // Four walls leave a small window in line with the hole.
    for side in [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y] {
        world.add(cuboid(2.0, 2.0, 0.1).at(side * 2.05 + DVec3::Z * 10.0).on_layers(2)).unwrap();
    }
    let targeting = select(&world, &TargetOptions { radius: 2.0, range: 30.0, ..reach() });
    assert_eq!(dropped(&targeting, far), Some(Dropped::Hidden));
}

#[test]
fn whatever_is_chosen_has_a_point_in_plain_view() {
    let chosen = Tally::default();
    for_seeds(300, |random| {
        let kind = random.below(KINDS - 1);
        let target = random.body(kind, 0.3);
        let target = target.clone().at(target.position + DVec3::Z * 10.0);
        let pieces = parry_pieces(&target);
        let screen = sphere(random.between(0.3, 1.2)).at(random.point(0.2) + DVec3::Z * 5.0).on_layers(2);
        let (world, [id, _]) = world_of([target, screen]);
        let targeting = select(&world, &TargetOptions { radius: 2.0, range: 20.0, ..reach() });
        if targeting.body.is_some() {
            let to = targeting.candidates[0].lines.last().unwrap().to;
            let first = world.raycast(&ray(DVec3::ZERO, to), &hitlab::Options::default()).unwrap();
            // A line to a point on the outline may pass it by rounding.
            assert!(first.map_or(parry_distance(&pieces, to) < 1e-9, |hit| hit.body == id));
            chosen.add(1);
        }
    });
    chosen.assert_over(50);
}

#[test]
fn near_and_far_bound_what_is_chosen_and_what_hides() {
    let (mut world, [close, middle]) = world_of([sphere(0.01).at(DVec3::Z * 0.05), sphere(0.5).at(v(0.7, 0.0, 5.0))]);
    let distant = world.add(sphere(300.0).at(v(0.0, 300.2, 3000.0))).unwrap();
    let winner = |world: &World, near, far| {
        let camera = Camera::new(&CameraOptions { near, far, ..*facing_z(1.0).options() }).unwrap();
        world.select_target(&camera, &TargetOptions { range: f64::INFINITY, ..reach() }, |_| true).unwrap().body
    };
    assert_eq!(select(&world, &reach()).body, Some(close));
    assert_eq!(winner(&world, 1.0, 4.4), None);
    assert_eq!(winner(&world, 6.0, f64::INFINITY), Some(distant));
    world.add(wall(3.0)).unwrap();
    assert_eq!([winner(&world, 1.0, 9.0), winner(&world, 4.0, 9.0)], [None, Some(middle)]);
}
