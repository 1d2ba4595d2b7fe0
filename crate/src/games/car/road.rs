//! A road: everything within half its width of a line through some points.

use glam::DVec2;

use super::EntityId;
use crate::planar::{Edge, Ray2, RectTree, circle_edge};

#[derive(Clone, Debug)]
pub(super) struct Road {
    pub id: EntityId,
    stretches: Vec<Edge>,
    half_width: f64,
    tree: RectTree,
}

impl Road {
    pub fn new(id: EntityId, points: &[DVec2], width: f64) -> Self {
        let stretches: Vec<Edge> = points.windows(2).map(|pair| Edge { a: pair[0], b: pair[1] }).collect();
        let half_width = width / 2.0;
        let tree = RectTree::new(stretches.len(), |stretch| stretches[stretch].bounds().grown(half_width));
        Self { id, stretches, half_width, tree }
    }

    pub fn holds(&self, point: DVec2) -> bool {
        let mut found = false;
        self.tree.traverse(|rect, run| {
            let near = !found && rect.contains(point);
            found |= near && run.len() == 1 && self.stretches[run.start].distance_to(point) <= self.half_width;
            near
        });
        found
    }

    /// Adds the distances between which the first `range` of the ray is on each stretch.
    pub fn spans(&self, ray: &Ray2, range: f64, spans: &mut Vec<(f64, f64)>) {
        let back = Ray2 { origin: ray.at(range), direction: -ray.direction, aim: -ray.aim };
        self.tree.traverse(|rect, run| {
            let near = ray.passes(rect, 0.0, range);
            if near && run.len() == 1 {
                // Where a ray leaves a stretch is where one from its far end enters.
                let stretch = &self.stretches[run.start];
                if let (Some(enter), Some(from_end)) = (self.entry(ray, stretch), self.entry(&back, stretch)) {
                    spans.push((enter, range - from_end));
                }
            }
            near
        });
    }

    fn entry(&self, ray: &Ray2, stretch: &Edge) -> Option<f64> {
        let starts_on_it = stretch.distance_to(ray.origin) <= self.half_width;
        if starts_on_it { Some(0.0) } else { circle_edge(ray, self.half_width, stretch) }
    }
}
