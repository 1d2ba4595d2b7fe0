//! Polygons against hand-worked cases, and against brute force on a small grid, where everything touches everything.

use glam::{DVec2, dvec2};
use hitlab::planar::*;

use crate::support::Random;
use crate::test;

pub fn ring(points: &[(f64, f64)]) -> Vec<DVec2> {
    points.iter().map(|&(x, y)| dvec2(x, y)).collect()
}

pub fn rectangle(left: f64, bottom: f64, right: f64, top: f64) -> Vec<DVec2> {
    ring(&[(left, bottom), (right, bottom), (right, top), (left, top)])
}

fn polygon(rings: &[Vec<DVec2>]) -> Polygon {
    Polygon::new(rings).unwrap()
}

fn ell() -> Vec<DVec2> {
    ring(&[(0., 0.), (4., 0.), (4., 2.), (2., 2.), (2., 4.), (0., 4.)])
}

fn covered(polygon: &Polygon) -> f64 {
    polygon.triangles().map(|[a, b, c]| turn(a, b, c) / 2.0).sum()
}

fn grid_point(random: &mut Random, size: f64) -> DVec2 {
    dvec2(random.between(0.0, size + 1.0).floor(), random.between(0.0, size + 1.0).floor())
}

fn grid_rings(random: &mut Random) -> Vec<Vec<DVec2>> {
    let holes = random.between(0.0, 4.0) as usize;
    let mut scatter = |count: usize| (0..count).map(|_| grid_point(random, 6.0)).collect::<Vec<_>>();
    let outer = if holes == 0 { scatter(7) } else { rectangle(0., 0., 6., 6.) };
    [outer].into_iter().chain((0..holes).map(|_| scatter(3))).collect()
}

fn grid_polygon(random: &mut Random) -> (Vec<Vec<DVec2>>, Polygon) {
    loop {
        let rings = grid_rings(random);
        if let Ok(polygon) = Polygon::new(&rings) {
            return (rings, polygon);
        }
    }
}

/// Whether the rings go round the point an odd number of times.
fn is_enclosed(rings: &[Vec<DVec2>], point: DVec2) -> bool {
    let crosses =
        |edge: &Edge| (edge.a.y > point.y) != (edge.b.y > point.y) && (edge.side(point) > 0.0) == (edge.b.y > edge.a.y);
    rings.iter().flat_map(|ring| Edge::ring(ring)).filter(crosses).count() % 2 == 1
}

/// A point on an edge is on the boundary if there is material beside one of the edges through it.
fn brute_locate(rings: &[Vec<DVec2>], point: DVec2) -> Location {
    let through: Vec<Edge> =
        rings.iter().flat_map(|ring| Edge::ring(ring)).filter(|edge| edge.a != edge.b && edge.holds(point)).collect();
    if through.is_empty() {
        return if is_enclosed(rings, point) { Location::Inside } else { Location::Outside };
    }
    let has_material_beside = |tip: DVec2| {
        let along = (tip - point).normalize() * 1e-2;
        [1e-4, -1e-4].into_iter().any(|aside| is_enclosed(rings, point + along + along.perp() * aside))
    };
    let mut tips = through.iter().flat_map(|edge| [edge.a, edge.b]).filter(|&tip| tip != point);
    if tips.any(has_material_beside) { Location::Boundary } else { Location::Outside }
}

#[test]
fn locates_points_of_an_ell_however_it_is_written() {
    let closed = [ell(), vec![DVec2::ZERO]].concat();
    for points in [ell(), ell().into_iter().rev().collect(), closed] {
        let ell = polygon(&[points]);
        assert_eq!((ell.area(), covered(&ell)), (12.0, 12.0));
        assert_eq!(ell.locate(dvec2(1.0, 2.0)), Location::Inside);
        assert_eq!(ell.locate(dvec2(2.5, 2.5)), Location::Outside);
        assert_eq!(ell.locate(dvec2(-1.0, 2.0)), Location::Outside);
        assert_eq!(ell.locate(dvec2(3.0, 2.0)), Location::Boundary);
        assert_eq!(ell.locate(dvec2(2.0, 2.0)), Location::Boundary);
    }
}

