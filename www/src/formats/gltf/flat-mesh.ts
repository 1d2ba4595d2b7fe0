import { fitsF32, NOT_FINITE, type Triangles } from '../builder.js';
import type { Job } from '../job.js';
import { type PartStart, partsFrom } from '../parts.js';
import { sampleStep, warnOfLostDetail } from '../precision.js';
import type { Json } from './json.js';
import { type Matrix, mirrors } from './matrix.js';
import type { PosedPart } from './pose.js';

/**
 * A scene's parts as one mesh in world space. glTF gives its counts beforehand and has only triangles, so each number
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
  add(part: PosedPart, matrix: Matrix, mesh: Json): void {
    const shift = placeVertices(part, matrix, this.positions, 3 * this.vertexCount);
    if (Number.isNaN(shift)) throw this.job.error(NOT_FINITE, mesh.place());
    this.largestShift = Math.max(this.largestShift, shift);
    this.addCorners(part, mirrors(matrix));
    this.sampleEdges(part, matrix);
    this.vertexCount += part.vertices.length;
    this.indexCount += part.corners.length;
  }

  finish(): Triangles {
    const { positions, indices } = this;
    if (indices.length === 0) throw this.job.noTriangles('its meshes are empty');
    warnOfLostDetail(this.largestShift, this.sampledEdges, this.job);
    return { positions, indices, parts: partsFrom(this.starts, indices.length / 3) };
  }

  private addCorners({ corners, mirrored }: PosedPart, nodeMirrors: boolean): void {
    const { indices, indexCount: start, vertexCount: first } = this;
    if (first === 0 && !nodeMirrors && !mirrored) {
      indices.set(corners, start);
      return;
    }
    // A mirror reverses the winding, so two corners swap to keep the outside outside.
    const nodeSwap = nodeMirrors ? 1 : 0;
    for (let at = 0; at < corners.length; at += 3) {
      const swap = mirrored ? nodeSwap ^ mirrored[corners[at]] : nodeSwap;
      indices[start + at] = first + corners[at];
      indices[start + at + 1] = first + corners[at + 1 + swap];
      indices[start + at + 2] = first + corners[at + 2 - swap];
    }
  }

  /** Measures, before rounding, the sampled edges of the part whose corners have just been added. */
  private sampleEdges({ points, vertices, corners }: PosedPart, matrix: Matrix): void {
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

/** Writes from `start` on. Gives the most that rounding moved a coordinate, or NaN if one does not fit in 32 bits. */
function placeVertices(
  { points, vertices }: PosedPart,
  matrix: Matrix,
  positions: Float32Array,
  start: number,
): number {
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
    if (!(fitsF32(worldX) && fitsF32(worldY) && fitsF32(worldZ))) return Number.NaN;
    positions[start + 3 * at] = worldX;
    positions[start + 3 * at + 1] = worldY;
    positions[start + 3 * at + 2] = worldZ;
    if (shiftOf(worldX) > largestShift) largestShift = shiftOf(worldX);
    if (shiftOf(worldY) > largestShift) largestShift = shiftOf(worldY);
    if (shiftOf(worldZ) > largestShift) largestShift = shiftOf(worldZ);
  }
  return largestShift;
}

function shiftOf(coordinate: number): number {
  return Math.abs(coordinate - Math.fround(coordinate));
}
