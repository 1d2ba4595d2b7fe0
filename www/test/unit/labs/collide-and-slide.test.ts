import { beforeAll, expect, test } from 'vitest';
import { init } from '../../../src/core/index.js';
import { FAULTS } from '../../../src/labs/lessons/collide-and-slide/faults.js';
import lesson from '../../../src/labs/lessons/collide-and-slide/index.js';
import { findSlide, firstBendOf } from '../../../src/labs/lessons/collide-and-slide/slide.js';
import { FRAMES, runTrial } from '../../../src/labs/lessons/collide-and-slide/trial.js';
import { add, distance } from '../../../src/math/vector.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

function open(text: string) {
  const live = createLiveScene();
  live.update(parseScene(text));
  return live;
}

const trialOf = (id: string, edit = (text: string) => text) =>
  runTrial(open(edit(FAULTS.find((fault) => fault.id === id).scene())));

test('the lesson’s formula gives the place that the core slides to', () => {
  const slide = findSlide(open(lesson.scene));
  const { at, along } = firstBendOf(slide);
  expect(distance(add(at, along), slide.result.position)).toBeLessThan(0.002);
});

test('the textbook shakes in the corner, and hitlab rests there', () => {
  const { textbook, robust } = trialOf('jitter');
  expect(distance(textbook[FRAMES], textbook[FRAMES - 1])).toBeGreaterThan(0.3);
  expect(distance(textbook[FRAMES], textbook[FRAMES - 2])).toBeLessThan(0.02);
  expect(distance(robust[FRAMES], robust[FRAMES - 1])).toBeLessThan(1e-6);
});

test('the textbook stops at the seam unless gravity is weak, and hitlab crosses it', () => {
  const { textbook, robust } = trialOf('seam');
  expect(textbook[FRAMES][0]).toBeCloseTo(-0.4, 6);
  expect(robust[FRAMES][0]).toBeCloseTo(0.9, 3);
  expect(trialOf('seam', (text) => text.replace('-2.6', '-1')).textbook[FRAMES][0]).toBeGreaterThan(0.7);
});

test('the textbook creeps by gravity times the sine of the slope, and hitlab stands', () => {
  const { textbook, robust } = trialOf('creep');
  expect(distance(textbook[FRAMES], textbook[0])).toBeCloseTo(3 * Math.sin((24 * Math.PI) / 180), 2);
  expect(distance(robust[FRAMES], robust[0])).toBeLessThan(0.002);
});
