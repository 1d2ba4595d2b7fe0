import { cameraOf, overlaysOf } from '../element/attributes.js';
import { LABS } from '../labs/index.js';
import { renderSvg } from '../render/backends/svg.js';
import type { Size } from '../render/display-list.js';
import { DARK_PALETTE, LIGHT_PALETTE } from '../render/palette.js';
import { markDrawing, pictureOfScene } from '../render/picture/scene-picture.js';
import type { Attributes, OpenScene } from './open-scene.js';

export const USUAL_SIZE: Size = { width: 720, height: 400 };

const PLANAR_KINDS = LABS.find(({ id }) => id === 'polygons')?.kinds ?? [];

/** A figure's first picture as an SVG file. Of a lab it draws the scene, without what the lab adds as it runs. */
export async function drawSvg({ live, lab }: OpenScene, attributes: Attributes, size: Size): Promise<string> {
  const { camera, caption, theme, overlays = '' } = attributes;
  await markDrawing.load();
  if (live.evaluation && !lab) {
    // A still picture cannot be paged through, so unless it is told a step it shows the whole construction.
    live.playback.stage = Number(attributes.step) >= 1 ? Number.parseInt(attributes.step ?? '', 10) - 1 : Infinity;
    live.update(live.scene);
  }
  const view = camera ? cameraOf(camera) : undefined;
  const isPlanar = live.scene.items.some(({ kind }) => PLANAR_KINDS.includes(kind));
  const list = isPlanar
    ? (await import('../labs/planar/polygons.js')).pictureOfPolygons(live, size)
    : pictureOfScene(live, size, { view, overlays: { ...lab?.overlays, ...overlaysOf(overlays.split(/[\s,]+/)) } });
  return renderSvg({ list, size, palette: theme === 'dark' ? DARK_PALETTE : LIGHT_PALETTE, title: caption });
}