#[test]
fn locate_tells_neighboring_numbers_apart() {
    let below_diagonal = polygon(&[ring(&[(-12., -12.), (24., -12.), (24., 24.)])]);
    assert_eq!(below_diagonal.locate(dvec2(0.5, 0.5)), Location::Boundary);
    assert_eq!(below_diagonal.locate(dvec2(0.5f64.next_up(), 0.5)), Location::Inside);
    assert_eq!(below_diagonal.locate(dvec2(0.5, 0.5f64.next_up())), Location::Outside);
}

#[test]
fn holes_may_touch() {
    let holes = [ring(&[(2., 2.), (5., 5.), (2., 5.)]), ring(&[(5., 5.), (8., 5.), (8., 8.)])];
    let square = polygon(&[rectangle(0., 0., 10., 10.), holes[0].clone(), holes[1].clone()]);
    assert_eq!((square.area(), covered(&square)), (91.0, 91.0));
}

#[test]
fn an_edge_with_no_material_on_either_side_is_not_a_wall() {
    let outer = rectangle(0., 0., 6., 3.);
    let along_x = Ray2::new(dvec2(2.0, 1.5), DVec2::X).unwrap();
    let crate_across = polygon(&[rectangle(2.75, 1.25, 3.25, 1.75)]);
    for second_hole in [rectangle(3., 1., 5., 2.), rectangle(3., 0.5, 5., 1.875)] {
        let room = polygon(&[outer.clone(), rectangle(1., 1., 3., 2.), second_hole]);
        assert_eq!(room.raycast(&along_x, 9.0).unwrap().distance, 3.0);
        assert_eq!(room.circle_cast(&along_x, 0.25, 9.0).unwrap().unwrap().distance, 2.75);
        assert_eq!(room.locate(dvec2(3.0, 1.5)), Location::Outside);
        assert_eq!(room.locate(dvec2(3.0, 2.0)), Location::Boundary);
        assert!(!room.intersects(&crate_across) && !crate_across.intersects(&room));
    }

    let doorway = polygon(&[outer.clone(), rectangle(1., 1., 6., 2.)]);
    assert_eq!(doorway.raycast(&along_x, 9.0), None);
    let spiked = polygon(&[ring(&[(3., 0.), (4., 0.), (4., 1.), (3., 1.), (3., 2.), (3., 1.)])]);
    assert_eq!(spiked.raycast(&along_x, 9.0), None);

    // A hole from side to side leaves two parts, and either may lie within another polygon.
    let halves = polygon(&[outer, rectangle(2., 0., 4., 3.)]);
    for cover in [rectangle(-1., -1., 3., 4.), rectangle(3., -1., 7., 4.)] {
        assert!(polygon(&[cover]).intersects(&halves));
    }
}

#[test]
fn a_ray_stops_only_where_material_begins_seed_7() {
    let mut random = Random::new(7);
    let mut cut_polygons = 0;
    for _ in 0..2000 {
        let (rings, polygon) = grid_polygon(&mut random);
        cut_polygons += usize::from(polygon.edges().count() != rings.iter().map(Vec::len).sum::<usize>());
        let ray = Ray2::new(
            grid_point(&mut random, 12.0) / 2.0,
            Pose2 { angle: random.between(0.0, 6.3), ..Pose2::IDENTITY }.facing(),
        )
        .unwrap();
        let hit = polygon.raycast(&ray, 20.0);
        let end = hit.map_or(20.0, |hit| hit.distance);
        assert!(hit.is_none() || is_enclosed(&rings, ray.at(end + 1e-7)), "{ray:?} in {rings:?}");
        assert!(
            end == 0.0 || (1..50).all(|step| !is_enclosed(&rings, ray.at(end * f64::from(step) / 50.0))),
            "{ray:?} in {rings:?}"
        );
    }
    assert!(cut_polygons > 100);
}

