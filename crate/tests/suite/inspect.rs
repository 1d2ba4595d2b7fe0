//! Scene text from the crate. www/test/unit/inspect/native-case.test.ts opens the same fixture,
//! and compares the answers.

use std::sync::Arc;

use hitlab::inspect::{Query, scene_text};
use hitlab::{
    Body, BodyId, Camera, CameraOptions, CastShape, Coverage, DVec2, DVec3, Error, Filter, HeightField, Hit, Hull,
    Lasso, Mesh, Options, Predicate, Probe, Ray, Shape, Triangle, World,
};
use serde_json::{Value, json};

use crate::cases::matches;
use crate::support::Random;
use crate::test;

const TEXT: &str = include_str!("../fixtures/native-case.hitlab");
const ANSWERS: &str = include_str!("../fixtures/native-case.json");

const BALL: Shape = Shape::Sphere { radius: 1.0 };
const TRIANGLE: Shape = Shape::Triangle(Triangle { a: DVec3::X, b: DVec3::new(0.0, 2.0, 1.0), c: DVec3::NEG_X });

/// One of each but the plane. A query's own line can hold the first six.
fn shapes(random: &mut Random) -> Vec<Shape> {
    let corners = [0.0, 0.0, 0.0, 2.1, 0.0, 0.0, 0.0, 2.2, 0.0, 0.0, 0.0, 2.3];
    let faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
    let heights = [0.1, -0.2, 0.3, 0.0, 0.7, 1e-9];
    vec![
        Shape::Sphere { radius: 0.7 },
        Shape::Box { half_extents: DVec3::new(0.3, 0.6, 0.9) },
        Shape::Capsule { radius: 0.5, half_height: 0.7 },
        Shape::Cylinder { radius: 0.6, half_height: 0.8 },
        Shape::Cone { radius: 0.7, half_height: 0.9 },
        Shape::Hull(Arc::new(Hull::new(&[(); 6].map(|()| random.point(1.5))).unwrap())),
        Shape::Quad { half_extents: DVec2::new(1.0, 2.0) },
        TRIANGLE,
        Shape::Mesh(Arc::new(Mesh::new(&corners, Some(&faces)).unwrap())),
        Shape::Heightfield(Arc::new(HeightField::new(&heights, 3, 2, DVec2::new(3.0, 2.0)).unwrap())),
    ]
}

fn world_of(shapes: &[Shape], random: &mut Random) -> World {
    let names = ["ball", "a \"box\"", "C:\\pill\\", "café", "7", "# hull", "radius", "{x}", "[mesh]", "地形"];
    let mut world = World::new();
    let removed = world.add(Body::new(BALL)).unwrap();
    world.add(Body::new(Shape::Plane).at(DVec3::NEG_Y * 5.0).named("floor")).unwrap();
    for (index, (shape, name)) in shapes.iter().zip(names).enumerate() {
        let mut body = Body::new(shape.clone()).at(random.point(2.5)).rotated(random.rotation()).named(name);
        body.scale = DVec3::splat(if index % 4 == 0 { -1.2 } else { 1.1 });
        body.layers = 1 << [0, 2, 31][index % 3];
        body.sensor = index == 1;
        world.add(body).unwrap();
    }
    let leaning = Body::new(shapes[8].clone()).scaled(DVec3::new(-1.0, 1.5, 2.0)).sheared(DVec3::new(0.7, 0.0, 0.3));
    world.add(leaning.at(DVec3::X).rotated(random.rotation()).named("leaning")).unwrap();

    // The later twin is in the earlier slot, and must still lose their tie.
    let mut twin = Body::new(BALL).at(DVec3::Y * 20.0);
    twin.restitution = 0.25;
    twin.friction = 1e-7;
    world.add(twin.clone().named("elder")).unwrap();
    world.remove(removed).unwrap();
    world.add(twin.named("younger")).unwrap();
    world
}

