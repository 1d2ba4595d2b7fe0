import { HitlabError } from './errors.js';
import type { RawHeightField } from './generated/world.js';
import { readHeightField } from './generated/world-table.js';
import { MAX_TRIANGLES, stageWords } from './mesh.js';
import { isList, readCount, readNumbers, readOptions, readVector, refuse } from './runtime/arguments.js';
import { memory, wholeBindings } from './runtime/instances.js';
import { decode } from './runtime/reader.js';
import { Prebuilt, Resource, rawOf } from './runtime/resource.js';
import { tellShapeWatchers } from './shape-watchers.js';
import type { Bounds } from './values.js';

/** What `new HeightField` takes. The array is not changed or kept. */
export interface HeightFieldData {
  /** `heights[row * columns + column]`. Stored as 32-bit floats. */
  heights: ArrayLike<number>;
  /** How many points there are along +x: 2 or more. */
  columns: number;
  /** How many points there are along +z: 2 or more. */
  rows: number;
  /** The whole width along x and z. The grid is centred on the origin. */
  size: ArrayLike<number> | { readonly x: number; readonly z: number };
}

/** New heights for a rectangle of a field's points. */
export interface HeightPatch {
  /** The first column that changes. */
  column: number;
  /** The first row that changes. */
  row: number;
  columns: number;
  rows: number;
  /** `columns * rows` heights, row by row. */
  heights: ArrayLike<number>;
}

/** A terrain that faces +y. Any number of bodies can share one, and each keeps it alive. */
export class HeightField extends Resource {
  constructor(data: HeightFieldData) {
    super('HeightField', data instanceof Prebuilt ? data.raw : build(data));
  }

  /** Changes some heights, at a cost in keeping with how many. The bodies that use the field follow. */
  update(patch: HeightPatch): void {
    const raw = this.#raw;
    readOptions(patch, 'a patch', ['column', 'row', 'columns', 'rows', 'heights']);
    const column = readSize(patch.column, 'column');
    const row = readSize(patch.row, 'row');
    const columns = readSize(patch.columns, 'columns');
    const rows = readSize(patch.rows, 'rows');
    raw.update(stageWords(readHeights(patch.heights, columns, rows), Float32Array), column, row, columns, rows);
    tellShapeWatchers(this, patch);
  }

  /** A copy of the heights, row by row. */
  get heights(): Float32Array {
    const { columns, rows } = this.#facts();
    return new Float32Array(memory().buffer, this.#raw.heightsAddress(), columns * rows).slice();
  }

  get columns(): number {
    return this.#facts().columns;
  }

  get rows(): number {
    return this.#facts().rows;
  }

  /** The whole width along x and z. */
  get size(): [x: number, z: number] {
    return this.#facts().size;
  }

  /** Two for each cell. */
  get triangleCount(): number {
    return this.#facts().triangleCount;
  }

  /** The box around the surface. */
  get bounds(): Bounds {
    return this.#facts().bounds;
  }

  /** The bytes that the field keeps. */
  get memoryBytes(): number {
    return this.#facts().memoryBytes;
  }

  get #raw(): RawHeightField {
    return rawOf(this);
  }

  #facts() {
    return decode(this.#raw.describe(), readHeightField);
  }
}

function build(data: HeightFieldData): RawHeightField {
  const { RawHeightField } = wholeBindings('a height field');
  readOptions(data, 'a height field', ['heights', 'columns', 'rows', 'size']);
  const columns = readSize(data.columns, 'columns');
  const rows = readSize(data.rows, 'rows');
  if (columns < 2) refuse('columns', '2 or more', columns);
  if (rows < 2) refuse('rows', '2 or more', rows);
  const [x, z] = readVector(data.size, 'size', 2, ['x', 'z']);
  return RawHeightField.build(stageWords(readHeights(data.heights, columns, rows), Float32Array), columns, rows, x, z);
}

/** A count, clamped to fit in 32 bits. A count that large is refused later. */
function readSize(value: number, name: string): number {
  return Math.min(readCount(value, name), 2 ** 31);
}

function readHeights(heights: ArrayLike<number>, columns: number, rows: number): ArrayLike<number> {
  if (2 * (columns - 1) * (rows - 1) > MAX_TRIANGLES) {
    const limit = `a height field holds at most ${MAX_TRIANGLES} triangles`;
    throw new HitlabError('limit-exceeded', `columns and rows are too many: ${limit}`);
  }
  if (isList(heights) && heights.length !== columns * rows) {
    refuse('heights', `${columns * rows} numbers, for ${columns} columns and ${rows} rows`, heights);
  }
  return readNumbers(heights, 'heights');
}
