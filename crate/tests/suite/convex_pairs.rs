//! Distances between every pair of shapes, and depths between the convex ones.

use hitlab::trace::{StepOutcome, Trace};
use hitlab::{Body, CastShape, DQuat, DVec3, Distance, Filter, Options, Shape, World};

use crate::support::*;
use crate::test;

fn distance(first: &Body, second: &Body) -> Distance {
    World::new().distance(first, second).unwrap()
}

/// The normal and the depth of the one contact.
fn overlap(first: &Body, second: &Body) -> Option<(DVec3, f64)> {
    let (world, [id, _]) = world_of([first.clone(), second.clone()]);
    world.contacts(id, &Filter::default()).unwrap().first().map(|contact| (contact.normal, contact.depth))
}

fn bounded_convex(random: &mut Random, reach: f64) -> Body {
    let kind = [0, 1, 2, 3, 4, 6, 7, 8][random.below(8)];
    random.body(kind, reach)
}

#[test]
fn every_pair_is_as_far_apart_as_parry_says() {
    for_seeds(3, |random| {
        for (first, second) in (0..KINDS * KINDS - 1).map(|pair| (pair / KINDS, pair % KINDS)) {
            let bodies = [random.body(first, 2.5), random.body(second, 2.5)];
            let [own, other] = bodies.each_ref().map(parry_pieces);
            let pairs = own.iter().flat_map(|own| other.iter().map(move |other| (own, other)));
            let by_parry = pairs.map(|(a, b)| parry3d_f64::query::distance(&a.0, &*a.1, &b.0, &*b.1).unwrap());
            let found = distance(&bodies[0], &bodies[1]);
            // Parry stops early on a curve. The next test is the finer check.
            assert_near(found.distance, by_parry.map(|apart| apart.distance).fold(f64::MAX, f64::min), 1e-4);
            assert_near(found.points[0].distance(found.points[1]), found.distance, 1e-9);
            assert_near(distance_to(&bodies[0], found.points[0]), 0.0, 1e-7);
            assert_near(distance_to(&bodies[1], found.points[1]), 0.0, 1e-7);
        }
    });
}

#[test]
fn distances_and_depths_match_their_support_planes_at_every_scale() {
    for_seeds(1500, |random| {
        let first = bounded_convex(random, 1.2);
        let second = bounded_convex(random, 1.2);
        let (factor, far) = SCALES[random.below(SCALES.len())];
        let offset = random.point(far);
        let [own, other] = [&first, &second].map(|body| resized(body, factor, offset));
        let found = distance(&own, &other);
        let Some((normal, depth)) = overlap(&own, &other) else {
            // The points are on the shapes, so they are no nearer. The planes are clear, so they are no farther.
            let [on_first, on_second] = found.points.map(|point| (point - offset) / factor);
            assert_near(distance_to(&first, on_first) + distance_to(&second, on_second), 0.0, 1e-7);
            let gap = gap_along(&first, &second, (on_first - on_second).normalize());
            // The nearer the points are, the less exactly they give the planes' direction.
            let distance = found.distance / factor;
            return assert_near(distance, gap, 1e-6 + 1e-8 / distance);
        };
        assert_eq!(found.distance, 0.0);
        assert_near(depth / factor, -gap_along(&first, &second, normal), 1e-7);
        for spread in [1e-3, 1e-2, 0.1, 1.0, 10.0].repeat(8) {
            let way = (normal + random.point(spread)).normalize();
            assert!(-gap_along(&first, &second, way) > depth / factor - 1e-6, "{way} is a shorter way out");
        }
    });
}

