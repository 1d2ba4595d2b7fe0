// The generated meshes: a plain one of any size, and the kinds that are hard on a tree.

import { Box3, Vector3 } from 'three';

export interface Triangles {
  positions: Float32Array;
  indices: Uint32Array;
}

export interface BenchMesh extends Triangles {
  name: string;
  /** Where queries are aimed. */
  focus: Box3;
  /** The length of the diagonal of `focus`. */
  size: number;
  /** Queries cost every library so much here that it would distort a mean. Races use fewer of them. */
  isApart: boolean;
  /** The same surface for the peers' sweeps, where they cannot sweep against this one. */
  tiled?: BenchMesh;
}

/** Readies a mesh for races. Queries are aimed at the bounds of `aimAt`. */
export function benchMesh(name: string, triangles: Triangles, { aimAt = triangles, isApart = false } = {}): BenchMesh {
  const focus = new Box3().setFromArray(aimAt.positions);
  const { positions, indices } = triangles;
  return { name, positions, indices, focus, size: focus.getSize(new Vector3()).length(), isApart };
}

/** Remembers what `make` gave for each mesh, so that a peer's tree is built once for all rows. */
export function oncePerMesh<Made, Rest extends unknown[]>(make: (mesh: BenchMesh, ...rest: Rest) => Made): typeof make {
  const made = new WeakMap<BenchMesh, Made>();
  return (mesh, ...rest) => {
    const value = made.get(mesh) ?? make(mesh, ...rest);
    made.set(mesh, value);
    return value;
  };
}

/** A surface that closes on itself in both directions. `at` takes two angles. */
function closedGrid(columns: number, rows: number, at: (u: number, v: number) => number[]): Triangles {
  const positions = new Float32Array(columns * rows * 3);
  const indices = new Uint32Array(columns * rows * 6);
  const vertex = (column: number, row: number) => (column % columns) * rows + (row % rows);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const here = vertex(column, row);
      const across = vertex(column + 1, row + 1);
      positions.set(at((2 * Math.PI * column) / columns, (2 * Math.PI * row) / rows), here * 3);
      indices.set([here, vertex(column, row + 1), across, here, across, vertex(column + 1, row)], here * 6);
    }
  }
  return { positions, indices };
}

/** A wavy ring with bumps at two scales, of about this many triangles. */
export function bumpyRing(triangles: number): Triangles {
  const rows = Math.round(Math.sqrt(triangles / 4));
  return closedGrid(2 * rows, rows, (u, v) => {
    const thickness = 0.5 + 0.08 * Math.sin(9 * u) * Math.sin(5 * v) + 0.015 * Math.sin(61 * u) * Math.sin(37 * v);
    const reach = 1 + thickness * Math.cos(v);
    return [reach * Math.cos(u), thickness * Math.sin(v) + 0.25 * Math.sin(3 * u), reach * Math.sin(u)];
  });
}

export const landHeight = (x: number, z: number) => Math.sin(x / 5) * Math.cos(z / 7) + 0.2 * Math.sin((x + z) / 2);

/** Gentle hills, 200 across, with about this many triangles. */
export function rollingLand(triangles: number): Triangles {
  const side = Math.round(Math.sqrt(triangles / 2)) + 1;
  const positions = new Float32Array(side * side * 3);
  const indices: number[] = [];
  for (let vertex = 0; vertex < side * side; vertex++) {
    const column = vertex % side;
    const row = Math.floor(vertex / side);
    const [x, z] = [column, row].map((step) => (200 * step) / (side - 1) - 100);
    positions.set([x, landHeight(x, z), z], vertex * 3);
    if (column > 0 && row > 0)
      indices.push(vertex - side - 1, vertex - 1, vertex, vertex - side - 1, vertex, vertex - side);
  }
  return { positions, indices: Uint32Array.from(indices) };
}

/** Those hills as square treads, with upright risers of 0.25 between them, and about this many triangles. */
export function terracedLand(triangles: number): Triangles {
  // A tread has two triangles, and on average its risers add one.
  const side = Math.round(Math.sqrt(triangles / 3));
  const heightAt = (x: number, z: number) => Math.round(2.5 * landHeight(x, z)) / 4;
  const corners: number[] = [];
  const indices: number[] = [];
  const addQuad = (...points: number[][]) => {
    indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => corners.length / 3 + corner));
    corners.push(...points.flat());
  };
  for (let x = -side / 2; x < side / 2; x++) {
    for (let z = -side / 2; z < side / 2; z++) {
      const y = heightAt(x, z);
      const east = heightAt(x + 1, z);
      const south = heightAt(x, z + 1);
      addQuad([x, y, z], [x, y, z + 1], [x + 1, y, z + 1], [x + 1, y, z]);
      if (east !== y) addQuad([x + 1, y, z], [x + 1, y, z + 1], [x + 1, east, z + 1], [x + 1, east, z]);
      if (south !== y) addQuad([x + 1, y, z + 1], [x, y, z + 1], [x, south, z + 1], [x + 1, south, z + 1]);
    }
  }
  return { positions: Float32Array.from(corners), indices: Uint32Array.from(indices) };
}

/** A pipe as CAD programs export it: every triangle runs its whole length. It is slanted, so their boxes overlap. */
function slantedPipe(): Triangles {
  const slant = new Vector3(1, 0, 1).normalize();
  return closedGrid(1000, 4, (u, v) => {
    const radius = 0.45 + 0.07 * Math.cos(v + Math.PI / 4);
    const point = new Vector3(radius * Math.cos(u), 2 * Math.sin(v + Math.PI / 4), radius * Math.sin(u));
    return point.applyAxisAngle(slant, 0.7).toArray();
  });
}

type Tile = [west: number, north: number, east: number, south: number];

const WHOLE_FLOOR: Tile[] = [[-5000, -5000, 5000, 5000]];

/**
 * Jolt and Rapier sweep by iterating in 32-bit floats. On a triangle 10,000 units wide they report touches up to two
 * units from its plane. No sweep leaves the middle tile of these, on which they are right.
 */
const TILED_FLOOR: Tile[] = [
  [-20, -20, 20, 20],
  [-5000, -5000, -20, 5000],
  [20, -5000, 5000, 5000],
  [-20, -5000, 20, -20],
  [-20, 20, 20, 5000],
];

function onFloor({ positions, indices }: Triangles, tiles: Tile[]): Triangles {
  const corners = tiles.flatMap(([west, north, east, south]) => [
    west,
    -1,
    north,
    west,
    -1,
    south,
    east,
    -1,
    south,
    east,
    -1,
    north,
  ]);
  const floor = tiles.flatMap((_, tile) =>
    [0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + 4 * tile + corner),
  );
  return {
    positions: Float32Array.from([...positions, ...corners]),
    indices: Uint32Array.from([...indices, ...floor]),
  };
}

/** Each is made only when a race wants it. */
export const generatedMeshes: Record<string, (name: string) => BenchMesh> = {
  million: (name) => benchMesh(name, bumpyRing(1_000_000)),
  'thin-triangles': (name) => benchMesh(name, slantedPipe(), { isApart: true }),
  'huge-floor': (name) => {
    const object = bumpyRing(40_000);
    const floored = (tiles: Tile[]) => benchMesh(name, onFloor(object, tiles), { aimAt: object });
    return { ...floored(WHOLE_FLOOR), tiled: floored(TILED_FLOOR) };
  },
};
