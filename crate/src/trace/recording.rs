//! The observer that keeps what it is told.

use glam::DVec3;

use super::{Lane, Observer, Site, StepOutcome, Value};
use crate::math::Frame;

/// The most steps that a trace keeps. Later ones are counted and dropped.
pub const MAX_STEPS: usize = 10_000;

/// One test of a query. Points and directions are in world space.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Where in the source the test is.
    pub site: &'static Site,
    /// How it ended.
    pub outcome: StepOutcome,
    /// The bits of the id of the body under test, or 0 in the tree of bodies.
    pub body: u64,
    /// The triangle under test.
    pub triangle: Option<u32>,
    /// The numbers, in the order of the site's names.
    pub values: Vec<Value>,
    /// The four lanes, when the test was one of a tree.
    pub tree: Option<Box<TreeStep>>,
}

/// A test of four boxes or four triangles at once.
#[derive(Clone, Debug, PartialEq)]
pub struct TreeStep {
    /// How many nodes lie above these lanes' own; `None` for the triangles of a leaf.
    pub depth: Option<u32>,
    /// The frame that the boxes are in.
    pub frame: Frame,
    /// The boxes, already scaled.
    pub lanes: [Option<Lane>; 4],
}

/// The steps of one query, and what it cost.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The first steps, in order.
    pub steps: Vec<Step>,
    /// How many steps were taken, kept or not.
    pub step_count: usize,
    /// How many boxes of trees were tested.
    pub boxes_tested: usize,
    /// How many triangles were tested.
    pub triangles_tested: usize,
    /// How many bodies were tested.
    pub bodies_tested: usize,
    capacity: usize,
    body: u64,
    frame: Frame,
    scale: DVec3,
    triangle: Option<u32>,
    in_leaf: bool,
    /// The children that the traversals have yet to visit, with their depths: one list for bodies and one for the mesh.
    waiting: [Vec<(u32, u32)>; 2],
    followed: Option<Followed>,
}

/// The way down to one triangle, and how far along it the query has come. It is followed past the last step kept.
#[derive(Clone, Debug)]
struct Followed {
    body: u64,
    /// The child words from the root's child down to the leaf.
    path: Vec<u32>,
    levels: usize,
}

impl Trace {
    /// A trace that keeps at most `capacity` steps. With 0 it only counts.
    pub fn new(capacity: usize) -> Self {
        Self {
            steps: Vec::new(),
            step_count: 0,
            boxes_tested: 0,
            triangles_tested: 0,
            bodies_tested: 0,
            capacity,
            body: 0,
            frame: Frame::WORLD,
            scale: DVec3::ONE,
            triangle: None,
            in_leaf: false,
            waiting: Default::default(),
            followed: None,
        }
    }

    /// Whether steps were dropped.
    pub fn is_truncated(&self) -> bool {
        self.step_count > self.steps.len()
    }

    /// Has the trace note how far the query gets along a `path` of child words in the tree of `body`.
    pub(crate) fn follow(&mut self, body: u64, path: Vec<u32>) {
        self.followed = Some(Followed { body, path, levels: 0 });
    }

    /// How many levels of the followed path were opened, counting the root. A lone triangle is its own root.
    pub(crate) fn levels_reached(&self) -> usize {
        self.followed.as_ref().map_or(0, |followed| followed.levels)
    }

    fn open(&mut self, child: u32) {
        if let Some(followed) = self.followed.as_mut().filter(|followed| followed.body == self.body) {
            let level = followed.path.iter().position(|own| *own == child).map_or(1, |depth| depth + 2);
            followed.levels = followed.levels.max(level);
        }
    }

    /// Counts a step, and says whether there is room to keep it.
    fn count_step(&mut self) -> bool {
        self.step_count += 1;
        self.steps.len() < self.capacity
    }

    fn keep_lanes(&mut self, site: &'static Site, depth: Option<u32>, mut lanes: [Option<Lane>; 4]) {
        for lane in lanes.iter_mut().flatten() {
            lane.bounds = lane.bounds.scaled(self.scale);
        }
        let outcome = lanes.iter().flatten().any(|lane| lane.passed).into();
        let tree = Some(Box::new(TreeStep { depth, frame: self.frame, lanes }));
        self.steps.push(Step { site, outcome, body: self.body, triangle: None, values: Vec::new(), tree });
    }
}

impl Observer for Trace {
    fn enter_body(&mut self, id: u64, frame: &Frame, scale: DVec3) {
        self.bodies_tested += 1;
        self.body = id;
        self.frame = *frame;
        self.scale = scale;
        self.waiting[1].clear();
    }

    fn enter_triangle(&mut self, number: u32) {
        // A leaf has counted its triangles already.
        self.triangles_tested += usize::from(!self.in_leaf);
        self.triangle = Some(number);
        self.open(0);
    }

    fn leave_body(&mut self) {
        self.body = 0;
        self.frame = Frame::WORLD;
        self.scale = DVec3::ONE;
        self.triangle = None;
        self.in_leaf = false;
    }

    #[inline(never)]
    fn step(&mut self, site: &'static Site, outcome: StepOutcome, values: &[Value]) {
        if !self.count_step() {
            return;
        }
        let to_world = |value: &Value| match *value {
            Value::Point(point) => Value::Point(self.frame.point_to_world(point)),
            Value::Direction(direction) => Value::Direction(self.frame.vector_to_world(direction)),
            number => number,
        };
        let values = values.iter().map(to_world).collect();
        self.steps.push(Step { site, outcome, body: self.body, triangle: self.triangle, values, tree: None });
    }

    #[inline(never)]
    fn node(&mut self, site: &'static Site, node: u32, lanes: [Option<Lane>; 4]) {
        self.boxes_tested += lanes.iter().flatten().count();
        self.open(node);
        if !self.count_step() {
            return;
        }
        let waiting = &mut self.waiting[usize::from(self.body != 0)];
        let depth = waiting.iter().rfind(|(child, _)| *child == node).map_or(0, |(_, depth)| *depth);
        waiting.extend(lanes.iter().flatten().filter(|lane| lane.passed).map(|lane| (lane.content, depth + 1)));
        self.keep_lanes(site, Some(depth), lanes);
    }

    #[inline(never)]
    fn leaf(&mut self, site: &'static Site, leaf: u32, lanes: [Option<Lane>; 4]) {
        self.open(leaf);
        self.in_leaf = true;
        self.triangles_tested += lanes.iter().flatten().count();
        if self.count_step() {
            self.keep_lanes(site, None, lanes);
        }
    }
}
