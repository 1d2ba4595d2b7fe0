//! Every convex shape, cast against every shape.

use hitlab::{
    Body, Cast, CastShape, DQuat, DVec2, DVec3, Focus, Hit, Options, Outcome, Ray, Shape, Triangle, Want, World,
};
use parry3d_f64::query::{ShapeCastOptions, cast_shapes};

use crate::support::*;
use crate::test;

const CAST_KINDS: [usize; 8] = [0, 1, 2, 3, 4, 6, 7, 8];

fn shape_of(body: &Body) -> CastShape {
    CastShape::of(body.clone()).unwrap()
}

fn cast(world: &World, body: &Body, path: &Ray) -> Option<Hit> {
    world.shape_cast(path, &shape_of(body), &Options::default()).unwrap()
}

fn parry_cast(moving: &Body, direction: DVec3, target: &Body) -> Option<f64> {
    let [(pose, shape)] = &parry_pieces(moving)[..] else {
        let halves = triangles_of(moving).into_iter().map(|half| Body::new(Shape::Triangle(half)));
        return halves.filter_map(|half| parry_cast(&half, direction, target)).reduce(f64::min);
    };
    let velocity = to_parry(direction);
    let still = to_parry(DVec3::ZERO);
    let options = ShapeCastOptions::default();
    let pieces = parry_pieces(target);
    let hits = pieces
        .iter()
        .filter_map(|(at, piece)| cast_shapes(pose, velocity, &**shape, at, still, &**piece, options).unwrap());
    hits.map(|hit| hit.time_of_impact).reduce(f64::min)
}

#[test]
fn every_pair_agrees_with_parry_and_with_its_own_support_planes() {
    for_seeds(12, |random| {
        for (kind, other) in CAST_KINDS.into_iter().flat_map(|kind| (0..KINDS).map(move |other| (kind, other))) {
            let path = random.ray(5.0, 2.0);
            let moving = random.body(kind, 0.0).at(path.origin());
            let target = random.body(other, 1.0);
            let (factor, far) = SCALES[random.below(SCALES.len())];
            let offset = random.point(far);
            let (world, _) = world_of([resized(&target, factor, offset)]);
            let large = resized(&moving, factor, offset);
            let hit = cast(&world, &large, &ray(large.position, path.direction()));

            let expected = parry_cast(&moving, path.direction(), &target);
            assert_eq!(hit.is_some(), expected.is_some(), "kinds {kind} and {other}");
            let Some((hit, expected)) = hit.zip(expected) else { continue };
            // Parry stops sooner than it could on a curve, so the planes below are the finer check.
            assert_near(hit.distance / factor, expected, 2e-3 * (1.0 + expected));

            let distance = hit.distance / factor;
            let depth = hit.depth / factor;
            let stopped = moving.clone().at(path.at(distance) + hit.normal * depth);
            let point = (hit.point - offset) / factor;
            assert_near(hit.normal.length(), 1.0, 1e-12);
            assert_near(distance_to(&target, point), 0.0, 1e-6);
            if hit.inside && (other == 4 || kind == 0) {
                continue;
            }
            assert!(hit.inside || hit.normal.dot(path.direction()) < 0.0);
            assert_near(gap_along(&stopped, &convex_part(&target, hit.triangle), hit.normal), 0.0, 1e-6);
            assert_near(distance_to(&stopped, point), 0.0, 1e-6);
        }
    });
}

#[test]
fn a_mesh_gives_the_first_touch_of_any_of_its_triangles() {
    for_seeds(30, |random| {
        let mut target = random.body(MESH, 1.0);
        target.shape = [torus(24, 12), MeshData::soup(random, 300, 0.4)][random.below(2)].shape();
        let mut triangles = World::new();
        for triangle in triangles_of(&target) {
            triangles.add(Body::new(Shape::Triangle(triangle))).unwrap();
        }
        let (world, _) = world_of([target]);
        for kind in CAST_KINDS {
            let moving = resized(&random.body(kind, 0.0), [0.02, 0.3, 1.0][random.below(3)], DVec3::ZERO);
            let from = [4.0, 4000.0][random.below(2)];
            let path = random.ray(from, 2.0);
            let hit = cast(&world, &moving, &path);
            let expected = cast(&triangles, &moving, &path);
            assert_eq!(hit.map(|hit| hit.inside), expected.map(|hit| hit.inside), "kind {kind}");
            assert_near(hit.map_or(0.0, |hit| hit.distance), expected.map_or(0.0, |hit| hit.distance), 1e-7);
        }
    });
}

