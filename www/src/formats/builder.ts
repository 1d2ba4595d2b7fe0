import type { Place } from './errors.js';
import { counted, type Job, WORK_PER_PAUSE } from './job.js';
import { LIMITS } from './limits.js';
import { type PartStart, partsFrom } from './parts.js';
import { roundPositions } from './precision.js';
import { Triangulator } from './triangulate.js';
import type { LoadedMesh } from './types.js';

/** What every reader returns. */
export type Triangles = Pick<LoadedMesh, 'positions' | 'indices' | 'parts'>;

/** How a builder learns where its reader is: `offset` is cheap, and `place` makes one fit for a message. */
export interface Cursor {
  readonly offset: number;
  place(offset: number): Place;
}

export const NOT_FINITE = 'a vertex has a coordinate that is NaN, infinite or too large for a 32-bit float';

const MAX_F32 = 3.4028234663852886e38;

/** Whether a coordinate is still a finite number as a 32-bit float. */
export function fitsF32(coordinate: number): boolean {
  return Math.abs(coordinate) <= MAX_F32;
}

/** Collects vertices and faces in any order, and makes triangles of them once all are known. */
export class MeshBuilder {
  vertexCount = 0;
  private positions = new Float64Array(3 * 1024);
  private indices = new Uint32Array(3 * 1024);
  private indexCount = 0;
  private cornerCount = 0;
  /**
   * The start and size of each face with more than three corners. Its corners wait in the room that is kept for its
   * triangles.
   */
  private readonly polygons: number[] = [];
  private shortFaces = 0;
  private firstShortFace = 0;
  private readonly job: Job;
  private readonly cursor: Cursor;
  private readonly here = (): Place => this.cursor.place(this.cursor.offset);

  constructor(job: Job, cursor: Cursor) {
    this.job = job;
    this.cursor = cursor;
  }

  /** A part that starts with the next face. */
  partFromHere(name: string): PartStart {
    return { name, firstTriangle: this.indexCount / 3 };
  }

  /** Makes room for this many in all. Only for counts that have been checked against the size of the file. */
  reserve(vertices: number, triangles: number): void {
    if (3 * vertices > this.positions.length) this.positions = copyInto(new Float64Array(3 * vertices), this.positions);
    if (3 * triangles > this.indices.length) this.indices = copyInto(new Uint32Array(3 * triangles), this.indices);
  }

  addVertex(x: number, y: number, z: number): void {
    const at = 3 * this.vertexCount++;
    if (at === this.positions.length) {
      this.job.checkLimit('vertices', this.vertexCount, this.here);
      this.reserve(Math.min(2 * this.vertexCount, LIMITS.vertices), 0);
    }
    // Scanners write NaN for points that they missed, which only matters if a face uses one. Until that is known,
    // such a vertex has NaN for x, and for y its offset in the file, for the error.
    const fits = fitsF32(x) && fitsF32(y) && fitsF32(z);
    this.positions[at] = fits ? x : Number.NaN;
    this.positions[at + 1] = fits ? y : this.cursor.offset;
    this.positions[at + 2] = z;
  }

  /** Adds a corner to the open face. The reader makes sure that the vertex exists by the end. */
  addCorner(vertex: number): void {
    const at = this.indexCount + this.cornerCount++;
    if (at >= this.indices.length) this.growIndices(at + 1);
    this.indices[at] = vertex;
  }

  endFace(): void {
    const size = this.cornerCount;
    this.cornerCount = 0;
    if (size < 3) {
      if (this.shortFaces++ === 0) this.firstShortFace = this.cursor.offset;
      return;
    }
    if (size > 3) {
      this.job.checkLimit('faceCorners', size, this.here);
      this.polygons.push(this.indexCount, size);
    }
    this.indexCount += 3 * (size - 2);
    if (this.indexCount > this.indices.length) this.growIndices(this.indexCount);
  }

  addTriangle(a: number, b: number, c: number): void {
    this.addCorner(a);
    this.addCorner(b);
    this.addCorner(c);
    this.endFace();
  }

  /** Gives the triangles. If there are none, the error says that the file has `otherContents`. */
  async finish(otherContents: string, starts: PartStart[] = []): Promise<Triangles> {
    if (this.shortFaces > 0) {
      const place = this.cursor.place(this.firstShortFace);
      if (this.indexCount === 0) throw this.job.noTriangles('a face needs at least three corners', place);
      const where = place.line === undefined ? `byte ${place.byte}` : `line ${place.line}`;
      this.job.warn(`Left out ${counted(this.shortFaces, 'face')} with fewer than three corners, from ${where} on.`);
    }
    if (this.indexCount === 0) throw this.job.noTriangles(otherContents);

    await this.triangulate();
    await this.job.pause(0.97);
    const indices = this.indices.slice(0, this.indexCount);
    const positions = roundPositions(this.keepUsedVertices(indices), indices, this.job);
    return { positions, indices, parts: partsFrom(starts, indices.length / 3) };
  }

  private growIndices(needed: number): void {
    const triangles = Math.ceil(needed / 3);
    this.job.checkLimit('triangles', triangles, this.here);
    this.reserve(0, Math.min(2 * triangles, LIMITS.triangles));
  }

  private async triangulate(): Promise<void> {
    const { polygons } = this;
    const triangulator = new Triangulator(this.positions, this.indices);
    let earcut: typeof import('earcut').default | undefined;
    let work = 0;
    for (let at = 0; at < polygons.length; at += 2) {
      triangulator.load(polygons[at], polygons[at + 1]);
      if (!triangulator.tryFan()) {
        earcut ??= (await import('earcut')).default;
        triangulator.clipEars(earcut);
      }
      work += polygons[at + 1];
      if (work > WORK_PER_PAUSE / 4) {
        work = 0;
        await this.job.pause(0.9 + (0.07 * at) / polygons.length);
      }
    }
  }

  /** Drops the vertices that no triangle uses, which would spoil the bounds, and renumbers `indices` to match. */
  private keepUsedVertices(indices: Uint32Array): Float64Array {
    const { positions } = this;
    const renumbered = new Uint32Array(this.vertexCount);
    for (let at = 0; at < indices.length; at++) renumbered[indices[at]] = 1;

    let kept = 0;
    for (let vertex = 0; vertex < this.vertexCount; vertex++) {
      if (renumbered[vertex] === 0) continue;
      if (Number.isNaN(positions[3 * vertex])) {
        throw this.job.error(NOT_FINITE, this.cursor.place(positions[3 * vertex + 1]));
      }
      for (let axis = 0; axis < 3; axis++) positions[3 * kept + axis] = positions[3 * vertex + axis];
      renumbered[vertex] = kept++;
    }
    if (kept < this.vertexCount) {
      for (let at = 0; at < indices.length; at++) indices[at] = renumbered[indices[at]];
    }
    return positions.subarray(0, 3 * kept);
  }
}

function copyInto<List extends Float64Array | Uint32Array>(larger: List, list: List): List {
  larger.set(list);
  return larger;
}
