// Checks `Polygon` on a folder of JSON files, each a list of rings:
//   npm run check:polygons -- <folder>

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { orient2d } from 'robust-predicates';
import type { Location, Vec2 } from '../www/src/core/index.js';
import { buildWasm } from './lib/wasm.js';

/** A share of the area. */
const TOLERANCE = 1e-9;
const GRID = 40;

const edgesOf = (ring: Vec2[]) => ring.map((start, index) => [start, ring[(index + 1) % ring.length]]);

function areaOf(ring: Vec2[]): number {
  const twice = edgesOf(ring).reduce((sum, [start, end]) => sum + orient2d(...ring[0], ...start, ...end), 0);
  return Math.abs(twice) / 2;
}

/** Tries every edge, with an exact predicate that is not the core's. */
function locateByBruteForce(edges: Vec2[][], [x, y]: Vec2): Location {
  let isInside = false;
  const tips: Vec2[] = [];
  for (const [[ax, ay], [bx, by]] of edges) {
    if (y < Math.min(ay, by) || y > Math.max(ay, by)) continue;
    const onTheRight = orient2d(ax, ay, bx, by, x, y);
    if (onTheRight === 0 && Math.min(ax, bx) <= x && x <= Math.max(ax, bx)) tips.push([ax, ay], [bx, by]);
    if (ay > y !== by > y && onTheRight !== 0 && onTheRight < 0 === by > ay) isInside = !isInside;
  }
  // The count above is that of a point a hair to the right. Edges that lie along each other in pairs do not change
  // it, so where all do and it says outside, they have no material beside them.
  const spokes = tips.filter(([tipX, tipY]) => tipX !== x || tipY !== y);
  const sameWay = ([ax, ay]: Vec2, [bx, by]: Vec2) =>
    orient2d(x, y, ax, ay, bx, by) === 0 && (ax - x) * (bx - x) + (ay - y) * (by - y) > 0;
  const allPaired = spokes.every((spoke) => spokes.filter((other) => sameWay(spoke, other)).length % 2 === 0);
  if (spokes.length > 0 && (isInside || !allPaired)) return 'boundary';
  return isInside ? 'inside' : 'outside';
}

function faultsOf(rings: Vec2[][]): string[] {
  const faults: string[] = [];
  const polygon = new Polygon(rings);
  const expected = rings.slice(1).reduce((area, hole) => area - areaOf(hole), areaOf(rings[0]));
  const covered = polygon.triangles.reduce((area, triangle) => area + areaOf(triangle), 0);
  for (const [what, area] of Object.entries({ 'the area': polygon.area, "the triangles' area": covered })) {
    if (!(Math.abs(area - expected) <= TOLERANCE * expected)) faults.push(`${what} is ${area}, not ${expected}`);
  }

  // Corners, middles of edges, and points level with a corner are where a count of crossings goes wrong.
  const edges = rings.flatMap(edgesOf);
  const { min, max } = polygon.bounds;
  const across = (axis: number, line: number) => min[axis] + ((max[axis] - min[axis]) * (line % GRID)) / (GRID - 1);
  const awkward = edges.flatMap(([start, end], index): Vec2[] => [
    start,
    [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2],
    [across(0, index), start[1]],
  ]);
  const grid = Array.from({ length: GRID ** 2 }, (_, at): Vec2 => [across(0, at), across(1, Math.floor(at / GRID))]);
  const wrong = [...awkward, ...grid].filter((point) => polygon.locate(point) !== locateByBruteForce(edges, point));
  if (wrong.length > 0) faults.push(`locate is wrong at ${wrong.length} points, such as (${wrong[0].join(', ')})`);
  polygon.dispose();
  return faults;
}

function faultsOfFile(path: string): string[] {
  try {
    return faultsOf(JSON.parse(readFileSync(path, 'utf8')));
  } catch (error) {
    return [String(error)];
  }
}

const folder = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? '');
if (!process.argv[2] || !existsSync(folder)) {
  console.error('Usage: npm run check:polygons -- <folder>, where each .json file in the folder is a list of rings');
  process.exit(2);
}

await buildWasm();
const { init, Polygon } = await import('../www/src/core/index.js');
await init();

const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
let passed = 0;
for (const file of files) {
  const faults = faultsOfFile(join(folder, file));
  if (faults.length === 0) passed++;
  else console.error(`FAIL ${file}: ${faults.join('; ')}`);
}
console.log(`${passed} of ${files.length} polygons in ${relative('.', folder)} agree with brute force.`);
process.exitCode = passed > 0 && passed === files.length ? 0 : 1;