/// What the world itself answers, as a scene's results list it.
fn answer(world: &World, query: &Query) -> Vec<Value> {
    let name = |id: BodyId| world.body(id).unwrap().name.as_deref();
    let cast = |hits: Vec<Hit>| {
        let write =
            |hit: &Hit| json!({ "body": name(hit.body), "distance": hit.distance, "frontFace": hit.front_face });
        hits.iter().map(write).collect()
    };
    let one = |hit: Option<Hit>| cast(Vec::from_iter(hit));
    match *query {
        Query::Raycast { ray, options } => one(world.raycast(&ray, &options).unwrap()),
        Query::RaycastAll { ray, options } => cast(world.raycast_all(&ray, &options).unwrap()),
        Query::Linecast { from, to, options } => one(world.linecast(from, to, &options).unwrap()),
        Query::SphereCast { ray, radius, options } => one(world.sphere_cast(&ray, radius, &options).unwrap()),
        Query::SphereCastAll { ray, radius, options } => cast(world.sphere_cast_all(&ray, radius, &options).unwrap()),
        Query::ShapeCast { ray, shape, options } => one(world.shape_cast(&ray, shape, &options).unwrap()),
        Query::ShapeCastAll { ray, shape, options } => cast(world.shape_cast_all(&ray, shape, &options).unwrap()),
        Query::Overlaps { region, coverage, filter } => world
            .overlaps(region, coverage, &filter)
            .unwrap()
            .into_iter()
            .map(|id| json!({ "body": name(id) }))
            .collect(),
        Query::Contacts { probe, filter } => {
            let mut contacts = world.contacts(probe, &filter).unwrap();
            contacts.sort_by_key(|contact| contact.body);
            contacts.iter().map(|contact| json!({ "body": name(contact.body), "depth": contact.depth })).collect()
        }
        Query::MoveAndSlide { body, delta, skin, filter } => {
            let slide = world.clone().move_and_slide(body, delta, skin, &filter).unwrap();
            slide.contacts.iter().map(|met| json!({ "body": name(met.body), "point": met.point.to_array() })).collect()
        }
        Query::ClosestPoint { point, max_distance, filter } => {
            let found = world.closest_point(point, max_distance, &filter).unwrap();
            Vec::from_iter(found.map(|found| json!({ "body": name(found.body), "distance": found.distance })))
        }
        Query::Distance { first, second } => {
            vec![json!({ "distance": world.distance(first, second).unwrap().distance })]
        }
        _ => panic!("no answer for {query:?}"),
    }
}

