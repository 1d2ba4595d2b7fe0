import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { init } from '../../../src/core/index.js';
import { ChaseCamera } from '../../../src/lab-kit/course/chase-camera.js';
import { readCourse } from '../../../src/labs/games/marble/course.js';
import { BLANK_LEVEL, LEVELS } from '../../../src/labs/games/marble/levels.js';
import { Run } from '../../../src/labs/games/marble/run.js';
import { sceneOfStep } from '../../../src/labs/games/marble/scene-of-step.js';
import { distance } from '../../../src/math/vector.js';
import { createLiveScene, parseScene } from '../../../src/scene/index.js';
import { hold, RUNS_FILE } from './marble-keys.js';

const RUNS = JSON.parse(readFileSync(RUNS_FILE, 'utf8'));
const SIZE = { width: 800, height: 600 };

beforeAll(() => init());

function play(text: string, keys = '') {
  const live = createLiveScene();
  live.update(parseScene(text));
  const run = new Run(readCourse(live), live);
  for (const key of keys) hold(run, Number(key));
  return { live, run };
}

test.each(LEVELS)('a recorded run finishes $title within its par, by every checkpoint', ({ id, scene, par }) => {
  const { run } = play(scene, RUNS[id]);
  expect(run).toMatchObject({ finished: true, falls: 0 });
  expect(run.reached.size).toBe(run.course.checkpoints.length);
  expect(run.now.seconds).toBeLessThan(par);
  expect(run.recording.replay().differences).toEqual([]);
});

test('a fall goes back to the last checkpoint', () => {
  const { run } = play(`${BLANK_LEVEL}checkpoint middle at (0, 6, -3)`, '1'.repeat(8));
  while (run.falls === 0) run.tick([1, 0, 0]);
  expect(run.now).toMatchObject({ position: [0, 6.5, -3], velocity: [0, 0, 0] });
});

test.each([0.01, 1, 500])('a bare mesh of size %d gets a start on it and a goal across it', (size) => {
  const { run } = play(`mesh land builtin hills scale ${size}`, '0');
  expect(run.now.contacts.length).toBeGreaterThan(0);
  expect(run.course.start[2] - run.course.goals[0].at[2]).toBeGreaterThan(size);
});

test('the camera keeps its distance, unless a wall is in the way', () => {
  const gap = (text: string) => {
    const view = new ChaseCamera().follow(play(text).live.world, [0, 6.5, 0], 0.5, 0.1, SIZE);
    return distance(view.position, view.target);
  };
  expect(gap(BLANK_LEVEL)).toBeCloseTo(9.5);
  expect(gap(`${BLANK_LEVEL}box wall at (0, 6, 4) halfExtents (9, 9, 1)`)).toBeCloseTo(2.7 / Math.cos(0.5));
});

test('the step that ran into a wall opens as a spherecast that hits it', () => {
  const { live, run } = play(`${BLANK_LEVEL}box wall at (0, 6, -4)`, '1'.repeat(12));
  const bump = run.recording.replay().incidents.find(({ obstacle }) => live.nameOf(obstacle) === 'wall');
  const step = run.recording.read().frames[bump.frame][bump.index];
  if (step.type !== 'step') throw new Error(`${step.type} is not a step`);
  const opened = createLiveScene();
  opened.update(sceneOfStep(live.scene, run.course, step, 0, { position: [0, 9, 9], target: [0, 0, 0] }));
  expect(opened.results.step.hit?.body).toBe('wall');
});

test.each([
  [
    'rides a lift far down',
    'box lift at (0, 5.7, 0) halfExtents (3, 0.3, 3)\nmotion down bodies (lift) by (0, -20, 0) period 12',
    -13.5,
  ],
  ['drops to a plane far below', 'plane ground at (0, -30, 0)', -29.5],
])('a marble that %s has not fallen, and can finish there', (_, bodies, height) => {
  const { run } = play(`marble player at (0, 6.5, 0)\n${bodies}\ngoal end at (0, ${height - 0.5}, 0)`);
  while (!run.finished && run.now.seconds < 8) run.tick([0, 0, 0]);
  expect(run).toMatchObject({ finished: true, falls: 0 });
});

test('a wall that is a plane catches no fall', () => {
  const { run } = play('marble player at (0, 6.5, 0)\nplane wall at (-9, 0, 0) rotate (0, 0, -90)');
  while (run.now.seconds < 3) run.tick([0, 0, 0]);
  expect(run.falls).toBeGreaterThan(0);
});
