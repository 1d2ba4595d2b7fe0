import type earcut from 'earcut';

/** A triangle this much smaller than its polygon has no area, apart from rounding. */
const NEGLIGIBLE_AREA = 1e-9;

/** Splits faces of four or more corners into exactly n − 2 triangles that keep the face's winding. */
export class Triangulator {
  private readonly positions: Float64Array;
  private readonly indices: Uint32Array;
  private readonly corners: number[] = [];
  /** The face seen along its normal, so that it runs counter-clockwise: x and y for each corner. */
  private readonly flat: number[] = [];
  private size = 0;
  private cursor = 0;

  constructor(positions: Float64Array, indices: Uint32Array) {
    this.positions = positions;
    this.indices = indices;
  }

  /** Takes up the face whose corners are at `start` in the indices. Its triangles will be written over them. */
  load(start: number, size: number): void {
    this.size = size;
    this.cursor = start;
    for (let corner = 0; corner < size; corner++) this.corners[corner] = this.indices[start + corner];
    this.flatten();
  }

  /** Writes a fan if that covers the face exactly, as it does for every convex face and every quad. */
  tryFan(): boolean {
    let apex = 0;
    if (!this.seesAllFrom(0)) {
      if (this.size > 4) return false;
      if (this.seesAllFrom(1)) apex = 1;
    }
    for (let step = 1; step < this.size - 1; step++) this.write(apex, apex + step, (apex + step + 1) % this.size);
    return true;
  }

  /** Writes the triangles of a concave face. */
  clipEars(clip: typeof earcut): void {
    const end = this.cursor + 3 * (this.size - 2);
    this.flat.length = 2 * this.size;
    const ears = clip(this.flat).slice(0, end - this.cursor);
    let area = 0;
    for (let at = 0; at < ears.length; at += 3) area += this.turn(ears[at], ears[at + 1], ears[at + 2]);
    if (area < 0) ears.reverse();
    for (let at = 0; at < ears.length; at += 3) this.write(ears[at], ears[at + 1], ears[at + 2]);

    // Earcut drops collinear and repeated corners. Triangles without area stitch them back in, so that the face
    // still shares its edges with its neighbours, and later triangles have the numbers that other programs give them.
    const used = new Set(ears);
    const first = ears[0] ?? 0;
    let kept = first;
    for (let step = 1; step < this.size && this.cursor < end; step++) {
      const corner = (first + step) % this.size;
      const next = (corner + 1) % this.size;
      if (used.has(corner)) kept = corner;
      else if (Math.abs(this.turn(kept, corner, next)) <= NEGLIGIBLE_AREA * Math.abs(area))
        this.write(kept, corner, next);
    }
    while (this.cursor < end) this.write(first, first, first);
  }

  /**
   * Projects the face on to the plane of its mean normal (Newell's method), which suits warped faces too. It runs for
   * every quad, so it uses plain numbers and allocates nothing.
   */
  private flatten(): void {
    const { positions, corners, flat, size } = this;
    const originX = positions[3 * corners[0]];
    const originY = positions[3 * corners[0] + 1];
    const originZ = positions[3 * corners[0] + 2];
    let normalX = 0;
    let normalY = 0;
    let normalZ = 0;
    let lastX = 0;
    let lastY = 0;
    let lastZ = 0;
    for (let corner = 1; corner < size; corner++) {
      const x = positions[3 * corners[corner]] - originX;
      const y = positions[3 * corners[corner] + 1] - originY;
      const z = positions[3 * corners[corner] + 2] - originZ;
      normalX += lastY * z - lastZ * y;
      normalY += lastZ * x - lastX * z;
      normalZ += lastX * y - lastY * x;
      lastX = x;
      lastY = y;
      lastZ = z;
    }

    // Two axes across the normal. They need not be unit vectors: stretching a face does not change how it splits.
    const largest = Math.max(Math.abs(normalX), Math.abs(normalY), Math.abs(normalZ)) || 1;
    normalX /= largest;
    normalY /= largest;
    normalZ /= largest;
    const leansToX = Math.abs(normalX) > Math.abs(normalZ);
    const rightX = leansToX ? -normalY : 0;
    const rightY = leansToX ? normalX : -normalZ;
    const rightZ = leansToX ? 0 : normalY;
    const upX = normalY * rightZ - normalZ * rightY;
    const upY = normalZ * rightX - normalX * rightZ;
    const upZ = normalX * rightY - normalY * rightX;
    for (let corner = 0; corner < size; corner++) {
      const x = positions[3 * corners[corner]] - originX;
      const y = positions[3 * corners[corner] + 1] - originY;
      const z = positions[3 * corners[corner] + 2] - originZ;
      flat[2 * corner] = x * rightX + y * rightY + z * rightZ;
      flat[2 * corner + 1] = x * upX + y * upY + z * upZ;
    }
  }

  /** A fan is right when none of its triangles is folded over. */
  private seesAllFrom(apex: number): boolean {
    for (let step = 1; step < this.size - 1; step++) {
      if (this.turn(apex, apex + step, (apex + step + 1) % this.size) < 0) return false;
    }
    return true;
  }

  /** Twice the area of three corners: positive if they wind as the face does. */
  private turn(a: number, b: number, c: number): number {
    const { flat } = this;
    const x = flat[2 * a];
    const y = flat[2 * a + 1];
    return (flat[2 * b] - x) * (flat[2 * c + 1] - y) - (flat[2 * b + 1] - y) * (flat[2 * c] - x);
  }

  private write(a: number, b: number, c: number): void {
    this.indices[this.cursor++] = this.corners[a];
    this.indices[this.cursor++] = this.corners[b];
    this.indices[this.cursor++] = this.corners[c];
  }
}
