import { HeightField } from '../core/index.js';
import { extentsKey, type Fault, type KeySpec, numberKey, type ReadKey } from './keys.js';
import type { HandleSpec, ShapeKind, ShapeTools, Triangles } from './kind.js';

export interface HeightFieldShape extends Triangles {
  readonly type: 'heightfield';
  readonly heightfield: HeightField;
}

/** Row by row: as a list of rows, as one list, or from base64. */
type Heights = number[][] | number[] | Float32Array;

/** With more points than this, handles would hide the field. */
const MAX_POINTS_WITH_HANDLES = 144;

const HILLS = [
  [0, 0.1, 0.2, 0.1, 0, 0, 0],
  [0.1, 0.5, 0.8, 0.5, 0.1, 0.1, 0.1],
  [0.2, 0.8, 1.1, 0.6, 0.2, 0.3, 0.2],
  [0.1, 0.4, 0.6, 0.3, 0.3, 0.6, 0.3],
  [0, 0.1, 0.2, 0.1, 0.2, 0.4, 0.2],
  [0, 0, 0, 0, 0.1, 0.1, 0],
];

const countKey = (help: string): KeySpec => ({
  ...numberKey(help),
  rule: ['a whole number, 2 or more', (count) => Number.isInteger(count) && count >= 2],
});

const isInRows = (heights: Heights): heights is number[][] => Array.isArray(heights[0]);
const flatten = (heights: Heights): ArrayLike<number> => (isInRows(heights) ? heights.flat() : heights);

/** What is not written follows from the heights. One list with neither count is a square. */
function countsOf(read: ReadKey): { columns: number; rows: number } {
  const heights = read<Heights>('heights');
  const total = flatten(heights).length;
  const rows = read<number | undefined>('rows');
  const unwritten = isInRows(heights) ? heights[0].length : rows ? total / rows : Math.sqrt(total);
  const columns = read<number | undefined>('columns') ?? unwritten;
  return { columns, rows: rows ?? total / columns };
}

function check(read: ReadKey): Fault | undefined {
  const heights = read<Heights>('heights');
  const { columns, rows } = countsOf(read);
  if (Array.isArray(heights) && heights.some(Array.isArray)) {
    const odd = heights.findIndex((row) => !Array.isArray(row) || row.length !== columns);
    if (odd >= 0) return ['heights', `row ${odd + 1} of heights is not a list of ${columns} numbers, one a column`];
  }
  const total = flatten(heights).length;
  if (total < 4 || columns < 2 || rows < 2) return ['heights', 'heights needs at least 2 columns and 2 rows'];
  if (Number.isInteger(columns) && Number.isInteger(rows) && columns * rows === total) return undefined;
  const counts = ['columns', 'rows'].flatMap((key) => (read(key) ? `${read(key)} ${key}` : [])).join(' and ');
  return ['heights', counts ? `${total} heights do not fill ${counts}` : `${total} heights need columns or rows`];
}

function createFieldShape(read: ReadKey): HeightFieldShape {
  const heights = flatten(read<Heights>('heights'));
  return fieldShapeOf(new HeightField({ heights, ...countsOf(read), size: read<[number, number]>('size') }), heights);
}

/** The triangles are cut and numbered as the core's are, so a hit's triangle can be lit. */
export function fieldShapeOf(heightfield: HeightField, heights: ArrayLike<number>): HeightFieldShape {
  const { columns, rows, size } = heightfield;
  const positions = new Float32Array(3 * heights.length);
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const point = row * columns + column;
      const x = (column / (columns - 1) - 0.5) * size[0];
      const z = (row / (rows - 1) - 0.5) * size[1];
      positions.set([x, heights[point], z], 3 * point);
      if (row === rows - 1 || column === columns - 1) continue;
      const below = point + columns;
      indices.set([point, below, point + 1, below, below + 1, point + 1], 6 * (point - row));
    }
  }
  return { type: 'heightfield', heightfield, positions, indices };
}

function heightHandles({ positions }: HeightFieldShape, read: ReadKey): HandleSpec[] {
  if (positions.length > 3 * MAX_POINTS_WITH_HANDLES) return [];
  const { columns, rows } = countsOf(read);
  const heights = Array.from(flatten(read<Heights>('heights')));
  const inRows = (all: number[]) =>
    Array.from({ length: rows }, (_, row) => all.slice(row * columns, (row + 1) * columns));
  return heights.map((height, point) => ({
    type: 'point',
    key: 'heights',
    part: `height${point}`,
    label: `height at column ${point % columns}, row ${Math.floor(point / columns)}`,
    at: [positions[3 * point], height, positions[3 * point + 2]],
    along: [0, 1, 0],
    valueAt: (to) => inRows(heights.with(point, to[1])),
  }));
}

export const heightfield: ShapeKind<HeightFieldShape> = {
  help: 'A terrain: a grid of heights, facing +y',
  keys: {
    size: { ...extentsKey('Its whole width along x and z', [4, 4]), size: 2 },
    columns: countKey('How many points it has along x. Default: as the heights say'),
    rows: countKey('How many points it has along z. Default: as the heights say'),
    heights: {
      type: 'grid',
      help: 'Row by row, from −x and −z',
      default: [
        [0, 0],
        [0, 0],
      ],
    },
  },
  shadow: false,
  check,
  create: ({ read, shared }) =>
    shared(
      ['heights', 'columns', 'rows', 'size'],
      () => createFieldShape(read),
      (shape) => shape.heightfield,
    ),
  resource: (shape) => shape.heightfield,
  bounds: (shape) => shape.heightfield.bounds,
  look: (shape) => ({ type: 'faceted', triangles: shape, closed: false }),
  // Unselected, its many handles would take the grabs that are meant for the field.
  handles: (shape, read, isSelected) => (isSelected ? heightHandles(shape, read) : []),
};

export const heightfieldTools: ShapeTools<HeightFieldShape> = {
  icon: 'M2 15 6.5 5l4 6.5L13.5 8l4.5 7zM6.5 5 8 15l2.5-3.5L13 15l.5-7',
  firstValues: ({ point, length }) => ({
    at: point(0, -0.5),
    size: [length(3.6), length(3)],
    heights: HILLS.map((row) => row.map(length)),
  }),
  rust: (shape, write) => `Heightfield(${write.shared(shape)}.clone())`,
  data: ({ heightfield: { heights, columns, rows, size } }) => ({
    className: 'HeightField',
    fields: { heights, columns, rows, size },
    rust: (list, { vector }) => `HeightField::new(${list('heights')}, ${columns}, ${rows}, ${vector(size)})`,
  }),
};
