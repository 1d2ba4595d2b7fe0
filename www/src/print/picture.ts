import { cameraOf, flatCameraOf, overlaysOf } from '../element/attributes.js';
import { labThatDraws } from '../element/lab-library.js';
import { LABS } from '../labs/index.js';
import { renderSvg } from '../render/backends/svg.js';
import type { Size } from '../render/display-list.js';
import { DARK_PALETTE, LIGHT_PALETTE } from '../render/palette.js';
import { markDrawing, pictureOfScene } from '../render/picture/scene-picture.js';
import type { Attributes, OpenScene } from './open-scene.js';

export const USUAL_SIZE: Size = { width: 720, height: 400 };

/** Whether a figure of this scene is 2D. */
export function isFlat({ live, lab }: OpenScene): boolean {
  return lab ? Boolean(lab.flat) : labThatDraws(LABS, live.scene)?.id === 'polygons';
}

/** A figure's first picture as an SVG file. Of a lab it draws the scene, without what the lab adds as it runs. */
export async function drawSvg(scene: OpenScene, attributes: Attributes, size: Size): Promise<string> {
  const { live, lab } = scene;
  const { camera, caption, theme, overlays = '' } = attributes;
  await markDrawing.load();
  if (live.evaluation && !lab) {
    // A still picture cannot be paged through, so unless it is told a step it shows the whole construction.
    live.playback.stage = Number(attributes.step) >= 1 ? Number.parseInt(attributes.step ?? '', 10) - 1 : Infinity;
    live.update(live.scene);
  }
  const view = camera ? (isFlat(scene) ? flatCameraOf : cameraOf)(camera) : undefined;
  const shown = { ...lab?.overlays, ...overlaysOf(overlays.split(/[\s,]+/)) };
  const list = isFlat(scene)
    ? (await import('../labs/planar/picture.js')).pictureOfPlane(live, size, shown, view)
    : pictureOfScene(live, size, { view, overlays: shown });
  return renderSvg({ list, size, palette: theme === 'dark' ? DARK_PALETTE : LIGHT_PALETTE, title: caption });
}