#[test]
fn of_the_triangles_that_a_shape_lands_flat_on_the_lowest_is_reported() {
    for_seeds(40, |random| {
        let turn = [DQuat::IDENTITY, random.rotation()][random.below(2)];
        let ground = floor(12).body().rotated(turn);
        let (world, _) = world_of([ground.clone()]);
        let path = ray(turn * random.point(1.0).with_y(4.0), turn * random.point(1.0).with_y(-3.0));
        let lying = DQuat::from_xyzw(0.0, 0.0, 1.0, 1.0).normalize();
        for moving in [cuboid(1.7, 0.5, 1.3).rotated(turn), capsule(0.4, 1.6).rotated(turn * lying)] {
            let hit = cast(&world, &moving, &path).unwrap();
            let lowest = triangles_of(&ground).into_iter().position(|triangle| {
                let (alone, _) = world_of([Body::new(Shape::Triangle(triangle))]);
                cast(&alone, &moving, &path).is_some_and(|own| own.distance < hit.distance + 1e-12)
            });
            assert_eq!(hit.triangle, lowest.map(|number| number as u32));
            assert_near(distance_to(&moving.at(path.at(hit.distance)), hit.point), 0.0, 1e-9);
        }
    });
}

#[test]
fn a_touching_shape_slides_over_flat_seams_and_stops_only_by_moving_in() {
    let corners = hitlab::Aabb::around(DVec3::ZERO, v(1.0, 1.0, 9.0)).corners();
    for_seeds(240, |random| {
        let (turn, place) = [(DQuat::IDENTITY, DVec3::ZERO), (random.rotation(), random.point(50.0))][random.below(2)];
        let posed = |body: Body| body.clone().at(place + turn * body.position).rotated(turn * body.rotation);
        let tiles =
            |tile: Body| world_of([-4.0, -2.0, 0.0, 2.0, 4.0].map(|x| posed(tile.clone().at(v(x, -1.0, 0.0))))).0;
        let kind = CAST_KINDS[random.below(8)];
        let start = [v(-3.0, 0.0, 0.0), v(-3.2, 0.0, 0.3)][random.below(2)];
        let mut moving = resized(&random.body(kind, 0.0), 0.5, start);
        moving.rotation =
            [DQuat::IDENTITY, DQuat::from_xyzw(0.0, 0.0, 1.0, 1.0).normalize(), moving.rotation][random.below(3)];
        moving.position.y = reach_along(&moving, DVec3::NEG_Y);
        let moving = posed(moving);

        let ground = world_of([posed(Body::new(Shape::Plane))]).0;
        for world in
            [world_of([posed(floor(12).body())]).0, tiles(cuboid(1.0, 1.0, 9.0)), tiles(hull(&corners)), ground]
        {
            let heading = [DVec3::X, v(1.0, 0.0, 1.0), random.point(1.0).with_y(0.0)][random.below(3)];
            let go = |heading| cast(&world, &moving, &ray(moving.position, turn * heading));
            assert_eq!(go(heading), None, "kind {kind}");
            assert_eq!(go(heading + DVec3::Y), None, "kind {kind}");
            let into_floor = go(heading - DVec3::Y).unwrap();
            assert_eq!((into_floor.distance, into_floor.inside), (0.0, false), "kind {kind}");
            // Exactly on the seam of two solids, a shape with no width goes in by an edge, which has two faces.
            if start.x != -3.0 || world.len() == 1 {
                assert_close(into_floor.normal, turn * DVec3::Y, 1e-6);
            }
        }
    });
}

#[test]
fn a_shape_at_the_level_of_a_floor_is_not_in_it_for_the_rounding_of_its_corners() {
    let ground = MeshData::grid(12, 12, |x, z| v(f64::from(x) - 6.0, 0.1, f64::from(z) - 6.0));
    let (world, _) = world_of([ground.body()]);
    for body in [capsule(0.3, 0.2), cuboid(0.3, 0.5, 0.3), cylinder(0.3, 0.5)] {
        let start = v(-4.2, 0.6, 0.1);
        assert_eq!(cast(&world, &body, &ray(start, v(1.0, 0.0, 0.3))), None);
        let down = cast(&world, &body, &ray(start, DVec3::NEG_Y)).unwrap();
        assert_eq!((down.distance, down.inside, down.normal), (0.0, false, DVec3::Y));
    }
}

#[test]
fn a_cast_from_where_the_last_one_stopped_only_touches() {
    let stops = Tally::default();
    for_seeds(1500, |random| {
        let kind = CAST_KINDS[random.below(8)];
        let other = random.below(KINDS);
        let moving = random.body(kind, 0.0);
        let (world, _) = world_of([random.body(other, 1.0)]);
        let path = random.ray(6.0, 1.0);
        let Some(hit) = cast(&world, &moving, &path).filter(|hit| !hit.inside) else { return };
        let stop = path.at(hit.distance);
        let again = cast(&world, &moving, &ray(stop, path.direction())).unwrap();
        assert!(again.distance < 1e-7 && !again.inside, "kinds {kind} and {other}: {again:?}");
        assert_eq!(cast(&world, &moving, &ray(stop, -path.direction())), None, "kinds {kind} and {other}");
        stops.add(1);
    });
    stops.assert_over(500);
}

