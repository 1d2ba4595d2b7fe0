import type { BodyId } from '../../core/index.js';
import type { BodyFields, RecordedBody, RecordedCall } from './calls.js';
import { applyChange } from './shared-copies.js';
import type { Resolve } from './values.js';

/** Only the core can take a matrix apart, so a body's last one is kept beside it, with the pose that came after. */
interface Entry extends Pick<BodyFields, 'matrix' | 'position' | 'rotation'> {
  whole: RecordedBody;
}

/** The world as it stood where the tape begins. Calls that leave the tape are folded into it. */
export class StartState {
  constructor(private readonly entries = new Map<BodyId, Entry>()) {}

  /** An update has a whole body, or a matrix, or a position, a rotation or both. */
  fold(call: RecordedCall): void {
    if (call.type === 'updateMesh' || call.type === 'updateHeightField') applyChange(call.shared, call);
    else if (call.type === 'remove') this.entries.delete(call.body);
    else if (call.type === 'add' || call.type === 'update') this.update(call.body, call.fields);
    else if (call.type === 'move' || call.type === 'moveAndSlide' || call.type === 'fall') {
      this.update(call.body, { position: call.result.position });
    }
  }

  /** A copy into which calls can be folded without changing this state. */
  copy(resolve: Resolve): StartState {
    const entries = new Map<BodyId, Entry>();
    for (const [id, { whole, ...since }] of this.entries) {
      const { shape } = whole;
      const own = 'shared' in shape ? { ...shape, shared: resolve(shape.shared) } : shape;
      entries.set(id, { ...since, whole: { ...whole, shape: own } });
    }
    return new StartState(entries);
  }

  /** The calls that build this state in an empty world. */
  calls(): RecordedCall[] {
    const calls: RecordedCall[] = [];
    for (const [body, { whole, matrix, position, rotation }] of this.entries) {
      calls.push({ type: 'add', body, fields: whole });
      if (matrix) calls.push({ type: 'update', body, fields: { matrix } });
      if (position) calls.push({ type: 'update', body, fields: { position } });
      if (rotation) calls.push({ type: 'update', body, fields: { rotation } });
    }
    return calls;
  }

  private update(id: BodyId, fields: BodyFields): void {
    const { matrix, position, rotation, shape } = fields;
    const entry = this.entries.get(id);
    if (shape) {
      this.entries.set(id, { whole: fields as RecordedBody });
    } else if (entry) {
      entry.position = matrix ? undefined : (position ?? entry.position);
      entry.rotation = matrix ? undefined : (rotation ?? entry.rotation);
      entry.matrix = matrix ?? entry.matrix;
    }
  }
}
