// The recorder's own copies of meshes, hulls and height fields, which outlast a change to the original or its disposal.

import { HeightField, type HeightPatch, HitlabError, Hull, Mesh, trianglesOf } from '../../core/index.js';
import { isRefitted, type ShapeWatcher, shapeWatchers } from '../../core/recording.js';
import type { CallOf, MeshCopy, SharedCopy } from './calls.js';

export type Shared = Mesh | Hull | HeightField;
export type SharedChange = CallOf<'updateMesh' | 'updateHeightField'>;

export function copyOf(shared: Shared): SharedCopy {
  if (shared instanceof Mesh) {
    return { kind: 'mesh', ...trianglesOf(shared), ...(isRefitted(shared) && { tree: treeOf(shared) }) };
  }
  if (shared instanceof Hull) return { kind: 'hull', positions: shared.positions };
  const { heights, columns, rows, size } = shared;
  return { kind: 'heightfield', heights, columns, rows, size };
}

const treeOf = (mesh: Mesh) => new Uint32Array(mesh.serialize());

export function build(copy: SharedCopy): Shared {
  if (copy.kind === 'mesh') return refit(copy) ?? new Mesh(copy);
  const { kind, ...data } = copy;
  return new { hull: Hull, heightfield: HeightField }[kind](data as never);
}

/** The mesh in its recorded tree. There is none if that is another release's, which this one cannot read. */
function refit({ tree, positions }: MeshCopy): Mesh | undefined {
  if (!tree) return undefined;
  let mesh: Mesh;
  try {
    mesh = Mesh.deserialize(tree);
  } catch (error) {
    if (error instanceof HitlabError && error.code === 'invalid-argument') return undefined;
    throw error;
  }
  mesh.update(positions);
  return mesh;
}

/** A copy that `applyChange` can alter without touching the original. */
export function duplicate<Copy extends SharedCopy>(copy: Copy): Copy {
  return copy.kind === 'heightfield' ? { ...copy, heights: copy.heights.slice() } : { ...copy };
}

export function applyChange(copy: SharedCopy, change: SharedChange): void {
  if (copy.kind === 'mesh' && change.type === 'updateMesh') copy.positions = change.positions;
  if (copy.kind !== 'heightfield' || change.type !== 'updateHeightField') return;
  const { column, row, columns, rows, heights } = change.patch;
  for (let at = 0; at < columns * rows; at++) {
    copy.heights[(row + Math.floor(at / columns)) * copy.columns + column + (at % columns)] = heights[at];
  }
}

export function bytesOfCopy(copy: SharedCopy): number {
  return Object.values(copy).reduce((sum, part) => sum + (ArrayBuffer.isView(part) ? part.byteLength : 0), 0);
}

/** Copies each mesh when it is first met, and from then on reports its changes. */
export class SharedCopies {
  /** By the set of watchers, which is the same for every handle of one mesh. */
  private readonly copies = new WeakMap<object, SharedCopy>();
  private isWatching = true;
  private readonly watcher = watcherOf(new WeakRef(this));

  constructor(private readonly onChange: (change: SharedChange, bytes: number) => void) {}

  known(shared: Shared): SharedCopy | undefined {
    return this.copies.get(shapeWatchers.get(shared) ?? shared);
  }

  add(shared: Shared): SharedCopy {
    const copy = copyOf(shared);
    const watchers = shapeWatchers.get(shared) ?? new Set();
    shapeWatchers.set(shared, watchers.add(this.watcher));
    this.copies.set(watchers, copy);
    return copy;
  }

  stop(): void {
    this.isWatching = false;
  }

  /** Records a change. Gives false once the shape no longer needs watching. */
  hear(shared: Shared, change: object | undefined): boolean {
    const copy = this.isWatching ? this.known(shared) : undefined;
    if (copy?.kind === 'mesh') {
      // An update keeps the tree's branches, so the same tree serves for the positions before it.
      copy.tree ??= treeOf(shared as Mesh);
      const positions = change ? new Float32Array(change as ArrayLike<number>) : trianglesOf(shared as Mesh).positions;
      this.onChange({ type: 'updateMesh', shared: copy, positions }, positions.byteLength);
    } else if (copy?.kind === 'heightfield') {
      const { column, row, columns, rows, heights } = change as HeightPatch;
      const patch = { column, row, columns, rows, heights: new Float32Array(heights) };
      this.onChange({ type: 'updateHeightField', shared: copy, patch }, patch.heights.byteLength);
    }
    return copy !== undefined;
  }
}

/** A mesh may outlive many worlds, and must not keep their recordings alive. */
function watcherOf(copies: WeakRef<SharedCopies>): ShapeWatcher {
  const watcher: ShapeWatcher = (shared, change) => {
    if (!copies.deref()?.hear(shared as Shared, change)) shapeWatchers.get(shared)?.delete(watcher);
  };
  return watcher;
}
