//! Traverses two meshes' trees together.

use std::ops::ControlFlow;

use super::{Part, ScaledMesh};
use crate::bvh::{Child, lanes_of};
use crate::math::{Aabb, Frame};

/// A child of a tree with its box, scaled.
type Branch = (Child, Aabb);

impl ScaledMesh<'_> {
    /// Calls `visit` with the pairs of parts that may be within `margin` of each other.
    ///
    /// `frame` is where this mesh is in the other's space.
    pub fn pairs_with(
        &self,
        other: &Self,
        frame: &Frame,
        margin: f64,
        visit: &mut dyn FnMut(&Part, &Part) -> ControlFlow<()>,
    ) {
        // A box swells when it is turned, so each is tried in the other's space.
        let are_near = |own: &Aabb, theirs: &Aabb| {
            frame.box_to_world(own).grown(margin).overlaps(theirs)
                && frame.box_to_local(theirs).grown(margin).overlaps(own)
        };
        let root = |mesh: &Self| (Child::ROOT, mesh.mesh.bounds.scaled(mesh.scale));
        let mut waiting = vec![(root(self), root(other))];
        let mut visited = self.mesh.visited();
        while let Some((own, theirs)) = waiting.pop() {
            // Open the larger of the two, until both are leaves.
            let is_larger = own.1.half_extents().length_squared() >= theirs.1.half_extents().length_squared();
            if own.0.is_node() && (is_larger || theirs.0.is_leaf()) {
                let near = self.branches(own.0).filter(|branch| are_near(&branch.1, &theirs.1));
                near.for_each(|branch| waiting.push((branch, theirs)));
            } else if theirs.0.is_node() {
                let near = other.branches(theirs.0).filter(|branch| are_near(&own.1, &branch.1));
                near.for_each(|branch| waiting.push((own, branch)));
            } else if !visited.is_repeated_pair(own.0.index(), other.mesh, theirs.0.index()) {
                for own_part in self.parts_of(own.0) {
                    let bounds = frame.triangle_to_world(&own_part.triangle).bounds().grown(margin);
                    let mut near = other.parts_of(theirs.0).filter(|part| bounds.overlaps(&part.triangle.bounds()));
                    if near.any(|part| visit(&own_part, &part).is_break()) {
                        return;
                    }
                }
            }
        }
    }

    fn branches(&self, node: Child) -> impl Iterator<Item = Branch> {
        let node = &self.mesh.nodes[node.index()];
        let lanes = (0..4).filter(|&lane| node.children[lane] != Child::NONE);
        lanes.map(|lane| (node.children[lane], node.boxes.lane(lane).to_aabb().scaled(self.scale)))
    }

    fn parts_of(&self, leaf: Child) -> impl Iterator<Item = Part> {
        lanes_of(self.mesh.leaves[leaf.index()].used()).map(move |lane| self.part(leaf.index(), lane))
    }
}
