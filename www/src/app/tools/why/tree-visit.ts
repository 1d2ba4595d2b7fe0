/** What a query did in one mesh's tree, read from its steps. */

import type { Bounds, Lane, Step } from '../../../core/index.js';
import { cornersOfBox } from '../../../lab-kit/stepper/index.js';
import { boundsOf, boxCorners } from '../../../math/bounds.js';
import { toLocal, toWorld } from '../../../math/pose.js';
import { distance } from '../../../math/vector.js';
import { triangleOf } from '../../../render/shapes.js';
import type { Sketch } from '../../../render/sketch.js';
import type { MeshBody } from './why.js';

/** With more boxes than this at a depth, those that were never looked at are left out of the picture. */
const MAX_IDLE_BOXES = 300;

export interface TestedBox {
  lane: Lane;
  depth: number;
  /** The query looked inside. Otherwise it missed the box, or had found something nearer by then. */
  visited: boolean;
}

export interface TreeVisit {
  boxes: TestedBox[];
  /** The numbers of the triangles that were tested. */
  triangles: number[];
}

export function treeVisit(steps: readonly Step[], body: MeshBody): TreeVisit {
  const visit: TreeVisit = { boxes: [], triangles: [] };
  const around = (lanes: Lane[]) => boundsOf(lanes.flatMap(cornersOfBox).map((corner) => toLocal(body, corner)));
  const waiting: { box: TestedBox; bounds: Bounds }[] = [];
  for (const { body: owner, lanes, depth } of steps) {
    if (owner !== body.id || !lanes) continue;

    // A step does not name the box that it opens. That is the waiting one which fits its lanes.
    const { min, max } = around(lanes);
    const misfits = waiting.map(({ bounds }) => distance(bounds.min, min) + distance(bounds.max, max));
    for (const { box } of waiting.splice(misfits.lastIndexOf(Math.min(...misfits)), 1)) box.visited = true;

    for (const lane of lanes) {
      if (lane.triangle !== undefined) visit.triangles.push(lane.triangle);
      if (depth === undefined) continue;
      const box = { lane, depth, visited: false };
      visit.boxes.push(box);
      if (lane.passed) waiting.push({ box, bounds: around([lane]) });
    }
  }
  return visit;
}

export function drawTree(sketch: Sketch, body: MeshBody, visit: TreeVisit, depth: number): void {
  const hidden = 'show';
  // Each depth has up to four times the boxes of the one above.
  for (const bounds of 4 ** (depth + 1) <= MAX_IDLE_BOXES ? body.shape.mesh.treeBoxes(depth) : []) {
    const corners = boxCorners(bounds).map((corner) => toWorld(body, corner));
    sketch.boxEdges(corners, { color: 'muted', width: 0.75, opacity: 0.16, hidden });
  }
  for (const number of visit.triangles) {
    const corners = triangleOf(body.shape, body, number);
    if (corners) sketch.polygon([corners], { color: 'selection', fill: 0.55, width: 0.75, hidden });
  }
  const level = visit.boxes.filter((box) => box.depth === depth);
  for (const { lane } of level.filter(({ visited }) => !visited)) {
    sketch.boxEdges(cornersOfBox(lane), { color: 'miss', width: 1.25, opacity: 0.8, dashed: true, hidden });
  }
  for (const { lane } of level.filter(({ visited }) => visited)) {
    sketch.boxEdges(cornersOfBox(lane), { color: 'normal', width: 2, fill: 0.1, hidden });
  }
}