#[test]
fn convex_contacts_match_trying_every_corner_against_every_edge_seed_8() {
    let mut random = Random::new(8);
    let mut contacts = 0;
    for round in 0..200 {
        let mut convex = |has_straight_sides: bool| {
            let count = random.between(4.0, 60.0) as u32;
            let stretch = dvec2(random.between(0.2, 2.0), random.between(0.2, 2.0));
            let on_ellipse =
                |corner| DVec2::from_angle(std::f64::consts::TAU * f64::from(corner) / f64::from(count)) * stretch;
            let on_base = |corner| dvec2(f64::from(corner) / 32.0, 0.0);
            let mut shape = if has_straight_sides {
                polygon(&[(0..count).map(on_base).chain([DVec2::ONE, DVec2::Y]).collect()])
            } else {
                polygon(&[(0..count).map(on_ellipse).collect()])
            };
            shape.set_pose(Pose2 { position: stretch.perp() * 0.7, angle: random.between(0.0, 6.3) }).unwrap();
            shape
        };
        let mine = convex(round % 2 == 0);
        let theirs = convex(round % 3 == 0);
        let Some(contact) = mine.contact(&theirs) else { continue };
        contacts += 1;
        let least_depth = |one: &Polygon, other: &Polygon| {
            let behind =
                |edge: Edge| other.edges().map(|far| (edge.a - far.a).dot(edge.outward())).fold(f64::MIN, f64::max);
            one.edges().map(behind).fold(f64::MAX, f64::min)
        };
        assert!((contact.depth - least_depth(&mine, &theirs).min(least_depth(&theirs, &mine))).abs() < 1e-11);
        assert_eq!([mine.locate(contact.point), theirs.locate(contact.point)], [Location::Inside; 2]);
    }
    assert!(contacts > 100);
}

#[test]
fn refuses_bad_rings_and_names_the_place() {
    let error = |rings: &[Vec<DVec2>]| Polygon::new(rings).unwrap_err();
    let name = |ring, index| EdgeName { ring, index };
    assert_eq!(error(&[]), PlanarError::TooFewPoints { ring: 0 });
    assert_eq!(error(&[ell(), ring(&[(1., 1.), (1., 2.), (1., 1.)])]), PlanarError::TooFewPoints { ring: 1 });
    assert_eq!(error(&[ring(&[(0., 0.), (1., f64::NAN), (1., 1.)])]), PlanarError::BadPoint(name(0, 1)));
    assert_eq!(error(&[ring(&[(0., 0.), (1., 1.), (2., 2.)])]), PlanarError::NoArea);
    assert_eq!(
        error(&[ring(&[(0., 0.), (2., 2.), (2., 0.), (0., 2.)])]),
        PlanarError::Crossing { edges: [name(0, 0), name(0, 2)], at: DVec2::ONE }
    );
    let crossed_at_a_corner = ring(&[(0., 0.), (1., 1.), (3., 3.), (3., -1.), (1., 1.), (0., 2.)]);
    assert!(matches!(error(&[crossed_at_a_corner]), PlanarError::Crossing { at: DVec2::ONE, .. }));
    assert!(matches!(error(&[ell(), rectangle(3., 3., 4., 4.)]), PlanarError::StrayHole { ring: 1, .. }));
    assert!(matches!(error(&[[ell(), ell()].concat()]), PlanarError::Crossing { .. }));

    let pinched = ring(&[(0., 0.), (1., 1.), (2., 0.), (2., 2.), (1., 1.), (0., 2.)]);
    assert_eq!(polygon(&[pinched]).area(), 2.0);
}

#[test]
fn accepted_grid_polygons_agree_with_brute_force_seed_1() {
    let mut random = Random::new(1);
    for _ in 0..3000 {
        let (rings, polygon) = grid_polygon(&mut random);
        assert!((covered(&polygon) - polygon.area()).abs() < 1e-9, "{rings:?}");
        for _ in 0..40 {
            let point = grid_point(&mut random, 14.0) / 2.0 - 0.5;
            assert_eq!(polygon.locate(point), brute_locate(&rings, point), "{point} in {rings:?}");
            let off_grid = point + dvec2(0.0137, 0.0291);
            let inside = polygon.locate(off_grid) == Location::Inside;
            assert_eq!(polygon.triangle_at(off_grid).is_some(), inside, "{off_grid} in {rings:?}");
        }
    }
}

#[test]
fn a_moved_spiky_star_with_a_spiky_hole_agrees_with_brute_force_seed_6() {
    let mut random = Random::new(6);
    for position in [DVec2::ZERO, dvec2(1e9, -3e8)] {
        let mut spikes = |count: u32, low: f64, high: f64| -> Vec<DVec2> {
            let angle = |corner: u32| std::f64::consts::TAU * f64::from(corner) / f64::from(count);
            (0..count)
                .map(|corner| Pose2 { position, angle: angle(corner) }.facing() * random.between(low, high))
                .collect()
        };
        let mut rings = [spikes(701, 5.0, 10.0), spikes(233, 1.0, 4.0)];
        let mut star = polygon(&rings);
        star.set_pose(Pose2 { position, angle: 0.7 }).unwrap();
        let placed = rings.clone().map(|ring| ring.into_iter().map(star.to_world()).collect::<Vec<_>>());
        for &corner in placed.iter().flatten() {
            let anywhere = position + dvec2(random.between(-10.0, 10.0), random.between(-10.0, 10.0));
            for point in [corner, corner.with_x(corner.x.next_up()), anywhere, anywhere.with_y(corner.y)] {
                assert_eq!(star.locate(point), brute_locate(&placed, point), "{point}");
            }
        }
        rings[0][300] = rings[0][340] * 0.99;
        assert!(matches!(Polygon::new(&rings), Err(PlanarError::Crossing { .. })));
    }
}

