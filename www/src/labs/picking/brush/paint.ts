/** Shows a selection. The picked triangles of a mesh become a mesh of their own, so any number are shaded and hidden. */

import { Mesh } from '../../../core/index.js';
import type { Pose } from '../../../math/pose.js';
import { addScaled, mix, scale } from '../../../math/vector.js';
import { blend } from '../../../render/palette.js';
import type { Sketch } from '../../../render/sketch.js';
import type { Viewport } from '../../../render/viewport.js';
import type { SceneBody } from '../../../scene/index.js';
import type { MeshShape } from '../../../shapes/mesh.js';
import { isMeshBody, type Selection } from './selection.js';

const COLOR = blend('hit', 0.8, 'lit');
/** The share of the way to the eye that painted triangles are moved. They then cover the same pixels, but win the depth test. */
const LIFT = 0.001;

/** A mesh is painted in runs of this many triangles, so that a small stroke rebuilds only a few runs. */
const RUN = 8192;

/** The picked triangles of one run. */
interface PaintedRun {
  base: Mesh;
  flags: Uint8Array;
  shape: MeshShape | undefined;
}

export class Paint {
  private paintedRuns = new Map<string, PaintedRun>();

  draw(sketch: Sketch, bodies: readonly SceneBody[], selection: Selection): void {
    const { list } = sketch;
    // The tint of a body that a ray hits would pass for paint.
    list.tints.clear();
    const before = this.paintedRuns;
    this.paintedRuns = new Map();
    for (const body of bodies) {
      const flags = selection.flagsOf(body);
      const solid = flags && list.solids.find(({ name }) => name === body.name);
      if (!flags || !solid) continue;
      if (!isMeshBody(body)) {
        list.tints.set(solid, COLOR);
        continue;
      }
      for (let start = 0; start < flags.length; start += RUN) {
        const key = `${start} ${body.name}`;
        const painted = coatOf(body.shape, flags, start, before.get(key));
        this.paintedRuns.set(key, painted);
        const { shape } = painted;
        if (shape) sketch.solid({ shape, ...lifted(body, sketch.viewport), color: COLOR, shadow: false });
      }
    }
    for (const [key, { shape }] of before) if (shape !== this.paintedRuns.get(key)?.shape) shape?.mesh.dispose();
  }

  dispose(): void {
    for (const { shape } of this.paintedRuns.values()) shape?.mesh.dispose();
    this.paintedRuns.clear();
  }
}

function coatOf(whole: MeshShape, flags: Uint8Array, start: number, last: PaintedRun | undefined): PaintedRun {
  const end = Math.min(start + RUN, flags.length);
  const isKept = last?.base === whole.mesh && (last.flags === flags || agree(last.flags, flags, start, end));
  return { base: whole.mesh, flags, shape: isKept ? last.shape : pickedOf(whole, flags, start, end) };
}

function agree(first: Uint8Array, second: Uint8Array, start: number, end: number): boolean {
  for (let index = start; index < end; index++) if (first[index] !== second[index]) return false;
  return true;
}

function pickedOf(whole: MeshShape, flags: Uint8Array, start: number, end: number): MeshShape | undefined {
  const corners: number[] = [];
  for (let corner = 3 * start; corner < 3 * end; corner++) {
    if (!flags[Math.floor(corner / 3)]) continue;
    for (let axis = 0; axis < 3; axis++) corners.push(whole.positions[3 * whole.indices[corner] + axis]);
  }
  if (corners.length === 0) return undefined;
  const indices = new Uint32Array(corners.length / 3).map((_, index) => index);
  const triangles = { positions: new Float32Array(corners), indices };
  return { type: 'mesh', ...triangles, mesh: new Mesh(triangles) };
}

function lifted({ position, rotation, scale: stretch, shear }: Pose, viewport: Viewport): Pose {
  if (viewport.orthographic) {
    return { position: addScaled(position, viewport.forward, -LIFT * viewport.reach), rotation, scale: stretch, shear };
  }
  return { position: mix(position, viewport.view.position, LIFT), rotation, scale: scale(stretch, 1 - LIFT), shear };
}
