import { beforeAll, expect, test } from 'vitest';
import { init } from '../../../src/core/index.js';
import { writeParagraph } from '../../../src/lab-kit/prose-text.js';
import { COURSE } from '../../../src/labs/games/character/course.js';
import lab from '../../../src/labs/games/character/index.js';
import { readLevel, sceneOfMesh } from '../../../src/labs/games/character/level.js';
import { noteworthy, reasonOf } from '../../../src/labs/games/character/reasons.js';
import { Run, TICK } from '../../../src/labs/games/character/run.js';
import { distance } from '../../../src/math/vector.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

const DEFAULTS = { maxSlope: 45, stepHeight: 0.36, snapDistance: 0.36, speed: 4, jump: 7 };
const [AHEAD, RIGHT, STILL] = [
  [0, 0, -1],
  [1, 0, 0],
  [0, 0, 0],
];

function play(text: string, at?: number[]) {
  const live = createLiveScene();
  const scene = parseScene(text);
  live.update(at ? scene.set('player', { at }) : scene);
  const run = new Run(readLevel(live), live);
  const hold = (steer, seconds: number, settings = {}) => {
    for (let tick = 0; tick < seconds / TICK; tick++) run.tick(steer, false, { ...DEFAULTS, ...settings });
    return run.now.position;
  };
  return { live, run, hold, told: () => reasonOf(noteworthy(run.moments), live) };
}

test.each([
  ['the low steps', -1.6, {}],
  ['the gentle ramp', -4.8, {}],
  ['the high steps, with a larger stepHeight', 1.6, { stepHeight: 0.51 }],
  ['the steep ramp, with a larger maxSlope', 4.8, { maxSlope: 56 }],
])('it walks up %s, on the ground throughout', (_, x, settings) => {
  const { run, hold } = play(COURSE, [x, 0.9, 1]);
  expect(hold(AHEAD, 1.5, settings)[1]).toBeCloseTo(2.4, 2);
  expect(run.moments.slice(1).every(({ grounded }) => grounded)).toBe(true);
});

test.each([
  [[1.6, 0.9, 1], AHEAD, 'Step too high · 0.5 steps', 'The step is 0.50 high, and stepHeight is 0.36.'],
  [[4.8, 0.9, 1], AHEAD, 'Too steep · 55° ramp', 'The slope is 55°, and maxSlope is 45°.'],
  [[6, 0.9, 1.4], RIGHT, 'Blocked · low door', expect.any(String)],
  [[6, 0.9, 3.4], RIGHT, expect.stringMatching(/^No headroom/), expect.stringContaining('0.30 high')],
])('from %j it says why it stopped', (at, steer, title, text) => {
  const { hold, told } = play(COURSE, at);
  hold(steer, 1.5);
  expect(told()).toMatchObject({ title, text, isStop: true });
  hold(STILL, 2.5);
  expect(told().isStop).toBe(false);
});

test('it goes through the tall door, is pushed by the wall, and rides the ferry and the lift', () => {
  expect(play(COURSE, [6, 0.9, -0.6]).hold(RIGHT, 0.8)[0]).toBeGreaterThan(8.5);
  expect(play(COURSE, [-7, 0.9, 2.5]).hold(STILL, 3.5)[0]).toBeCloseTo(-5, 2);
  expect(play(COURSE, [-1.6, 2.4, -8.25]).hold(STILL, 4)[2]).toBeCloseTo(-12.75, 2);
  const lift = play(COURSE, [1.95, 2.6, -17]);
  lift.hold(STILL, 3.6);
  expect(lift.hold(RIGHT, 0.6)[1]).toBeCloseTo(5.9, 2);
  expect(lift.live.nameOf(lift.run.now.ground.body)).toBe('tower');
  expect(lift.run.recording.replay()).toMatchObject({ checked: lift.run.recording.frameCount, differences: [] });
});

test('it jumps once for a press, and not again in the air', () => {
  const { run, hold } = play(COURSE);
  hold(STILL, 0.1);
  for (let tick = 0; tick < 30; tick++) run.tick(STILL, tick % 10 === 0, DEFAULTS);
  hold(STILL, 1);
  const rise = Math.max(...run.moments.map(({ position }) => position[1])) - 0.9;
  expect(Math.abs(rise - 7 ** 2 / (2 * 18))).toBeLessThan(0.07);
  expect(run.now.grounded).toBe(true);
});

test('with no player line it starts indoors, clear of the walls, and comes back after a fall', () => {
  const { run, hold } = play(`box floor at (0, 5, 0) halfExtents (4, 0.5, 4)
box roof at (0, 9, 0) halfExtents (4, 0.5, 4)
box pillar at (0, 7, 0) halfExtents (1, 1.5, 1)
box cap at (0, 10, 0) halfExtents (1.4, 1.4, 1.4) rotate (0, 0, 45)`);
  const start = hold(STILL, 0.5);
  expect(start[1]).toBeCloseTo(6.4, 2);
  const away = [start[0], 0, start[2]].map((part) => part / Math.hypot(start[0], start[2]));
  const ticks = Array.from({ length: 150 }, () => run.tick(away, false, DEFAULTS) && run.now.position);
  expect(distance(ticks.find(Boolean), start)).toBeLessThan(0.1);
});

test.each([10, 0.1, 5000])('a mesh that is %d from its middle to its edge is a level to stand on', (half) => {
  const positions = Float32Array.from([-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1], (part) => part * half);
  const { live, run, hold } = play(
    sceneOfMesh({ positions, indices: Uint32Array.of(0, 1, 2, 0, 2, 3) }, 'my level.obj'),
  );
  hold(AHEAD, 1);
  expect(run.now.grounded).toBe(true);
  expect(live.world.bounds(live.body('level').id).max[0]).toBeCloseTo(half === 10 ? 10 : 20, 3);
});

test('a run leaves the world as it found it, even an empty one', () => {
  for (const text of [COURSE, '', 'plane player']) {
    const { live, run, hold } = play(text);
    hold(AHEAD, 0.5);
    run.dispose();
    expect(live.world.size).toBe(live.bodies.length);
  }
});

test('the prose names the course’s terrace and ramp only on the course', () => {
  const words = (shown: string) =>
    JSON.stringify([lab.prose[0], lab.tryThis].map((text) => writeParagraph(text, (name) => name === shown)));
  expect(words('onCourse')).toMatch(/terrace.*green ramp/);
  expect(words('onOwnLevel')).toContain('through your level');
  expect(words('onOwnLevel')).not.toMatch(/terrace|red steps|green ramp/);
});