#[test]
fn intersects_crossing_touching_and_contained_but_not_in_a_hole() {
    let frame = polygon(&[rectangle(0., 0., 10., 10.), rectangle(3., 3., 7., 7.)]);
    let cases = [
        (rectangle(-1., 1., 11., 2.), true),
        (rectangle(10., 10., 11., 11.), true),
        (rectangle(1., 1., 2., 2.), true),
        (rectangle(-1., -1., 11., 11.), true),
        (rectangle(3., 4., 5., 5.), true),
        (rectangle(4., 4., 6., 6.), false),
        (rectangle(10f64.next_up(), 0., 11., 1.), false),
    ];
    for (points, expected) in cases {
        let other = polygon(&[points]);
        assert_eq!([frame.intersects(&other), other.intersects(&frame)], [expected; 2], "{:?}", other.bounds());
        assert_eq!(other.contact(&frame).is_some(), expected);
    }
}

#[test]
fn corners_alone_miss_two_crossed_bars() {
    let flat = polygon(&[rectangle(-3., -1., 3., 1.)]);
    let upright = polygon(&[rectangle(-1., -3., 1., 3.)]);
    assert!(flat.edges().all(|edge| upright.triangle_at(edge.a).is_none()));
    assert!(upright.edges().all(|edge| flat.triangle_at(edge.a).is_none()));
    assert_eq!(flat.crossings(&upright), ring(&[(-1., -1.), (-1., 1.), (1., -1.), (1., 1.)]));
}

#[test]
fn a_quarter_turn_is_exact() {
    let mut ell = polygon(&[ell()]);
    ell.set_pose(Pose2 { position: dvec2(10.0, 0.0), angle: std::f64::consts::FRAC_PI_2 }).unwrap();
    assert_eq!(ell.bounds(), Rect { min: dvec2(6.0, 0.0), max: dvec2(10.0, 4.0) });
    assert_eq!(ell.locate(dvec2(8.0, 3.0)), Location::Boundary);
    assert!(ell.set_pose(Pose2 { position: DVec2::NAN, angle: 0.0 }).is_err());
}

#[test]
fn contacts_take_the_short_way_out() {
    let push = |mine: Vec<DVec2>, theirs: Vec<DVec2>| {
        let contact = polygon(&[mine]).contact(&polygon(&[theirs])).unwrap();
        contact.normal * contact.depth
    };
    assert_eq!(push(rectangle(1.5, 0., 3., 2.), rectangle(0., 0., 2., 2.)), dvec2(0.5, 0.0));
    assert_eq!(push(rectangle(3., 1.75, 3.5, 3.), ell()), dvec2(0.0, 0.25));
    assert!(push(rectangle(1.75, 1.5, 3., 3.), ell()).abs_diff_eq(dvec2(0.25, 0.5), 1e-12));
}

#[test]
fn a_contact_always_parts_the_pair_seed_2() {
    let mut random = Random::new(2);
    let mut contacts = 0;
    for _ in 0..500 {
        let (_, mut mine) = grid_polygon(&mut random);
        let (_, theirs) = grid_polygon(&mut random);
        let pose = Pose2 { position: grid_point(&mut random, 6.0), angle: random.between(0.0, 6.3) };
        mine.set_pose(pose).unwrap();
        let Some(contact) = mine.contact(&theirs) else { continue };
        contacts += 1;
        mine.set_pose(Pose2 { position: pose.position + contact.normal * contact.depth, ..pose }).unwrap();
        assert!(mine.contact(&theirs).is_none_or(|left| left.depth < 1e-9), "{contact:?}");
        for [a, b, c] in mine.triangles().filter(|&[a, b, c]| turn(a, b, c) > 1e-9) {
            assert_ne!(theirs.locate((a + b + c) / 3.0), Location::Inside);
        }
    }
    assert!(contacts > 100);
}