#[test]
fn every_shape_and_query_is_written_as_the_playground_opens_it() {
    let mut random = Random::new(3);
    let shapes = shapes(&mut random);
    let world = world_of(&shapes, &mut random);
    let ids = Vec::from_iter(world.ids());
    let posed = |shape: &Shape| Body::new(shape.clone()).at(random.point(1.5)).rotated(random.rotation());
    let mut probes = Vec::from_iter(shapes.iter().map(posed));
    probes[1].scale = DVec3::new(9.0, 5.0, 4.0);
    probes.push(probes[5].clone().sheared(DVec3::X));
    let moving =
        [0, 1, 2, 3, 4, 5].map(|index| CastShape::of(probes[index].clone().scaled(DVec3::splat(0.5))).unwrap());

    let is_even = |id: BodyId| id.to_bits().is_multiple_of(2);
    let usual = Options::default();
    let choices = [
        usual,
        Options { filter: Filter { mask: 1 << 31 | 4, sensors: true, ..usual.filter }, ..usual },
        Options { filter: Filter { predicate: Some(Predicate(&is_even)), ..usual.filter }, ..usual },
        Options { filter: Filter { exclude: &ids[2..9], ..usual.filter }, max_distance: f64::MAX, ..usual },
        Options { min_distance: 2.0, max_distance: 5.0, ..usual },
        Options { back_faces: false, solid: false, ..usual },
    ];
    let mut queries = vec![
        Query::Raycast { ray: Ray::new(DVec3::Y * 30.0, DVec3::NEG_Y).unwrap(), options: usual },
        Query::Overlaps { region: (&probes[1]).into(), coverage: Coverage::Contained, filter: usual.filter },
        Query::Overlaps { region: ids[12].into(), coverage: Coverage::Touching, filter: usual.filter },
        Query::ClosestPoint { point: DVec3::Y * 12.0, max_distance: 1.0, filter: usual.filter },
        Query::Distance { first: ids[0].into(), second: ids[12].into() },
        Query::Distance { first: (&probes[8]).into(), second: ids[0].into() },
    ];
    for (options, shape) in choices.into_iter().zip(&moving) {
        let ray = random.ray(4.0, 1.0);
        queries.extend([
            Query::Raycast { ray, options },
            Query::RaycastAll { ray, options },
            Query::Linecast { from: ray.origin(), to: ray.at(4.0), options },
            Query::SphereCast { ray, radius: 0.3, options },
            Query::SphereCastAll { ray, radius: 0.6, options },
            Query::ShapeCast { ray, shape, options },
            Query::ShapeCastAll { ray, shape, options },
            Query::ClosestPoint { point: ray.origin(), max_distance: options.max_distance, filter: options.filter },
        ]);
    }
    for (probe, Options { filter, .. }) in probes.iter().zip(choices.into_iter().cycle()) {
        queries.push(Query::Overlaps { region: probe.into(), coverage: Coverage::Touching, filter });
    }

    let eye = CameraOptions { position: DVec3::Z * 9.0, target: DVec3::ZERO, near: 0.5, ..CameraOptions::default() };
    let camera = Camera::new(&eye).unwrap();
    let outline = [DVec2::new(-0.6, -0.4), DVec2::new(0.1, -0.4), DVec2::new(-0.1, 0.7)];
    let lasso = Lasso { camera: &camera, outline: &outline };
    let on_floor = Body::new(BALL).at(DVec3::new(20.0, -4.25, 0.0));
    let as_hulls = [6, 7, 10].map(|index| CastShape::of(probes[index].clone()).unwrap());
    let without_twin = Filter { exclude: &ids[13..], ..usual.filter };
    let beside = DVec3::new(0.5, 20.0, 0.0);
    queries.extend([
        Query::Overlaps { region: lasso.into(), coverage: Coverage::Touching, filter: usual.filter },
        Query::Overlaps { region: lasso.into(), coverage: Coverage::Contained, filter: usual.filter },
        Query::Contacts { probe: (&on_floor).into(), filter: usual.filter },
        Query::MoveAndSlide {
            body: ids[0],
            delta: DVec3::new(48.0, -48.0, 0.0),
            skin: Some(0.125),
            filter: without_twin,
        },
        Query::Linecast { from: beside, to: beside, options: usual },
    ]);
    let ray = Ray::new(DVec3::new(1.0, 12.0, 2.0), DVec3::new(-1.0, -9.0, -1.5)).unwrap();
    queries.extend(as_hulls.iter().map(|shape| Query::ShapeCastAll { ray, shape, options: usual }));

    let names = Vec::from_iter((0..queries.len()).map(|index| format!("query {index}")));
    let named = Vec::from_iter(names.iter().map(String::as_str).zip(queries));
    let text = scene_text(&world, &named).unwrap();
    let answers = Value::from_iter(named.iter().map(|(_, query)| answer(&world, query)));
    if std::env::var_os("HITLAB_UPDATE").is_some() {
        let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/native-case");
        let rows = Vec::from_iter(answers.as_array().unwrap().iter().map(Value::to_string));
        std::fs::write(format!("{fixture}.hitlab"), text).unwrap();
        std::fs::write(format!("{fixture}.json"), format!("[\n{}\n]\n", rows.join(",\n"))).unwrap();
        return;
    }
    assert_eq!(text, TEXT);
    // Curved shapes are measured to a millionth of their size.
    assert!(matches(&serde_json::from_str(ANSWERS).unwrap(), &answers, 2e-6), "the answers are now {answers}");
}

