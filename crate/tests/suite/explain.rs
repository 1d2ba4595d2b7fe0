//! `explain`.

use hitlab::trace::MAX_STEPS;
use hitlab::{
    Body, Cast, DVec3, Explanation, Feature, Filter, Focus, Options, Outcome, Shape, Stage, Triangle, Want, World,
};

use crate::support::*;
use crate::test;

fn explain(world: &World, cast: &Cast) -> Explanation {
    world.explain(cast, Want::Nearest, &Focus::default()).unwrap()
}

fn along_z<'a>(options: &Options<'a>) -> Cast<'a> {
    Cast::new(ray(DVec3::ZERO, DVec3::Z), 0.0, options).unwrap()
}

#[test]
fn the_result_is_the_plain_querys() {
    for_seeds(30, |random| {
        let (world, _) = world_of([0, 1, 2, 3, 4, 5, 6].map(|kind| random.body(kind, 3.0)));
        for round in 0..30 {
            let ray = random.ray(6.0, 3.0);
            let radius = [0.0, 0.4][round % 2];
            let options = Options {
                max_distance: random.between(2.0, 12.0),
                back_faces: round % 3 > 0,
                solid: round % 5 > 0,
                ..Options::default()
            };
            let cast = Cast::new(ray, radius, &options).unwrap();
            assert_eq!(
                explain(&world, &cast).hits.first().copied(),
                world.sphere_cast(&ray, radius, &options).unwrap()
            );
            let all = world.explain(&cast, Want::All, &Focus::default()).unwrap();
            assert_eq!(all.hits, world.sphere_cast_all(&ray, radius, &options).unwrap());
            assert_eq!(all.verdicts.len(), 7);
            for verdict in all.verdicts {
                assert_eq!(verdict.outcome == Outcome::Hit, all.hits.iter().any(|hit| hit.body == verdict.body));
                assert!(verdict.margin >= 0.0 && verdict.outcome != Outcome::Occluded);
            }
        }
    });
}

#[test]
fn a_misss_margin_is_the_least_radius_that_would_hit() {
    let misses = Tally::default();
    for_seeds(210, |random| {
        let kind = random.below(KINDS);
        let (world, _) = world_of([random.body(kind, 1.0)]);
        for round in 0..10 {
            let ray = random.ray(5.0, 3.0);
            let radius = [0.0, 0.2][round % 2];
            let options =
                Options { max_distance: [f64::INFINITY, 4.0, f64::INFINITY][round % 3], ..Options::default() };
            let verdict = explain(&world, &Cast::new(ray, radius, &options).unwrap()).verdicts[0];
            let Some(gap) = verdict.gap else { continue };
            assert_near(gap.from.distance(gap.to), verdict.margin, 1e-9);
            let hits_with =
                |extra: f64| world.sphere_cast(&ray, radius + verdict.margin + extra, &options).unwrap().is_some();
            assert!(hits_with(1e-7) && !hits_with(-1e-7), "{gap:?}");
            misses.add(1);
        }
    });
    misses.assert_over(1000);
}

#[test]
fn each_outcome_has_its_margin() {
    let facing_away = Triangle { a: v(-1.0, -1.0, 1.0), b: v(1.0, -1.0, 1.0), c: v(0.0, 1.0, 1.0) };
    let ball = |x, z| sphere(1.0).at(v(x, 0.0, z));
    let (world, ids) = world_of([
        ball(0.0, 2.5).on_layers(4),
        ball(0.0, 2.5).on_layers(4),
        ball(1.25, 30.0),
        ball(0.0, -4.0),
        Body::new(Shape::Triangle(facing_away)),
        ball(0.0, 11.5),
        ball(0.0, 7.0),
        ball(0.0, 3.0),
    ]);
    let options = Options {
        max_distance: 10.0,
        back_faces: false,
        filter: Filter { mask: 1, exclude: &ids[..1], ..Filter::default() },
        ..Options::default()
    };
    let verdicts = explain(&world, &along_z(&options)).verdicts;
    let expected = [
        (Outcome::Excluded, 0.0),
        (Outcome::Masked, 0.0),
        (Outcome::Missed, v(1.25, 0.0, 20.0).length() - 1.0),
        (Outcome::Behind, 3.0),
        (Outcome::BackFace, 0.0),
        (Outcome::BeyondRange, 0.5),
        (Outcome::Occluded, 4.0),
        (Outcome::Hit, 0.0),
    ];
    assert_eq!(verdicts.iter().map(|verdict| (verdict.outcome, verdict.margin)).collect::<Vec<_>>(), expected);
    assert_eq!(verdicts[6].occluder, Some(ids[7]));
}

#[test]
fn one_triangle_is_lost_at_a_box_or_an_edge() {
    let (world, [id]) = world_of([floor(32).body()]);
    let cast = Cast::new(ray(v(-15.75, 1.0, -15.75), DVec3::NEG_Y), 0.0, &Options::default()).unwrap();
    let report = |triangle| {
        world
            .explain(&cast, Want::Nearest, &Focus { body: Some(id), triangle: Some(triangle) })
            .map(|all| all.triangle.unwrap())
    };

    assert_eq!(report(0).unwrap().verdict.outcome, Outcome::Hit);
    let neighbor = report(1).unwrap();
    assert_eq!((neighbor.stage, neighbor.verdict.gap.unwrap().feature), (Stage::Triangle, Feature::Edge(Some(2))));
    assert_near(neighbor.verdict.margin, 0.125f64.sqrt(), 1e-12);
    let Stage::Box { depth: 0, bounds, .. } = report(2047).unwrap().stage else {
        panic!("the far corner is lost at the root")
    };
    assert!(bounds.max.x == 16.0 && bounds.max.z == 16.0);
    assert!(report(2048).is_err());
}

#[test]
fn a_big_world_gets_the_hits_the_nearest_misses_and_what_is_asked_for() {
    let mut random = Random::new(1);
    let mut world = World::new();
    let ids: Vec<_> = (0..3000)
        .map(|_| world.add(sphere(0.2).at(random.point(30.0).with_z(random.between(1.0, 60.0)))).unwrap())
        .collect();
    let gap = |id| world.body(id).unwrap().position.truncate().length() - 0.2;
    let mut misses: Vec<_> = ids.iter().copied().filter(|id| gap(*id) > 0.0).collect();
    misses.sort_by(|a, b| gap(*a).total_cmp(&gap(*b)));

    let focus = Focus { body: misses.last().copied(), triangle: None };
    let verdicts = world.explain(&along_z(&Options::default()), Want::Nearest, &focus).unwrap().verdicts;
    assert!(verdicts.len() < 100);
    for id in misses.iter().take(32).chain(misses.last()) {
        assert_near(verdicts.iter().find(|verdict| verdict.body == *id).unwrap().margin, gap(*id), 1e-9);
    }
}

#[test]
fn a_long_trace_is_capped_and_says_so() {
    let positions = vec![-1.0, -1.0, 1.0, 1.0, -1.0, 1.0, 0.0, 1.0, 1.0];
    let (world, _) = world_of([MeshData { positions, indices: [0, 1, 2].repeat(9000) }.body()]);
    let trace = explain(&world, &along_z(&Options::default())).trace;
    assert!(trace.is_truncated() && trace.steps.len() == MAX_STEPS && trace.triangles_tested == 9000);
}