#[test]
fn rays_hit_corners_start_inside_and_leave_boundaries() {
    let ell = polygon(&[ell()]);
    let cast = |x, y, dx, dy| ell.raycast(&Ray2::new(dvec2(x, y), dvec2(dx, dy)).unwrap(), 10.0);
    let hit = cast(6.0, 3.0, -5.0, 0.0).unwrap();
    assert_eq!((hit.distance, hit.normal, hit.edge.index), (4.0, DVec2::X, 3));
    assert!(cast(5.0, 5.0, -1.0, -1.0).unwrap().point.abs_diff_eq(dvec2(2.0, 2.0), 1e-12));
    assert_eq!(cast(6.0, 2.0, -1.0, 0.0).unwrap().distance, 2.0);
    assert_eq!(cast(20.0, 3.0, -1.0, 0.0), None);

    let inside = cast(3.0, 0.5, 1.0, 0.0).unwrap();
    assert_eq!((inside.inside, inside.normal, inside.depth), (true, DVec2::NEG_Y, 0.5));
    assert_eq!(cast(3.0, 2.0, 0.0, -1.0).unwrap().distance, 0.0);
    assert_eq!(cast(3.0, 2.0, -1.0, 0.0).unwrap().distance, 1.0);
    assert_eq!(cast(4.0, 2.0, 1.0, -1.0), None);
    // From the reflex corner, the side that the ray heads into.
    assert_eq!(cast(2.0, 2.0, 2.0, -1.0).unwrap().normal, DVec2::Y);
    assert_eq!(cast(2.0, 2.0, -1.0, 2.0).unwrap().normal, DVec2::X);
}

#[test]
fn a_circle_stops_at_its_radius_from_the_boundary_seed_3() {
    let mut random = Random::new(3);
    let mut hits = 0;
    for _ in 0..1000 {
        let (_, polygon) = grid_polygon(&mut random);
        let origin = Pose2 { angle: random.between(0.0, 6.3), ..Pose2::IDENTITY }.facing() * 8.0 + 3.0;
        let ray = Ray2::new(origin, grid_point(&mut random, 8.0) - origin).unwrap();
        let radius = random.between(0.1, 1.0);
        let gap = |distance| polygon.edges().map(|edge| edge.distance_to(ray.at(distance))).fold(f64::MAX, f64::min);
        let hit = polygon.circle_cast(&ray, radius, 20.0).unwrap();
        let end = hit.map_or(20.0, |hit| hit.distance);
        assert!((0..200).all(|sample| gap(end * f64::from(sample) / 200.0) > radius - 1e-9));
        if let Some(hit) = hit {
            hits += 1;
            assert!((gap(end) - radius).abs() < 1e-9);
            let again = Ray2::new(ray.at(end), -hit.normal).unwrap();
            assert!(polygon.circle_cast(&again, radius, 1.0).unwrap().is_some_and(|touch| !touch.inside));
        }
    }
    assert!(hits > 500);
}

#[test]
fn three_ways_agree_on_any_triangle_with_area_seed_4() {
    let mut random = Random::new(4);
    for _ in 0..5000 {
        let [v1, v2, v3, point] = [(); 4].map(|()| dvec2(random.between(-5.0, 5.0), random.between(-5.0, 5.0)));
        let inside = edge_signs([v1, v2, v3], point).location == Location::Inside;
        assert_eq!(weights([v1, v2, v3], point).unwrap().inside, inside);
        assert_eq!(TrigTriangle::new([v1, v2, v3], BaseAngles::Signed).test(point).inside, inside);
    }
}

#[test]
fn only_edge_signs_survive_a_flat_triangle_and_unsigned_angles_fail_below_the_axis() {
    let flat = [dvec2(0.0, 0.0), dvec2(1.0, 0.0), dvec2(4.0, 0.0)];
    assert_eq!(edge_signs(flat, dvec2(2.0, 0.0)).location, Location::Boundary);
    assert_eq!(edge_signs(flat, dvec2(5.0, 0.0)).location, Location::Outside);
    assert_eq!(weights(flat, dvec2(2.0, 0.0)), None);
    assert!(!TrigTriangle::new(flat, BaseAngles::Signed).test(dvec2(2.0, 0.0)).inside);

    let below = [dvec2(0.0, 0.0), dvec2(2.0, -2.0), dvec2(4.0, 0.0)];
    let outside = dvec2(0.0, -1.0);
    assert!(!TrigTriangle::new(below, BaseAngles::Signed).test(outside).inside);
    assert!(TrigTriangle::new(below, BaseAngles::Unsigned).test(outside).inside);
}

