import { beforeAll, expect, test } from 'vitest';
import { nearestMiss } from '../../../src/app/panels/nearest-miss.js';
import { labCalled, opensOnLesson } from '../../../src/app/state/labs.js';
import { Notices } from '../../../src/app/state/notices.js';
import { init } from '../../../src/core/index.js';
import { createLiveScene, parseScene } from '../../../src/scene/index.js';

beforeAll(init);

test.each([
  ['ray look from (-4, 1.5, 0) to (4, 1.5, 0)', 'near', 'missed'],
  ['ray look from (-4, 0, 0) to (-1.2, 0, 0)', 'near', 'beyond-range'],
  ['ray look from (-4, 0, 0) to (4, 0, 0) mask (3)', 'near', 'masked'],
  ['ray look from (-4, 0, 0) to (4, 0, 0)', undefined, undefined],
  ['closest look at (0, 50, 0) range 1', undefined, undefined],
])('the results say what %s came nearest to hitting', (line, body, outcome) => {
  const live = createLiveScene();
  live.update(parseScene(`sphere far at (0, 9, 0)\nsphere near\n${line}`));
  const verdict = nearestMiss(live, 'look');
  expect(verdict && live.nameOf(verdict.body)).toBe(body);
  expect(verdict?.outcome).toBe(outcome);
});

test('a notice about the scene goes with that scene, and a warning about storage stays', () => {
  const notices = new Notices();
  notices.show({ id: 'import', tone: 'info', text: 'Imported.', isAboutScene: true });
  notices.show({ id: 'storage', tone: 'warning', text: 'Not saved.' });
  notices.hideThoseAboutScene();
  expect(notices.value.map(({ id }) => id)).toEqual(['storage']);
});

test('a phone opens a lesson on its text, and a game or a timeline on its controls', () => {
  const onText = ['rays', 'polygons', 'marble', 'arena', 'recording'].filter((id) => opensOnLesson(labCalled(id)));
  expect(onText).toEqual(['rays', 'polygons']);
});
