// The page of the frame benchmark: a figure with a heavy scene, and a clock round all the script that a drag runs.

import '../www/src/entries/element.js';
import { bumpyRing } from './inputs/meshes.js';

const CROWD_SIDE = 32;

function crowdText(count: number): string {
  const lines = Array.from({ length: count }, (_, index) => {
    const cell = [index % CROWD_SIDE, Math.floor(index / CROWD_SIDE ** 2), Math.floor(index / CROWD_SIDE) % CROWD_SIDE];
    const at = cell.map((step, axis) =>
      ((step - (axis === 1 ? 0 : 16) + Math.sin(index * (axis + 2)) / 3) / 10).toFixed(3),
    );
    return `${['sphere', 'box', 'capsule'][index % 3]} body${index} at (${at.join(', ')}) scale 0.02`;
  });
  return lines.join('\n');
}

/** Marks of five kinds in a ring, all of which move with the ray's start. Two in five have a label. */
function marksText(count: number): string {
  const lines = Array.from({ length: count }, (_, index) => {
    const degrees = (360 * index) / count;
    const at = `{look.from / 8 + ${0.6 + (index % 5) / 5} * (cos(${degrees}), sin(${degrees}), 0)}`;
    const kinds = [
      `dot mark${index} at ${at} label "*p*_${index}"`,
      `segment mark${index} from {ball.at} to ${at}`,
      `arrow mark${index} from {look.from} to ${at}`,
      `angle mark${index} at ${at} from {ball.at} to {look.from}`,
      `label mark${index} at ${at} text "{look.from.y}"`,
    ];
    return kinds[index % kinds.length];
  });
  return `sphere ball radius 0.5\n${lines.join('\n')}`;
}

export const SCENES = {
  'a million triangles': () => 'mesh ring src ring',
  '10,000 bodies': () => crowdText(10_000),
  '100 marks': () => marksText(100),
};

const RAY_START = [-2.4, 0.1, 0.8];

/** In milliseconds. */
interface FrameTime {
  /** The frame and the pointer's move that caused it. */
  script: number;
  /** The rest: where WebGL runs in software, copying its canvas stands still until the drawing is done. */
  waiting: number;
}

const times: FrameTime[] = [];

/** Gives where the ray's start is on the screen. */
export async function show(name: keyof typeof SCENES): Promise<[number, number]> {
  const figure = document.createElement('hit-lab');
  figure.meshProvider = () => bumpyRing(1_000_000);
  figure.text = `camera at (0, 2.5, 5.5) target (0, 0, 0)\nray look from (${RAY_START.join(', ')}) to (2.4, 0.1, 0)\n${SCENES[name]()}`;
  document.body.replaceChildren(figure);
  await figure.ready;
  if (figure.error) throw figure.error.error;
  return figure.project(RAY_START);
}

/** Those of each frame since the last call. */
export function takeTimes(): FrameTime[] {
  return times.splice(0);
}

const nextFrame = requestAnimationFrame.bind(window);
export const frameDrawn = (): Promise<number> => new Promise(nextFrame);

let waiting = 0;
const { drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (source: CanvasImageSource, ...place: number[]) {
  const start = performance.now();
  Reflect.apply(drawImage, this, [source, ...place]);
  if (source instanceof HTMLCanvasElement && !source.getContext('2d')) waiting += performance.now() - start;
};

let moveStart = 0;
let moveTime = 0;
addEventListener('pointermove', () => (moveStart = performance.now()), { capture: true });
addEventListener('pointermove', () => (moveTime += performance.now() - moveStart));
window.requestAnimationFrame = (callback) =>
  nextFrame((time) => {
    const start = performance.now();
    callback(time);
    times.push({ script: performance.now() - start + moveTime - waiting, waiting });
    moveTime = 0;
    waiting = 0;
  });
