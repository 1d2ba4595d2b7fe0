import { IDENTITY, type Matrix, mirrors } from '../../math/matrix.js';
import { fitsF32, NOT_FINITE, type Triangles } from '../builder.js';
import type { Job } from '../job.js';
import { type PartStart, partsFrom } from '../parts.js';
import { sampleStep, warnOfLostDetail } from '../precision.js';
import type { Components } from './components.js';
import type { Json } from './json.js';
import type { PosedSubmesh } from './pose.js';

/**
 * A scene's submeshes as one mesh in world space. glTF gives its counts beforehand and has only triangles, so each number
 * is written once, straight into the result.
 */
export class FlatMesh {
  vertexCount = 0;
  private indexCount = 0;
  private readonly positions: Float32Array<ArrayBuffer>;
  private readonly indices: Uint32Array<ArrayBuffer>;
  private readonly starts: PartStart[] = [];
  /** The most that rounding to 32 bits has moved a coordinate. */
  private largestShift = 0;
  private readonly sampledEdges: number[] = [];
  private readonly job: Job;

  constructor(total: { vertices: number; triangles: number }, job: Job) {
    this.positions = new Float32Array(3 * total.vertices);
    this.indices = new Uint32Array(3 * total.triangles);
    this.job = job;
  }

  /** Names the triangles that are added next. */
  startPart(name: string): void {
    this.starts.push({ name, firstTriangle: this.indexCount / 3 });
  }

  /** A fault in a vertex is blamed on `mesh`. */
  add(submesh: PosedSubmesh, matrix: Matrix, mesh: Json): void {
    const positions = this.positions.subarray(3 * this.vertexCount);
    const shift = isInPlace(submesh, matrix)
      ? copyPoints(submesh.points, positions)
      : placePoints(submesh, matrix, positions);
    if (Number.isNaN(shift)) throw this.job.error(NOT_FINITE, mesh.place());
    this.largestShift = Math.max(this.largestShift, shift);
    this.addCorners(submesh, mirrors(matrix));
    this.sampleEdges(submesh, matrix);
    this.vertexCount += submesh.vertices.length;
    this.indexCount += submesh.corners.length;
  }

  finish(): Triangles {
    const { positions, indices } = this;
    if (indices.length === 0) throw this.job.noTriangles('its meshes are empty');
    warnOfLostDetail(this.largestShift, this.sampledEdges, this.job);
    return { positions, indices, parts: partsFrom(this.starts, indices.length / 3) };
  }

  private addCorners({ corners, mirrored }: PosedSubmesh, nodeMirrors: boolean): void {
    const indices = this.indices.subarray(this.indexCount, this.indexCount + corners.length);
    if (this.vertexCount === 0) indices.set(corners);
    else copyCorners(corners, this.vertexCount, indices);
    if (!nodeMirrors && !mirrored) return;
    // A mirror reverses the winding, so two corners swap to keep the outside outside.
    for (let at = 0; at < corners.length; at += 3) {
      if (nodeMirrors === (mirrored?.[corners[at]] === 1)) continue;
      const second = indices[at + 1];
      indices[at + 1] = indices[at + 2];
      indices[at + 2] = second;
    }
  }

  /** Measures, before rounding, the sampled edges of the submesh whose corners have just been added. */
  private sampleEdges({ points, vertices, corners }: PosedSubmesh, matrix: Matrix): void {
    const step = 3 * sampleStep(this.indices.length / 3);
    for (let at = step * this.sampledEdges.length; at < this.indexCount + corners.length; at += step) {
      const from = 3 * vertices[this.indices[at] - this.vertexCount];
      const to = 3 * vertices[this.indices[at + 1] - this.vertexCount];
      const [x, y, z] = [0, 1, 2].map((axis) => points[to + axis] - points[from + axis]);
      const edge = [0, 1, 2].map((row) => matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z);
      this.sampledEdges.push(Math.hypot(...edge));
    }
  }
}

/** A triangle at a time, which is quicker than a corner at a time. */
function copyCorners(corners: Components, firstVertex: number, indices: Uint32Array): void {
  for (let at = 0; at < corners.length; at += 3) {
    indices[at] = firstVertex + corners[at];
    indices[at + 1] = firstVertex + corners[at + 1];
    indices[at + 2] = firstVertex + corners[at + 2];
  }
}

/** Whether the submesh's points are already the very numbers that the result needs. */
function isInPlace({ points, vertices }: PosedSubmesh, matrix: Matrix): boolean {
  const isWhole = points instanceof Float32Array && points.length === 3 * vertices.length;
  return isWhole && matrix.every((entry, at) => entry === IDENTITY[at]);
}

/** `placePoints` for a submesh that is in place. */
function copyPoints(points: ArrayLike<number>, positions: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < points.length; at += 3) {
    // Adding zero turns −0 into 0, as a matrix would.
    const x = points[at] + 0;
    const y = points[at + 1] + 0;
    const z = points[at + 2] + 0;
    positions[at] = x;
    positions[at + 1] = y;
    positions[at + 2] = z;
    sum += x + y + z;
  }
  return Number.isFinite(sum) ? 0 : Number.NaN;
}

/** Gives the most that rounding moved a coordinate, or NaN if one does not fit in 32 bits. */
function placePoints({ points, vertices }: PosedSubmesh, matrix: Matrix, positions: Float32Array): number {
  const [xx, xy, xz, , yx, yy, yz, , zx, zy, zz, , tx, ty, tz] = matrix;
  let largestShift = 0;
  for (let at = 0; at < vertices.length; at++) {
    const from = 3 * vertices[at];
    const x = points[from];
    const y = points[from + 1];
    const z = points[from + 2];
    const worldX = xx * x + yx * y + zx * z + tx;
    const worldY = xy * x + yy * y + zy * z + ty;
    const worldZ = xz * x + yz * y + zz * z + tz;
    positions[3 * at] = worldX;
    positions[3 * at + 1] = worldY;
    positions[3 * at + 2] = worldZ;
    // A coordinate that does not fit has a shift that is infinite or NaN, so it fails this test too.
    if (shiftOf(worldX) <= largestShift && shiftOf(worldY) <= largestShift && shiftOf(worldZ) <= largestShift) continue;
    if (!(fitsF32(worldX) && fitsF32(worldY) && fitsF32(worldZ))) return Number.NaN;
    largestShift = Math.max(largestShift, shiftOf(worldX), shiftOf(worldY), shiftOf(worldZ));
  }
  return largestShift;
}

function shiftOf(coordinate: number): number {
  return Math.abs(coordinate - Math.fround(coordinate));
}
