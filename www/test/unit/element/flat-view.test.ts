import { expect, test } from 'vitest';
import { flatCameraOf } from '../../../src/element/attributes.js';
import { stateOf } from '../../../src/element/share.js';
import { withScene } from '../../../src/print/open-scene.js';
import { drawSvg, USUAL_SIZE } from '../../../src/print/picture.js';
import { flatView } from '../../../src/render/framing.js';

test('a shared 2D figure keeps its pan and zoom', () => {
  const view = flatView([3.5, -2], 4);
  const host = { element: { getAttribute: () => null }, rig: { flat: true, moved: true, goal: view } };
  const { camera } = stateOf({ host, live: { scene: { text: '' } }, defaults: { camera: true } });
  expect(flatCameraOf(camera)).toEqual(view);
});

test('in 2D the camera attribute does what the camera line does, and needs a height', async () => {
  const draw = (text: string, camera?: string) =>
    withScene({ text }, '.', (scene) => drawSvg(scene, { camera }, USUAL_SIZE));
  const usual = await draw('disc coin');
  const byAttribute = await draw('disc coin', 'target (1, 0, 0) height 6');
  expect(byAttribute).toBe(await draw('camera target (1, 0, 0) height 6\ndisc coin'));
  expect(byAttribute).not.toBe(usual);
  expect(await draw('disc coin', 'at (1, 2, 9)')).toBe(usual);
});
