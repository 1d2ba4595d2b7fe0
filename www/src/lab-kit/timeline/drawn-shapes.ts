import type { BodyId, HeightField, Hull, Mesh } from '../../core/index.js';
import { stateOf } from '../../inspect/probes.js';
import type { BodyFields, RecordedBody, RecordedShape, SharedCopy } from '../../inspect/recording/calls.js';
import type { Playback } from '../../inspect/recording/playback.js';
import type { DrawnShape, Solid } from '../../render/display-list.js';
import type { PlacedShape } from '../../scene/index.js';
import { fieldShapeOf } from '../../shapes/heightfield.js';

/** A recording's bodies as the picture takes them. Every kind of shape must have been loaded. */
export class DrawnShapes {
  private readonly shapes = new WeakMap<object, DrawnShape>();
  private readonly solidOfBody = new WeakMap<RecordedBody, Solid>();
  private last: { moment: number; solids: Solid[]; byId: Map<BodyId, Solid> } | undefined;

  constructor(private readonly playback: Playback) {}

  /** What has not changed stays the same object, so that its picture is used again. */
  solidsAt(moment: number, movers: ReadonlySet<BodyId>): { solids: Solid[]; byId: Map<BodyId, Solid> } {
    const { last } = this;
    if (last?.moment === moment) return last;
    const byId = new Map<BodyId, Solid>();
    for (const [id, body] of this.playback.bodiesAt(moment)) {
      const shape = this.shapeOf(body.shape);
      let solid = this.solidOfBody.get(body);
      if (solid?.shape !== shape) {
        const { position, rotation, scale, shear, sensor } = body;
        const look = sensor
          ? { color: 'normal', opacity: 0.2 }
          : movers.has(id)
            ? { color: 'query', opacity: 0.6 }
            : { color: 'body' };
        solid = { shape, position, rotation, scale, shear, ...look };
        this.solidOfBody.set(body, solid);
      }
      byId.set(id, solid);
    }
    const solids = [...byId.values()];
    const isSame = last?.solids.length === solids.length && solids.every((solid, at) => solid === last.solids[at]);
    this.last = { moment, solids: isSame ? last.solids : solids, byId };
    return this.last;
  }

  /** A body at a moment, or a probe that is in no world. */
  placed(probe: BodyId | BodyFields, moment: number): PlacedShape | undefined {
    if (typeof probe === 'number') {
      const body = this.playback.bodyAt(probe, moment);
      return body && { ...body, shape: this.shapeOf(body.shape) };
    }
    if (!probe.shape) return undefined;
    const state = stateOf(this.playback.standIns.body(probe));
    return { ...state, shape: 'shared' in probe.shape ? this.shapeOf(probe.shape) : (state.shape as DrawnShape) };
  }

  private shapeOf(shape: RecordedShape): DrawnShape {
    if (!('shared' in shape)) return shape as DrawnShape;
    const shared = this.playback.standIns.shared(shape.shared);
    const drawn = this.shapes.get(shared) ?? drawnShapeOf(this.playback.dataOf(shape.shared), shared);
    this.shapes.set(shared, drawn);
    return drawn;
  }
}

function drawnShapeOf(data: SharedCopy, shared: Mesh | Hull | HeightField): DrawnShape {
  if (data.kind === 'mesh')
    return { type: 'mesh', mesh: shared as Mesh, positions: data.positions, indices: data.indices };
  if (data.kind === 'heightfield') return fieldShapeOf(shared as HeightField, data.heights);
  const hull = shared as Hull;
  return { type: 'hull', hull, positions: Float32Array.from(hull.positions), indices: hull.indices };
}