#[test]
fn a_disc_holds_points_and_stops_rays_and_circles() {
    let disc = Disc::new(dvec2(1.0, 1.0), 5.0).unwrap();
    let places = [dvec2(1.0, 5.9), dvec2(4.0, 5.0), dvec2(4.1, 5.0)].map(|point| disc.locate(point));
    assert_eq!(places, [Location::Inside, Location::Boundary, Location::Outside]);

    let cast = |x: f64, y: f64, radius: f64| disc.circle_cast(&Ray2::new(dvec2(x, y), DVec2::X).unwrap(), radius, 9.0);
    let hit = cast(-9.0, 4.0, 0.0).unwrap().unwrap();
    assert_eq!(hit.distance, 6.0);
    assert!(hit.normal.abs_diff_eq(dvec2(-0.8, 0.6), 1e-15));
    assert_eq!(cast(-9.0, 1.0, 2.0).unwrap().map(|hit| (hit.distance, hit.point)), Some((3.0, dvec2(-4.0, 1.0))));
    assert_eq!(cast(5.0, 1.0, 2.0).unwrap().map(|hit| (hit.inside, hit.depth)), Some((true, 3.0)));
    assert_eq!(cast(6.0, 1.0, 0.0), Ok(None));
    assert_eq!(cast(-19.0, 1.0, 0.0), Ok(None));

    let square = polygon(&[rectangle(-9., 0., -8., 2.)]);
    let hit = square.sweep_to_disc(DVec2::X, &disc, 9.0).unwrap().unwrap();
    assert_eq!((hit.distance, hit.point, hit.normal), (4.0, dvec2(-4.0, 1.0), -DVec2::X));
}

#[test]
fn a_swept_polygon_lands_slides_and_is_stopped_face_to_face() {
    let ell = polygon(&[ell()]);
    let sweep = |ring: Vec<DVec2>, direction: DVec2| polygon(&[ring]).sweep(direction, &ell, 9.0).unwrap();
    let hit = sweep(rectangle(3., 5., 5., 6.), -DVec2::Y).unwrap();
    assert_eq!((hit.distance, hit.point.y, hit.normal), (3.0, 2.0, DVec2::Y));
    assert!((3.0..=4.0).contains(&hit.point.x));
    let hit = sweep(rectangle(5., 2., 6., 3.), -DVec2::X).unwrap();
    assert_eq!((hit.distance, hit.normal), (3.0, DVec2::X));
    assert_eq!(sweep(rectangle(4., 0., 5., 2.), -DVec2::X).map(|hit| (hit.distance, hit.inside)), Some((0.0, false)));
    assert_eq!(sweep(rectangle(4., 0., 5., 2.), DVec2::X), None);
    assert_eq!(sweep(rectangle(3.5, 0., 5., 1.), DVec2::X).map(|hit| (hit.depth, hit.inside)), Some((0.5, true)));
}

#[test]
fn a_swept_polygon_is_clear_until_its_hit_and_overlaps_just_after() {
    let mut random = Random::new(16);
    let mut hits = 0;
    for _ in 0..200 {
        let (_, target) = grid_polygon(&mut random);
        let (_, mut moving) = grid_polygon(&mut random);
        let start = dvec2(-16.0, random.between(-6.0, 6.0));
        let direction = dvec2(1.0, random.between(-0.4, 0.4)).normalize();
        let angle = random.between(0.0, 6.0);
        moving.set_pose(Pose2 { position: start, angle }).unwrap();
        let hit = moving.sweep(direction, &target, 40.0).unwrap();
        let mut meets_at = |distance: f64| {
            moving.set_pose(Pose2 { position: start + direction * distance, angle }).unwrap();
            moving.intersects(&target)
        };
        let clear = hit.map_or(40.0, |hit| hit.distance - 1e-7);
        assert!((0..=40).all(|step| !meets_at(clear * f64::from(step) / 40.0)));
        if let Some(hit) = hit {
            assert!(meets_at(hit.distance + 1e-7));
            assert!(target.edges().any(|edge| edge.distance_to(hit.point) < 1e-9));
            hits += 1;
        }
    }
    assert!(hits > 50);
}