/// A shape of round sizes, on a lattice and square to the axes, so that faces, rims and tips line up exactly.
fn lined_up(random: &mut Random) -> Body {
    let corners = hitlab::Aabb::around(DVec3::ZERO, DVec3::ONE).corners();
    let shapes = [
        cylinder(1.0, 1.0),
        cylinder(1.0, 0.0),
        cone(1.0, 1.0),
        hull(&corners),
        hull(&[DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z]),
        cuboid(1.0, 0.5, 1.0),
        capsule(0.5, 1.0),
        Body::new(Shape::Triangle(hitlab::Triangle { a: DVec3::ZERO, b: DVec3::Z, c: DVec3::X })),
    ];
    let turn =
        [[0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]][random.below(4)];
    let place = (random.point(2.0) * random.point(1.4).round()).round() / 2.0 * [1.0, 2.0][random.below(2)];
    shapes[random.below(8)].clone().rotated(DQuat::from_array(turn).normalize()).at(place)
}

#[test]
fn shapes_that_line_up_exactly_get_right_answers() {
    for_seeds(3000, |random| {
        let first = lined_up(random);
        let second = lined_up(random);
        let found = distance(&first, &second);
        assert_near(distance_to(&first, found.points[0]) + distance_to(&second, found.points[1]), 0.0, 1e-6);
        assert_near(found.points[0].distance(found.points[1]), found.distance, 1e-9);
        let depth = overlap(&first, &second).map_or(0.0, |(normal, depth)| {
            assert_near(depth, -gap_along(&first, &second, normal), 1e-7);
            depth
        });
        for way in (0..30).filter_map(|_| random.point(1.5).round().try_normalize()) {
            assert!(gap_along(&first, &second, way) <= found.distance - depth + 1e-6, "{way} has more room");
        }

        // A cast along an axis or a diagonal stops at a touch, and on its way is never in the body.
        let path = ray(first.position, random.point(1.5).round().normalize_or(DVec3::NEG_Y));
        let (world, _) = world_of([second.clone()]);
        let hit = world.shape_cast(&path, &CastShape::of(first.clone()).unwrap(), &Options::default()).unwrap();
        assert_near(hit.map_or(0.0, |hit| hit.depth), depth, 1e-6);
        let moved = |distance: f64| first.clone().at(path.at(distance));
        let end = hit.map_or(6.0, |hit| hit.distance);
        for share in [0.1, 0.3, 0.6, 1.0] {
            assert!(overlap(&moved(end * share), &second).is_none_or(|(_, found)| found <= depth + 1e-6));
        }
        if let Some(hit) = hit.filter(|hit| !hit.inside) {
            assert_near(gap_along(&moved(end), &second, hit.normal), 0.0, 1e-6);
            assert_near(distance_to(&moved(end), hit.point) + distance_to(&second, hit.point), 0.0, 1e-6);
        }
    });
}

#[test]
fn rims_and_tips_are_exact() {
    let upside_down = DQuat::from_xyzw(1.0, 0.0, 0.0, 0.0);
    let lying = DQuat::from_xyzw(0.0, 0.0, 1.0, 1.0);
    let cases = [
        (cylinder(1.0, 1.0).at(v(2.3, 2.4, 0.0)), cylinder(1.0, 1.0), 0.5),
        (cone(1.0, 1.0).rotated(upside_down).at(v(0.0, 2.25, 0.0)), cone(1.0, 1.0), 0.25),
        (cone(1.0, 1.0).at(v(0.0, 0.0, 2.5)), cone(1.0, 1.0), 0.5),
        (cylinder(0.5, 3.0).rotated(lying).at(v(0.2, 0.1, 2.0)), cylinder(1.0, 3.0), 0.5),
        (sphere(1.0).at(v(4.0, 5.0, 0.0)), cylinder(1.0, 1.0), 4.0),
        (cylinder(1.0, 0.0).at(v(3.0, 0.0, 0.0)), cylinder(1.0, 0.0), 1.0),
    ];
    for (first, second, expected) in cases {
        assert_near(distance(&first, &second).distance, expected, 1e-12);
    }
}

