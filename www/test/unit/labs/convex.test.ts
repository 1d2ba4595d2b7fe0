// What the lessons on separating axes and GJK draw must be what the core finds.

import { beforeAll, describe, expect, test } from 'vitest';
import { Hull, init, textbook, World } from '../../../src/core/index.js';
import { paddedOf } from '../../../src/labs/lessons/gjk/difference.js';
import { endless } from '../../../src/labs/lessons/gjk/endless.js';
import { searchOf } from '../../../src/labs/lessons/gjk/search.js';
import { axisTestOf, projectionsOf } from '../../../src/labs/lessons/separating-axes/axes.js';
import { edges } from '../../../src/labs/lessons/separating-axes/edges.js';
import { dot, length, subtract } from '../../../src/math/vector.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';

beforeAll(async () => {
  await init();
  await loadAllKinds();
});

function liveScene(text: string) {
  const live = createLiveScene();
  live.update(parseScene(text));
  return live;
}

describe('separating axes', () => {
  test.each([
    ['box a rotate (10, 20, 30)\nbox b at (2, 1, 0) rotate (50, 0, 15) scale (1, -2, 0.5)', 15],
    ['box a halfExtents 3 rotate (10, 20, 30)\nbox b at (0.5, 0, 0) rotate (50, 0, 15)', 15],
    ['box a\nbox b at (3, 0, 0)', 12],
  ])('the shadows that are drawn are the core’s, for %j', (text, count) => {
    const { boxes, candidates } = axisTestOf(liveScene(text));
    expect(candidates).toHaveLength(count);
    for (const { axis, gap, from } of candidates) {
      expect(projectionsOf(boxes, axis).gap).toBeCloseTo(gap, 9);
      if (from === 'edges') continue;
      const { position, id } = boxes[from];
      // From the middle of a box, a face's normal leads straight to that face.
      const exit = liveScene(text).world.raycastAll({ origin: position, direction: axis }, { solid: false });
      expect(Math.abs(dot(exit.find(({ body }) => body === id).normal, axis))).toBeCloseTo(1, 9);
    }
  });

  test('the fault opens where only a pair of edges parts the boxes, and the textbook joins them', () => {
    const { boxes, candidates } = axisTestOf(liveScene(edges.scene()));
    expect(new Set(candidates.filter(({ gap }) => gap > 0).map(({ from }) => from))).toEqual(new Set(['edges']));
    const [first, second] = boxes.map(({ position, rotation, shape }) => ({
      position,
      rotation,
      halfExtents: shape.halfExtents,
    }));
    expect(textbook.boxBox(first, second)).toBe(true);
    expect(textbook.boxBox(first, { ...second, position: [0, 9, 0] })).toBe(false);
  });
});

describe('GJK', () => {
  const cloud = Array.from(
    { length: 90 },
    (_, at) => `(${[1, 2.3, 3.7].map((pace) => Math.sin(pace * at).toFixed(3))})`,
  );
  const kinds = ['box', 'sphere', 'capsule', 'cylinder', 'cone', 'hull', 'quad', 'triangle'];

  test.each(kinds)('the difference of a %s and any other shape is as far from the origin as they are apart', (kind) => {
    for (const other of kinds) {
      const text = `${kind} a at (4, 3, 1) rotate (10, 20, 30)\n${other} b rotate (70, 0, 15) scale 1.5`;
      const { difference, result, stages } = searchOf(liveScene(text));
      expect(length(stages.at(-1).trail.at(-1)) - difference.radius, text).toBeCloseTo(result.distance, 5);
      if (difference.faces.length === 0) continue;
      const world = new World();
      const hull = new Hull({ positions: difference.points.flat() });
      world.add({ shape: { type: 'hull', hull } });
      expect(Math.abs(world.closestPoint([0, 0, 0]).distance - difference.radius - result.distance), text).toBeLessThan(
        0.03,
      );
    }
  });

  test('every corner of the simplex is in the difference, and a tetrahedron ends an overlap', () => {
    const { difference, stages, result } = searchOf(liveScene('hull a at (0.3, 0.2, 0.1)\nbox b rotate (10, 20, 30)'));
    expect([result.distance, stages.at(-1).simplex.length]).toEqual([0, 4]);
    for (const corner of stages.flatMap(({ grown }) => grown)) {
      expect(Math.min(...difference.points.map((point) => length(subtract(point, corner))))).toBeLessThan(1e-6);
    }
  });

  test('two large hulls are drawn from a sample of their corners', () => {
    const { difference } = searchOf(liveScene(`hull a points (${cloud})\ncylinder b at (5, 0, 0)`));
    expect(difference.points.length).toBeLessThanOrEqual(300);
    expect(difference.faces.length).toBeGreaterThan(50);
  });

  test('the fault opens where the textbook ends on the block, and goes on for ever on the ball', () => {
    const { bodies, world } = liveScene(endless.scene());
    const [block, ball] = bodies.slice(1).map((body) => {
      const run = textbook.gjkDistance(paddedOf(bodies[0]), paddedOf(body), 10_000);
      expect(run.rounds.at(-1).distance).toBeCloseTo(world.distance(bodies[0].id, body.id).distance, 9);
      return run;
    });
    expect([block.ended, ball.ended, ball.rounds.length]).toEqual([true, false, 10_000]);
  });
});
