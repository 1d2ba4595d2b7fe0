import type { MeshPart } from './types.js';

export type PartStart = Pick<MeshPart, 'name' | 'firstTriangle'>;

/** Each part runs up to the next. Triangles before the first are a part with no name, and empty parts are left out. */
export function partsFrom(starts: PartStart[], triangleCount: number): MeshPart[] {
  const parts: MeshPart[] = [];
  for (const [number, { name, firstTriangle }] of [{ name: '', firstTriangle: 0 }, ...starts].entries()) {
    const end = starts[number]?.firstTriangle ?? triangleCount;
    if (end > firstTriangle) parts.push({ name, firstTriangle, triangleCount: end - firstTriangle });
  }
  return parts;
}

/** Adds a start, in place of the last if that has no triangles, so that a file of names alone takes no memory. */
export function addStart(starts: PartStart[], start: PartStart): void {
  if (starts.at(-1)?.firstTriangle === start.firstTriangle) starts.pop();
  starts.push(start);
}
