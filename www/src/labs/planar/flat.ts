// What the 2D labs share for laying out a picture. Nothing here decides a hit.

import type { Vec2 } from '../../core/index.js';
import type { FlatView, LabFrame } from '../../lab-kit/lab.js';
import { boundsOf } from '../../math/bounds.js';
import { roundStep, roundTo } from '../../math/numbers.js';
import { add, distance, mix, type Point, subtract, toVec2, toVec3 } from '../../math/vector.js';
import { AUTHORED_ASPECT } from '../../render/framing.js';
import { type Item, type LiveScene, type PlanarShape, readKey, type Scene } from '../../scene/index.js';

export const USUAL_VIEW: FlatView = { center: [0, 0.3], height: 9 };

/** A fitted view is this many times as large as what it holds. */
const MARGIN = 1.3;
/** About how many places a dragged point can land on, from the top of the picture to the bottom. */
const SNAPS_A_VIEW = 150;

/** Dragged points land on a fine grid, so that the text stays short and a point can be put exactly on an edge. */
export function snapped([x, y]: Point, { view }: Pick<LabFrame, 'view'>): Vec2 {
  const step = roundStep((view.orthographic?.height ?? 1) / SNAPS_A_VIEW);
  return [roundTo(x, step), roundTo(y, step)];
}

export function cornersOf({ min, max }: { min: Point; max: Point }): Vec2[] {
  return [
    [min[0], min[1]],
    [max[0], min[1]],
    [max[0], max[1]],
    [min[0], max[1]],
  ];
}

export function itemsOfKind(frame: Pick<LabFrame, 'live'>, kind: string): Item[] {
  return frame.live.lines.items.filter((item) => item.kind === kind);
}

/** The first fault of a scene's 2D shapes, as a sentence. */
export function firstFaultOf({ planar }: LiveScene): string | undefined {
  const broken = planar && [...planar.bodies, ...planar.queries].find(({ fault }) => fault);
  return broken ? `${broken.name}: ${broken.fault?.message}` : undefined;
}

/** The points that a view of a line must hold. A swept shape counts at both its ends. */
function extentOf({ item, center, radius, rings }: PlanarShape): Point[] {
  const points = rings[0] ?? [subtract(center, [radius, radius]), add(center, [radius, radius])];
  if (item.kind !== 'ray2d') return points;
  const shift = subtract(readKey<Vec2>(item, 'to'), center);
  return [...points, ...points.map((point) => add(point, shift))];
}

/**
 * The first view of a scene. It is that of a `camera` line with a `height`. Failing that it holds all of the scene,
 * if that has marks or if the usual view would crop or lose it.
 */
export function fitUnlessWithin(usual: FlatView): (scene: Scene, live: LiveScene) => FlatView | undefined {
  return (scene, { planar, evaluation, lines }) => {
    const camera = lines.get('');
    const written = camera && readKey<number | undefined>(camera, 'height');
    if (camera && written) return { center: toVec2(readKey<number[]>(camera, 'target')), height: written };

    const shapes = planar ? [...planar.bodies, ...planar.queries] : [];
    const points = [...shapes.flatMap(extentOf), ...(evaluation?.extent() ?? [])];
    if (points.length === 0) return undefined;
    const { min, max } = boundsOf(points.map(toVec3));
    const [width, height] = subtract(max, min);
    const fitted = { center: toVec2(mix(min, max, 0.5)), height: MARGIN * Math.max(height, width / AUTHORED_ASPECT) };
    const isCropped = distance(fitted.center, usual.center) + fitted.height / 2 > 0.7 * usual.height;
    const isLost = fitted.height < usual.height / 4;
    return fitted.height > 0 && (scene.isAuthored || isCropped || isLost) ? fitted : undefined;
  };
}
