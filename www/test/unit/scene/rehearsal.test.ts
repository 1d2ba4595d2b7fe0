import { expect, test } from 'vitest';
import { LABS } from '../../../src/labs/index.js';
import { review } from '../../../src/print/faults.js';
import { withScene } from '../../../src/print/open-scene.js';

async function faultsOfLab(lab: string, settings: string) {
  const attributes = { lab, settings };
  const { faults, warnings } = await withScene(attributes, '.', (scene) => review(scene, attributes));
  return [...faults, ...warnings].map(({ message }) => message);
}

test.each(LABS.map(({ id }) => id))('the settings of %s are checked without a page', async (lab) => {
  expect(await faultsOfLab(lab, 'nonsense=1')).toEqual([expect.stringContaining('has no setting "nonsense"')]);
});

test.each([
  ['crosshair', 'reach=6 takes=nearest', []],
  ['crosshair', 'reach=60', ['The setting "reach" must be a number from 1 to 10, not "60".']],
  ['polygons', 'bounds=maybe', ['The setting "bounds" must be on or off, not "maybe".']],
])('%s with %s', async (lab, settings, faults) => expect(await faultsOfLab(lab, settings)).toEqual(faults));
