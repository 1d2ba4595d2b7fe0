import { beforeAll, expect, test } from 'vitest';
import { initWorld } from '../../../src/core/index.js';
import { orbit, zoom } from '../../../src/input/camera-moves.js';
import { followPointer } from '../../../src/input/drag.js';
import { withDeadZone } from '../../../src/input/gamepad.js';
import { pivotOf, scaleThing, turnThing } from '../../../src/input/gizmo-edits.js';
import { SceneEditor } from '../../../src/input/scene-editor.js';
import { rotationAbout } from '../../../src/math/rotation.js';
import { distance } from '../../../src/math/vector.js';
import { Viewport } from '../../../src/render/viewport.js';
import { createLiveScene, parseScene } from '../../../src/scene/index.js';

beforeAll(initWorld);

const size = { width: 800, height: 400 };
const viewportAt = (position) => new Viewport({ position, target: [0, 0, 0] }, size);

function editorOf(text, switches = {}) {
  const live = createLiveScene();
  live.update(parseScene(text));
  const set = (name, values) => live.update(live.scene.set(name, values));
  return { live, editor: new SceneEditor({ live, viewport: viewportAt([0, 0, 10]), set, ...switches }) };
}

test.each([0, 0.01, 1.2, 3])('a floor seen from a height of %d flings nothing away', (height) => {
  const follow = followPointer(viewportAt([0, height, 10]), [0, 0, 0], [400, 200], { normal: [0, 1, 0] });
  for (let up = 0; up < 200; up += 2) {
    const point = follow([410, 200 - up]);
    expect(point[1]).toBeCloseTo(0, 9);
    expect(distance(point, [0, 0, 0])).toBeLessThan(50);
  }
});

test('importing the element touches no DOM', async () => {
  expect((await import('../../../src/entries/element.js')).HitLabElement.labs.length).toBeGreaterThan(0);
});

test('zooming keeps what is under the pointer, and orbiting stops short of the pole', () => {
  const viewport = viewportAt([2, 3, 10]);
  const point = viewport.unproject([650, 90], viewport.reach);
  expect(
    distance(new Viewport(zoom(viewport.view, viewport, 0.4, [650, 90]), size).project(point), [650, 90]),
  ).toBeLessThan(1e-6);
  const { position } = orbit(viewport.view, viewport, [0, 1e4]);
  expect(position[1]).toBeCloseTo(viewport.reach, 1);
  expect(position[2]).toBeGreaterThan(0);
});

test('a drag writes short numbers, and leaves alone those that did not move', () => {
  const { live, editor } = editorOf('sphere ball at (0, 0.123456789, 0)');
  editor.moveThing(live.body('ball'), [1.23456789, 0.123456789, 0]);
  expect(live.scene.text).toBe('sphere ball at (1.235, 0.123456789, 0)');
});

test.each(['sphere', 'box', 'capsule', 'mesh'])('with collision on, a %s slides along a thin wall', (kind) => {
  const { live, editor } = editorOf(`${kind} mover scale 0.5\nbox wall at (2, 0, 0) halfExtents (0.01, 9, 9)`, {
    colliding: true,
  });
  const grabbed = live.body('mover');
  for (const height of [1, 2, 3]) editor.moveThing(grabbed, [20, height, 0]);
  const { position, id } = live.body('mover');
  expect(position[0]).toBeGreaterThan(1);
  expect(position[0]).toBeLessThan(1.75);
  expect(position[1]).toBeCloseTo(3, 2);
  expect(live.world.body(id).position).toEqual(position);
  expect(live.overlaps('mover')).toEqual([]);
});

test('a triangle far from its origin turns and grows about its own middle', () => {
  const { live, editor } = editorOf('triangle sail a (5, 0, 0) b (8, 0, 0) c (5, 3, 0)');
  turnThing(editor, live.body('sail'), rotationAbout([0, 0, 1], 1));
  scaleThing(editor, live.body('sail'), 2, 0);
  expect(distance(pivotOf(live.body('sail')), [6, 1, 0])).toBeLessThan(0.01);
  expect(live.body('sail').scale).toEqual([2, 1, 1]);
});

test('a stick rests in its dead zone, and then runs from 0 to 1', () => {
  expect(withDeadZone(0.1, -0.1)).toEqual([0, 0]);
  expect(withDeadZone(0.19, 0)[0]).toBeLessThan(0.02);
  expect(Math.hypot(...withDeadZone(1, 1))).toBeCloseTo(1);
});
