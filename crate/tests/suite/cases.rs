//! Small queries that other libraries get wrong.

use std::sync::Arc;

use hitlab::{Body, BodyId, DVec3, Filter, Hit, Mesh, Options, Ray, Shape, Triangle, World};
use serde_json::{Value, json};

use crate::test;

#[test]
fn every_case_gives_its_answer() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../fixtures/queries.json")).unwrap();
    assert!(!cases.is_empty());
    for case in &cases {
        let answer = run(case);
        assert!(matches(&case["expect"], &answer, 1e-7), "{}: expected {}, got {answer}", case["name"], case["expect"]);
    }
}

fn run(case: &Value) -> Value {
    let mut world = World::new();
    let ids: Vec<_> =
        case["bodies"].as_array().unwrap().iter().map(|body| world.add(read_body(body)).unwrap()).collect();
    let given = &case["options"];
    let options = Options {
        max_distance: given["maxDistance"].as_f64().unwrap_or(f64::INFINITY),
        filter: Filter { mask: given["mask"].as_u64().map_or(u32::MAX, |mask| mask as u32), ..Filter::default() },
        back_faces: given["backFaces"].as_bool().unwrap_or(true),
        solid: given["solid"].as_bool().unwrap_or(true),
        ..Options::default()
    };
    let ray = || Ray::new(vector(&case["origin"]), vector(&case["direction"])).unwrap();
    let radius = || case["radius"].as_f64().unwrap();
    let one = |hit: Option<Hit>| hit.map_or(Value::Null, |hit| write_hit(&hit, &ids));
    let all = |hits: Vec<Hit>| hits.iter().map(|hit| write_hit(hit, &ids)).collect();
    match case["call"].as_str().unwrap() {
        "raycast" => one(world.raycast(&ray(), &options).unwrap()),
        "raycastAll" => all(world.raycast_all(&ray(), &options).unwrap()),
        "sphereCast" => one(world.sphere_cast(&ray(), radius(), &options).unwrap()),
        "sphereCastAll" => all(world.sphere_cast_all(&ray(), radius(), &options).unwrap()),
        "closestPoint" => {
            let found = world.closest_point(vector(&case["origin"]), f64::INFINITY, &options.filter).unwrap().unwrap();
            json!({ "distance": found.distance, "point": found.point.to_array() })
        }
        call => panic!("no such call: {call}"),
    }
}

fn read_body(given: &Value) -> Body {
    let shape = &given["shape"];
    let mut body = Body::new(match shape["type"].as_str().unwrap() {
        "sphere" => Shape::Sphere { radius: shape["radius"].as_f64().unwrap() },
        "box" => Shape::Box { half_extents: vector(&shape["halfExtents"]) },
        "plane" => Shape::Plane,
        "triangle" => {
            Shape::Triangle(Triangle { a: vector(&shape["a"]), b: vector(&shape["b"]), c: vector(&shape["c"]) })
        }
        "mesh" => {
            let positions: Vec<f32> = serde_json::from_value(shape["positions"].clone()).unwrap();
            let indices: Vec<u32> = serde_json::from_value(shape["indices"].clone()).unwrap();
            Shape::Mesh(Arc::new(Mesh::new(&positions, Some(&indices)).unwrap()))
        }
        kind => panic!("no such shape: {kind}"),
    });
    body.position = given.get("position").map_or(body.position, vector);
    body.scale = given.get("scale").map_or(body.scale, vector);
    body.layers = given["layers"].as_u64().map_or(body.layers, |layers| layers as u32);
    body
}

fn vector(value: &Value) -> DVec3 {
    DVec3::from_array(serde_json::from_value(value.clone()).unwrap())
}

fn write_hit(hit: &Hit, ids: &[BodyId]) -> Value {
    json!({
        "body": ids.iter().position(|id| *id == hit.body),
        "distance": hit.distance,
        "point": hit.point.to_array(),
        "normal": hit.normal.to_array(),
        "frontFace": hit.front_face,
        "inside": hit.inside,
        "depth": hit.depth,
        "triangle": hit.triangle,
        "barycentric": hit.barycentric.map(|weights| weights.to_array()),
    })
}

/// Only the fields that are expected are compared.
pub fn matches(expected: &Value, actual: &Value, tolerance: f64) -> bool {
    match (expected, actual) {
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().all(|(key, field)| matches(field, &actual[key], tolerance))
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| matches(a, b, tolerance))
        }
        (Value::Number(a), Value::Number(b)) => {
            let a = a.as_f64().unwrap();
            let b = b.as_f64().unwrap();
            (a - b).abs() <= tolerance * a.abs().max(1.0)
        }
        _ => expected == actual,
    }
}
