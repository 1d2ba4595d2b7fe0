import type { Components } from './components.js';

/** The vertices that some triangles use, in order, and the triangles' corners counted through those. */
export interface UsedVertices {
  vertices: Uint32Array;
  corners: Components;
}

/**
 * With at most this many vertices for each corner, every mark is read. With more, it is quicker to sort the corners.
 */
const SWEPT_MARKS = 16;

/** Drops unused vertices. Its lists are shared by all the primitives of a file, of which there may be many. */
export class VertexFinder {
  /** All zeros between uses. */
  private marks = new Uint8Array();
  private newNumbers = new Uint32Array();
  private counting = new Uint32Array();

  /** 0, 1, 2 and so on. It must not be written to. */
  countTo(count: number): Uint32Array {
    if (this.counting.length < count) {
      const counting = new Uint32Array(Math.max(count, 2 * this.counting.length));
      for (let at = 0; at < counting.length; at++) counting[at] = at;
      this.counting = counting;
    }
    return this.counting.subarray(0, count);
  }

  /** Gives nothing if a corner is not one of the vertices. */
  find(corners: Components, vertexCount: number): UsedVertices | undefined {
    if (this.marks.length < vertexCount) this.marks = new Uint8Array(Math.max(vertexCount, 2 * this.marks.length));
    if (!mark(corners, vertexCount, this.marks)) return undefined;
    const marks = this.marks.subarray(0, vertexCount);
    if (vertexCount <= corners.length && !marks.includes(0)) {
      marks.fill(0);
      return { vertices: this.countTo(vertexCount), corners };
    }
    const vertices = takeMarked(corners, marks);
    return { vertices, corners: this.renumber(corners, vertices, vertexCount) };
  }

  private renumber(corners: Components, vertices: Uint32Array, vertexCount: number): Uint32Array {
    if (this.newNumbers.length < vertexCount) this.newNumbers = new Uint32Array(this.marks.length);
    const { newNumbers } = this;
    for (let at = 0; at < vertices.length; at++) newNumbers[vertices[at]] = at;
    const renumbered = new Uint32Array(corners.length);
    for (let at = 0; at < corners.length; at++) renumbered[at] = newNumbers[corners[at]];
    return renumbered;
  }
}

/** A triangle at a time, which is half as fast again as a corner at a time. */
function mark(corners: Components, vertexCount: number, marks: Uint8Array): boolean {
  for (let at = 0; at < corners.length; at += 3) {
    const a = corners[at];
    const b = corners[at + 1];
    const c = corners[at + 2];
    if (a >= vertexCount || b >= vertexCount || c >= vertexCount) return false;
    marks[a] = 1;
    marks[b] = 1;
    marks[c] = 1;
  }
  return true;
}

/** Lists the marked vertices in order, and clears their marks. */
function takeMarked(corners: Components, marks: Uint8Array): Uint32Array {
  const isDense = marks.length <= SWEPT_MARKS * corners.length;
  const found = new Uint32Array(Math.min(corners.length, marks.length));
  let count = 0;
  for (let at = 0; at < (isDense ? marks : corners).length; at++) {
    const vertex = isDense ? at : corners[at];
    if (marks[vertex] === 0) continue;
    marks[vertex] = 0;
    found[count++] = vertex;
  }
  return isDense ? found.subarray(0, count) : found.subarray(0, count).sort();
}