#[test]
fn names_that_repeat_are_missing_or_belong_to_a_query_are_kept_apart() {
    let mut world = World::new();
    for name in ["crate", "crate", "crate_2", "", "sphere", "look", "two\nlines", "two lines"] {
        world.add(Body::new(BALL).named(name)).unwrap();
    }
    let look = Query::ClosestPoint { point: DVec3::ZERO, max_distance: 1.0, filter: Filter::default() };
    let text = scene_text(&world, &[("look", look)]).unwrap();
    let names = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("sphere ")?.split(" radius").next()));
    assert_eq!(
        names,
        ["crate", "crate_3", "crate_2", "sphere_2", "sphere", "look_2", "\"two lines\"", "\"two lines_2\""]
    );
}

#[test]
fn a_flat_solid_is_written_with_a_thickness_that_scene_text_takes() {
    let mut world = World::new();
    for shape in [
        Shape::Box { half_extents: DVec3::new(1.0, 0.0, 2.0) },
        Shape::Quad { half_extents: DVec2::ZERO },
        Shape::Cylinder { radius: 1.0, half_height: 0.0 },
        Shape::Capsule { radius: 1.0, half_height: 0.0 },
    ] {
        world.add(Body::new(shape)).unwrap();
    }
    let text = scene_text(&world, &[]).unwrap();
    let lines = Vec::from_iter(text.lines().filter_map(|line| line.strip_suffix(" at (0, 0, 0)")));
    assert_eq!(
        lines,
        [
            "box box halfExtents (1, 2e-7, 2)",
            "quad quad halfExtents (1e-7, 1e-7)",
            "cylinder cylinder radius 1 halfHeight 1e-7",
            "capsule capsule radius 1 halfHeight 0"
        ]
    );
}

#[test]
fn a_cast_triangle_with_no_area_is_written_as_a_hull_round_it() {
    let needle = Shape::Triangle(Triangle { a: DVec3::ZERO, b: DVec3::X, c: DVec3::X * 2.0 });
    let shape = &CastShape::of(Body::new(needle)).unwrap();
    let ray = Ray::new(DVec3::ZERO, DVec3::Z).unwrap();
    let text = scene_text(&World::new(), &[("cast", Query::ShapeCast { ray, shape, options: Options::default() })]);
    let text = text.unwrap();
    for point in ["shape hull", "(-1e-7, 0, 0)", "(2, 1e-7, 0)", "(2, 0, -1e-7)"] {
        assert!(text.contains(point), "{point} is not in {text}");
    }
}

#[test]
fn a_wrong_query_and_one_that_scene_text_cannot_say_are_refused() {
    let mut world = World::new();
    let ball = Probe::Body(world.add(Body::new(BALL)).unwrap());
    let blamed = |queries: &[(&str, Query)]| match scene_text(&world, queries) {
        Err(Error::Invalid { argument, .. }) => argument,
        other => panic!("{other:?}"),
    };
    let ray = Ray::new(DVec3::ZERO, DVec3::X).unwrap();
    let options = Options::default();
    let look = Query::Raycast { ray, options };
    assert_eq!(blamed(&[("", look)]), "queries");
    assert_eq!(blamed(&[("look", look), ("look", look)]), "queries");
    assert_eq!(blamed(&[("look", Query::SphereCast { ray, radius: f64::NAN, options })]), "radius");
    assert_eq!(blamed(&[("gap", Query::Distance { first: ball, second: ball })]), "second");
    let camera = Camera::new(&CameraOptions::default()).unwrap();
    let bow_tie = Lasso { camera: &camera, outline: &[DVec2::ZERO, DVec2::ONE, DVec2::X, DVec2::Y] };
    let pick = Query::Overlaps { region: bow_tie.into(), coverage: Coverage::Touching, filter: options.filter };
    assert_eq!(blamed(&[("pick", pick)]), "outline");
    let gone = Query::Distance { first: ball, second: BodyId::from_bits(9).into() };
    assert_eq!(scene_text(&world, &[("gap", gone)]), Err(Error::UnknownBody));
}
