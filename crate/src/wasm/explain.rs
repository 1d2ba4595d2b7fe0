//! `World`: explanations, as codes and numbers. `www/src/core/explain/` writes the sentences.

use glam::DVec3;
use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, to_id};
use super::encode::encoded;
use super::query::with_cast;
use crate::math::Frame;
use crate::trace::{Lane, TreeStep, Value};
use crate::{Aabb, Feature, Focus, Result, Stage, Want};

#[wasm_bindgen]
impl RawWorld {
    /// The query is staged as for its own method.
    pub fn explain(&self, want: usize, body: Option<f64>, triangle: Option<u32>) -> Result<Vec<f64>> {
        let focus = Focus { body: body.map(to_id), triangle };
        with_cast(|cast| self.0.borrow().explain(cast, Want::numbered(want), &focus)).map(encoded)
    }
}

/// On a triangle: the corner itself, or the one across from the edge.
pub fn corner_of(feature: Feature) -> Option<u32> {
    match feature {
        Feature::Surface => None,
        Feature::Edge(corner) | Feature::Corner(corner) => corner.map(u32::from),
    }
}

/// A box in the world, as its center and the vectors to the middles of three faces.
pub struct OrientedBox {
    pub center: DVec3,
    pub half_axes: [DVec3; 3],
}

impl OrientedBox {
    fn new(frame: &Frame, bounds: &Aabb) -> Self {
        Self {
            center: frame.point_to_world(bounds.center()),
            half_axes: std::array::from_fn(|axis| frame.axes.col(axis) * bounds.half_extents()[axis]),
        }
    }
}

/// The box of a mesh's tree that a query did not open.
pub struct SkippedBox {
    pub depth: u32,
    pub bounds: OrientedBox,
}

impl SkippedBox {
    pub fn of(stage: &Stage) -> Option<Self> {
        let Stage::Box { depth, bounds, frame } = stage else { return None };
        Some(Self { depth: *depth, bounds: OrientedBox::new(frame, bounds) })
    }
}

pub struct StepValue(pub Value);

impl StepValue {
    /// A number is the first component.
    pub fn as_vector(&self) -> DVec3 {
        match self.0 {
            Value::Number(number) => DVec3::new(number, 0.0, 0.0),
            Value::Point(vector) | Value::Direction(vector) => vector,
        }
    }
}

/// A [`Lane`] in the world.
pub struct StepLane {
    pub bounds: OrientedBox,
    pub passed: bool,
    pub content: u32,
}

impl StepLane {
    pub fn all_of(tree: &TreeStep) -> Vec<Self> {
        let in_world = |&Lane { bounds, passed, content }: &Lane| Self {
            bounds: OrientedBox::new(&tree.frame, &bounds),
            passed,
            content,
        };
        tree.lanes.iter().flatten().map(in_world).collect()
    }
}
