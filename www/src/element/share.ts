// What a figure shows now, in the form that links carry. Loaded when it is first asked for.

import { toDegrees } from '../math/angles.js';
import { roundTo, toDigits } from '../math/numbers.js';
import { distance } from '../math/vector.js';
import type { View } from '../render/display-list.js';
import { embedMeshes, meshSources, replaceSources } from '../scene/embed.js';
import { type LiveScene, writtenKey } from '../scene/index.js';
import { wholeMeshes } from '../scene/model/meshes.js';
import { type SharedScene, sceneLink } from '../scene/shared-scene.js';
import { readAttribute } from './attribute-table.js';
import { download } from './download.js';
import type { FigureParts } from './host.js';

/** A view as the keys of a `camera` line, rounded to far less than a pixel. */
function cameraKeys({ position, target, up, fovY, orthographic }: View): string {
  const step = 10 ** Math.floor(Math.log10(distance(position, target) / 2000));
  const point = (at: readonly number[]) => `(${at.map((value) => roundTo(value, step)).join(', ')})`;
  const degrees = fovY && roundTo(toDegrees(fovY), 0.01);
  const keys = [`at ${point(position)} target ${point(target)}`];
  if (up && String(up) !== '0,1,0') keys.push(`up (${up.join(', ')})`);
  if (degrees && degrees !== 35) keys.push(`fov ${degrees}`);
  if (orthographic) keys.push(`orthographic height ${toDigits(orthographic.height, 5)}`);
  return keys.join(' ');
}

export function stateOf({ host: { element, rig }, lab, authored, live, defaults }: FigureParts): SharedScene {
  const hasOwnView = defaults.camera && (rig.moved || readAttribute(element, 'camera') !== null);
  const step = lab?.step ?? authored?.step;
  return {
    lab: lab?.lab.id,
    caption: readAttribute(element, 'caption') ?? undefined,
    camera: hasOwnView ? cameraKeys(rig.goal) : undefined,
    step: step === undefined ? undefined : String(step + 1),
    settings: lab?.settings.text,
    text: live.scene.text === lab?.lab.scene ? undefined : live.scene.text,
  };
}

/** The scene's text with every mesh that has arrived inside it, wherever it came from. */
export function wholeText({ scene, bodies }: LiveScene): string {
  const shapes = new Map(bodies.map(({ item, shape }) => [writtenKey(item, 'src'), shape]));
  return embedMeshes(scene, (src) => {
    const shape = shapes.get(src);
    return shape?.type === 'mesh' ? (wholeMeshes.get(shape.mesh) ?? shape) : undefined;
  }).text;
}

/** The scene's text with each mesh file named by its full address. */
function textWithAddresses({ scene }: LiveScene, base: string): string {
  const files = meshSources(scene).filter((src) => scene.get(src)?.kind !== 'meshdata');
  return replaceSources(scene, new Map(files.map((src) => [src, new URL(src, base).href]))).text;
}

/** Meshes go in the link where they fit, and otherwise by address. A scene that is still too big goes as a file. */
export async function openInPlayground(figure: FigureParts, address: string): Promise<void> {
  const { host, live } = figure;
  const playground = new URL(address, document.baseURI);
  if (!/^https?:$/.test(playground.protocol)) throw new Error(`The playground must be on HTTP, not at ${playground}.`);
  const state = stateOf(figure);
  const linkWith = (text: string) => sceneLink(playground, { ...state, text: state.text && text });
  const whole = wholeText(live);
  let link = await linkWith(whole);
  if (!host.element.meshProvider) link ??= await linkWith(textWithAddresses(live, host.baseUrl));
  if (link) {
    open(link, '_blank', 'noopener');
    return;
  }
  download('scene.hitlab', whole);
  throw new Error(`This scene is too big for a link, so it was saved as a file. Open that at ${playground}`);
}
