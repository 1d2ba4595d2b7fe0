import { beforeAll, expect, test } from 'vitest';
import { init, type World } from '../../../src/core/index.js';
import { record, sceneText } from '../../../src/inspect/index.js';
import { Playback } from '../../../src/inspect/recording/playback.js';
import { argumentsOf, summaryOf, whyThrough } from '../../../src/lab-kit/timeline/call-words.js';
import { DrawnShapes } from '../../../src/lab-kit/timeline/drawn-shapes.js';
import { drawFrame } from '../../../src/lab-kit/timeline/picture.js';
import { TimelineState } from '../../../src/lab-kit/timeline/state.js';
import { recordExample } from '../../../src/labs/tools/recording/example.js';
import { pictureOfScene } from '../../../src/render/picture/scene-picture.js';
import { Sketch } from '../../../src/render/sketch.js';
import { Viewport } from '../../../src/render/viewport.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';
import { busyGame } from './busy-game.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

const SIZE = { width: 800, height: 600 };
const PROBES = [-4.4, -2, 0, 0.3, 3].flatMap((x) => [-8, -3, 0.2, 8.1].flatMap((z) => [x, 9, z, 0, -1, 0]));
const looksOf = (world: World) => world.raycastBatch(PROBES);

function playBusyGame(frames: number) {
  const game = busyGame();
  const recording = record(game.world, { frames });
  const looks = Array.from({ length: 12 }, (_, frame) => {
    game.frame(frame);
    const seen = looksOf(game.world);
    recording.frame();
    return seen;
  });
  return { playback: new Playback(recording.read()), looks: looks.slice(-frames) };
}

test('the world of any moment is the one that the game had, in whatever order they are asked for', () => {
  const { playback, looks } = playBusyGame(8);
  for (const frame of [7, 0, 3, 2, 6, 6, 1]) {
    const moment = playback.momentOf(frame, playback.recorded.frames[frame].length);
    expect(looksOf(playback.worldAt(moment))).toEqual(looks[frame]);
  }
});

test('every kind of call is told and drawn, and each query opens as a scene', () => {
  const { playback } = playBusyGame(2);
  const state = new TimelineState(playback);
  const shapes = new DrawnShapes(playback);
  const bare: string[] = [];
  for (const [index, call] of state.calls.value.entries()) {
    state.goTo(1, index);
    expect([summaryOf(call, playback).text, ...argumentsOf(call, playback).flat()].join()).not.toMatch(
      /undefined|NaN|object/,
    );
    const list = pictureOfScene(createLiveScene(), SIZE);
    drawFrame(new Sketch(list, new Viewport(list.view, SIZE)), state, shapes, true);
    expect(list.marks.length).toBeGreaterThan(0);
    if (!('result' in call)) continue;
    if (!state.verdicts.value?.length && !playback.reportOf(call)) bare.push(call.type);
    const { world, query } = state.openCase();
    if (query) expect(parseScene(sceneText(world(), { query })).get('query')).toBeDefined();
  }
  expect(bare).toEqual(['fall', 'closestPoint', 'containsPoint', 'overlaps', 'distance', 'sensorEvents']);
});

test('a query has the verdicts that its filter gave it', () => {
  const state = new TimelineState(playBusyGame(2).playback);
  state.goTo(
    0,
    state.frames[0].findIndex(({ type }) => type === 'raycast'),
  );
  const outcomes = state.verdicts.value.map(({ body, outcome }) => `${state.playback.nameOf(body)} ${outcome}`);
  expect(outcomes[0]).toBe('blob hit');
  expect(outcomes).toContain('wall excluded');
});

test('the example has two events to jump between, and scrubbing keeps the same call open', () => {
  const state = new TimelineState(new Playback(recordExample()));
  expect(state.landmarks.map(({ text }) => text)).toEqual(['bolt went through fence', 'player was stopped by ledge']);
  const [through, stopped] = state.landmarks;
  expect(state.landmarkBeside(-1)).toBe(stopped);
  state.goTo(through.frame, through.index);
  expect(whyThrough(through.incident, state.call.value, state.playback, state.moment.value)).toMatch(
    /position was set/,
  );
  expect([state.landmarkBeside(-1), state.landmarkBeside(1)]).toEqual([undefined, stopped]);
  state.goTo(through.frame, 3);
  state.goTo(200);
  expect([state.index.value, state.call.value.type]).toEqual([1, 'raycast']);
});
