import type { Vec3 } from '../core/index.js';
import type { Color } from '../render/display-list.js';

/** A point that the reader can drag, focus and move by keys. */
export interface Handle {
  /** `name.part` for a scene's own handles: `look.from`, `sail.a`, `ball.radius`. */
  id: string;
  /** What a screen reader calls it. */
  label: string;
  /** The name of the thing that it belongs to, which it selects. */
  owner?: string;
  at: Readonly<Vec3>;
  color: Color;
  /** Keeps it on the line through `at` with this direction. Otherwise it moves in the view's plane. */
  along?: Readonly<Vec3>;
  /** Keeps it on the plane through `at` with this normal. */
  normal?: Readonly<Vec3>;
  /** For the keyboard alone: it shows only when focused, and the pointer goes through it. */
  quiet?: boolean;
  /** It can be grabbed, but shows only while it is pointed at, held or focused. */
  shy?: boolean;
  /** Called at each step of a drag, and with the starting point if the drag is cancelled. */
  move(to: Vec3): void;
}

export type Constraint = Pick<Handle, 'along' | 'normal'>;

export type GizmoMode = 'move' | 'rotate' | 'scale';
