import { unit } from '../../math/rotation.js';
import type { Point } from '../../math/vector.js';
import type { Triangles } from '../../shapes/kind.js';
import type { BUILTIN_MESHES } from '../../shapes/mesh.js';

const TURN = 2 * Math.PI;
const { sin, cos } = Math;

/**
 * Generates a mesh about the origin, within 1 of it along each axis. Each step of `detail` has about four times the
 * triangles. Saved scenes depend on these shapes and on the order of their triangles, so neither may change.
 */
export function builtinMesh(name: (typeof BUILTIN_MESHES)[number], detail: number): Triangles {
  const steps = 2 ** detail;
  switch (name) {
    case 'icosphere':
      return icosphere(detail - 1);
    case 'cube':
      return cube();
    case 'torus':
      return surface(4 * steps, 2 * steps, (u, v) => revolve(u, 0.7 + 0.3 * cos(turns(v)), 0.3 * sin(turns(v))));
    case 'knot':
      return surface(12 * steps, Math.max(3, 1.5 * steps), knotPoint);
    case 'bowl':
      return surface(4 * steps, steps, (u, v) => revolve(u, sin(((1 - v) * TURN) / 4), -cos(((1 - v) * TURN) / 4)));
    case 'cylinder':
      return surface(4 * steps, 3, (u, _, row) => revolve(u, [0, 1, 1, 0][row], row < 2 ? -1 : 1));
    case 'cone':
      return surface(4 * steps, 2, (u, _, row) => revolve(u, row % 2, row < 2 ? -1 : 1));
    case 'hills':
      return surface(3 * steps, 3 * steps, (u, v) => [2 * u - 1, hillHeight(u, v), 1 - 2 * v]);
  }
}

/** An angle that is exactly the same at 0 and at 1, so that a seam closes. */
const turns = (fraction: number) => (fraction % 1) * TURN;

const revolve = (u: number, radius: number, y: number) => [radius * sin(turns(u)), y, radius * cos(turns(u))];

const hillHeight = (u: number, v: number) => 0.12 * sin(9 * u) * cos(7 * v) + 0.05 * sin(13 * (u + v));

/** A tube round a trefoil that lies in the xy plane. */
function knotPoint(u: number, v: number): Point {
  const t = turns(u);
  const center = [sin(t) + 2 * sin(2 * t), cos(t) - 2 * cos(2 * t), -sin(3 * t)];
  const [x, y, z] = unit([cos(t) + 4 * cos(2 * t), 4 * sin(2 * t) - sin(t), -3 * cos(3 * t)]);
  const side = unit([y, -x, 0]);
  const top = [side[1] * z, -side[0] * z, side[0] * y - side[1] * x];
  return center.map((value, axis) => (value + 0.6 * (side[axis] * cos(turns(v)) + top[axis] * sin(turns(v)))) / 3.6);
}

/** Collects triangles. Equal points become one vertex, and a triangle that has shrunk to a line is dropped. */
function collect(
  build: (vertex: (point: Point) => number, triangle: (...corners: number[]) => void) => void,
): Triangles {
  const positions: number[] = [];
  const indices: number[] = [];
  const numbers = new Map<string, number>();
  const vertex = (point: Point) => {
    const key = point.join();
    if (!numbers.has(key)) numbers.set(key, positions.push(...point) / 3 - 1);
    return numbers.get(key) as number;
  };
  build(vertex, (a, b, c) => {
    if (a !== b && b !== c && c !== a) indices.push(a, b, c);
  });
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** A grid over u and v from 0 to 1. Its front is where u runs right and v runs up. */
function surface(columns: number, rows: number, pointAt: (u: number, v: number, row: number) => Point): Triangles {
  return collect((vertex, triangle) => {
    let below: number[] = [];
    for (let row = 0; row <= rows; row++) {
      const line = Array.from({ length: columns + 1 }, (_, at) => vertex(pointAt(at / columns, row / rows, row)));
      for (let at = 0; row > 0 && at < columns; at++) {
        triangle(below[at], below[at + 1], line[at + 1]);
        triangle(below[at], line[at + 1], line[at]);
      }
      below = line;
    }
  });
}

const cycled = (point: Point, by: number) => point.map((_, axis) => point[(axis + by) % 3]);

function cube(): Triangles {
  return collect((vertex, triangle) => {
    for (let face = 0; face < 6; face++) {
      const side = face < 3 ? 1 : -1;
      const corner = (x: number, y: number) => vertex(cycled([x * side, y, side], face));
      triangle(corner(-1, -1), corner(1, -1), corner(1, 1));
      triangle(corner(-1, -1), corner(1, 1), corner(-1, 1));
    }
  });
}

function icosphere(splits: number): Triangles {
  const golden = (1 + Math.sqrt(5)) / 2;
  const between = (a: Point, b: Point) => unit(a.map((value, axis) => value + b[axis]));

  return collect((vertex, triangle) => {
    const split = (a: Point, b: Point, c: Point, times: number): void => {
      if (times === 0) {
        triangle(vertex(a), vertex(b), vertex(c));
        return;
      }
      const ab = between(a, b);
      const bc = between(b, c);
      const ca = between(c, a);
      split(a, ab, ca, times - 1);
      split(b, bc, ab, times - 1);
      split(c, ca, bc, times - 1);
      split(ab, bc, ca, times - 1);
    };
    const [short, long] = unit([1, golden]);
    // An icosahedron has a face in each octant, and two at each end of each axis. A mirrored face turns over.
    const face = (mirrored: boolean, a: Point, b: Point, c: Point) =>
      split(a, mirrored ? c : b, mirrored ? b : c, splits);
    for (const x of [1, -1]) {
      for (const y of [1, -1]) {
        for (const z of [1, -1]) {
          face(x * y * z < 0, [0, y * short, z * long], [x * long, 0, z * short], [x * short, y * long, 0]);
        }
        for (let by = 0; by < 3; by++) {
          const corners = [
            [0, -short, y * long],
            [x * long, 0, y * short],
            [0, short, y * long],
          ];
          const [a, b, c] = corners.map((corner) => cycled(corner, by));
          face(x * y < 0, a, b, c);
        }
      }
    }
  });
}