#[test]
fn a_cast_minds_its_range_back_faces_and_hollow_solids() {
    let block = shape_of(&cuboid(0.5, 0.25, 0.5));
    let (world, [_, above]) = world_of([floor(4).body(), cylinder(1.0, 1.0).at(v(0.0, 5.0, 0.0))]);
    let up = ray(v(0.3, -3.0, 0.1), DVec3::Y);
    let all = |options: Options| {
        let hits = world.shape_cast_all(&up, &block, &options).unwrap();
        hits.iter().map(|hit| ((hit.distance * 1e9).round() / 1e9, hit.front_face, hit.depth)).collect::<Vec<_>>()
    };
    let usual = Options::default();
    assert_eq!(all(usual), [(2.75, false, 0.0), (6.75, true, 0.0)]);
    assert_eq!(all(Options { back_faces: false, ..usual }), [(6.75, true, 0.0)]);
    assert_eq!(all(Options { max_distance: 2.75, ..usual }), [(2.75, false, 0.0)]);
    assert_eq!(all(Options { min_distance: 6.875, ..usual }), [(6.875, true, 0.125)]);
    assert_eq!(all(Options { min_distance: 8.0, solid: false, ..usual }), [(9.25, false, 0.0)]);
    assert_eq!(world.shape_cast(&up, &block, &Options { min_distance: 4.0, ..usual }).unwrap().unwrap().body, above);
}

#[test]
fn a_miss_is_explained_by_the_least_distance_along_the_path() {
    for_seeds(250, |random| {
        let kind = CAST_KINDS[random.below(8)];
        let other = random.below(KINDS);
        let moving = resized(&random.body(kind, 0.0), 0.5, DVec3::ZERO);
        let (world, [id]) = world_of([random.body(other, 1.0)]);
        let path = random.ray(5.0, 4.0);
        let shape = shape_of(&moving);
        let options = Options { max_distance: 8.0, ..Options::default() };
        let explained =
            world.explain(&Cast::of_shape(path, &shape, &options).unwrap(), Want::Nearest, &Focus::default());
        let explained = explained.unwrap();
        assert_eq!(explained.hits.first().copied(), world.shape_cast(&path, &shape, &options).unwrap());

        let verdict = explained.verdicts[0];
        let apart = |distance: f64| world.distance(&moving.clone().at(path.at(distance)), id).unwrap().distance;
        if let Some(gap) = verdict.gap {
            assert_eq!(verdict.outcome, Outcome::Missed);
            assert_near(apart(gap.distance), verdict.margin, 1e-6);
            assert_near(gap.from.distance(gap.to), verdict.margin, 1e-6);
            assert!((0..=8).all(|distance| apart(distance.into()) > verdict.margin - 1e-6));
        } else {
            assert_near(apart(verdict.hit.unwrap().distance), 0.0, 1e-6);
        }
    });
}

#[test]
fn only_bounded_convex_shapes_of_a_real_size_are_cast() {
    let refused = |shape, scale| CastShape::new(shape, DQuat::IDENTITY, scale).unwrap_err().to_string();
    let field = hitlab::HeightField::new(&[0.0; 4], 2, 2, DVec2::ONE).unwrap();
    for shape in [Shape::Plane, cube().shape(), Shape::Heightfield(field.into())] {
        assert!(refused(shape, DVec3::ONE).starts_with("shape must be convex and bounded"));
    }
    assert!(refused(cylinder(0.0, 1.0).shape, DVec3::ONE).starts_with("radius"));
    assert!(refused(cone(1.0, 0.0).shape, DVec3::ONE).starts_with("halfHeight"));
    assert!(refused(cone(1.0, f64::NAN).shape, DVec3::ONE).starts_with("halfHeight"));
    assert!(refused(cone(1.0, 1.0).shape, v(1.0, 1.0, 2.0)).starts_with("scale must be the same size on x and z"));
}

#[test]
fn a_capsule_that_lands_flat_touches_at_the_middle_of_what_is_over_the_triangle() {
    let triangle = Triangle { a: v(0.0, 0.0, 0.0), b: v(0.0, 0.0, 4.0), c: v(4.0, 0.0, 0.0) };
    let (world, _) = world_of([Body::new(Shape::Triangle(triangle))]);
    let lying = CastShape::of(capsule(0.25, 1.0).rotated(about(DVec3::Z, 90.0))).unwrap();
    for (x, middle) in [(1.5, 1.5), (0.0, 0.5), (3.5, 2.75)] {
        let hit = world.shape_cast(&ray(v(x, 2.0, 1.0), -DVec3::Y), &lying, &Options::default()).unwrap().unwrap();
        assert!((hit.distance - 1.75).abs() < 1e-12 && hit.point.distance(v(middle, 0.0, 1.0)) < 1e-12, "{hit:?}");
    }
}