#[test]
fn shapes_on_one_axis_or_in_one_place_get_the_right_depth() {
    for aside in [0.0, 1e-12, 1e-7, 1e-5, 1e-4, 1e-3, 1e-2, 0.3] {
        let place = v(0.6, 0.0, 0.8) * aside;
        for (inner, expected) in [(cylinder(0.5, 4.0), 1.5), (capsule(0.5, 4.0), 1.5), (sphere(0.25), 1.25)] {
            let (_, depth) = overlap(&inner.at(place), &cylinder(1.0, 5.0)).unwrap();
            assert_near(depth, expected - aside, 1e-6);
        }
    }
    for_seeds(60, |random| {
        let kind = 6 + random.below(3);
        let body = random.body(kind, 3.0);
        let (normal, depth) = overlap(&body, &body).unwrap();
        assert_near(
            distance(&body.clone().at(body.position + normal * depth * 1.001), &body).distance,
            0.001 * depth,
            1e-6,
        );
    });
}

#[test]
fn a_shape_that_rests_on_a_face_is_pushed_along_its_very_normal() {
    let corners = hitlab::Aabb::around(DVec3::ZERO, v(4.0, 1.0, 4.0)).corners();
    for_seeds(200, |random| {
        let ground = [cuboid(4.0, 1.0, 4.0), cylinder(5.0, 1.0), hull(&corners)][random.below(3)].clone();
        let kind = 6 + random.below(3);
        let mut body = random.body(kind, 0.5);
        let depth = [1e-8, 1e-4, 0.05][random.below(3)];
        body.position.y += 1.0 - depth + reach_along(&body, DVec3::NEG_Y);
        let (normal, found) = overlap(&body, &ground).unwrap();
        assert_close(normal, DVec3::Y, 1e-12);
        assert_near(found, depth, 1e-12);
    });
}

#[test]
fn two_planes_are_apart_only_when_they_face_each_other() {
    let ground = Body::new(Shape::Plane);
    let above = |rotation| Body::new(Shape::Plane).at(v(1.0, 3.0, 0.0)).rotated(rotation);
    assert_eq!(distance(&above(DQuat::from_xyzw(1.0, 0.0, 0.0, 0.0)), &ground).distance, 3.0);
    for rotation in [DQuat::IDENTITY, DQuat::from_rotation_x(1.0), DQuat::from_rotation_x(3.0)] {
        let Distance { distance, points, .. } = distance(&above(rotation), &ground);
        assert_eq!(distance, 0.0);
        assert_near(distance_to(&above(rotation), points[0]) + distance_to(&ground, points[1]), 0.0, 1e-12);
    }
}

#[test]
fn the_steps_of_gjk_close_in_and_those_of_the_axes_name_the_edges() {
    let world = World::new();
    let turned = cuboid(1.0, 1.0, 1.0).rotated(DQuat::from_xyzw(0.3, 0.2, 0.1, 1.0)).at(v(4.0, 1.0, 0.5));
    let mut trace = Trace::new(1000);
    let found = world.observe_distance((&turned).into(), (&cone(1.0, 1.0)).into(), &mut trace).unwrap();
    assert_eq!(found, distance(&turned, &cone(1.0, 1.0)));
    let labels: Vec<_> = trace.steps.iter().map(|step| step.site.label).collect();
    assert_eq!((&labels[..3], labels.last()), (&["gjk.start", "gjk.support", "gjk.simplex"][..], Some(&"gjk.end")));

    let mut trace = Trace::new(1000);
    let apart = world.observe_separation((&turned).into(), (&cuboid(1.0, 1.0, 1.0)).into(), &mut trace).unwrap();
    assert_eq!(trace.steps.len(), 15 + 1);
    assert!(apart.gap > 0.0 && trace.steps.iter().any(|step| step.outcome == StepOutcome::Reject));
    assert!(world.observe_separation((&turned).into(), (&sphere(1.0)).into(), &mut trace).is_err());
}
