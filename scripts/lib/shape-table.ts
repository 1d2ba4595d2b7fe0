// Generates the TypeScript side of the table of shapes in crate/src/shape/mod.rs.

import { Failure } from './commands.js';
import { camelCase, kebabCase, withoutCommentLines } from './rust-text.js';

/** One key of a shape in TypeScript. `type` says how it crosses, and `spelling` what the caller may pass. */
interface Field {
  key: string;
  type: keyof typeof SLOTS;
  spelling: string;
}

interface ShapeRow {
  name: string;
  isSolid: boolean;
  isInFigure: boolean;
  fields: Field[];
}

/** These mirror `ShapeField` in crate/src/wasm/shape.rs. Shared data is passed beside the buffer. */
const SLOTS = { f64: 1, DVec2: 2, DVec3: 3, Shared: 0 };

const ROW = /^ {8}(\w+)(?: \{ (.+) \}|\((.+)\))? => [\w:<'>]+(, not_in_figure)?;$/;

function refuse(what: string): never {
  throw new Failure(`The table in crate/src/shape/mod.rs has "${what}", which scripts/lib/shape-table.ts cannot read.`);
}

function fieldsOf(declaration: string): Field[] {
  const [name, type] = declaration.split(': ');
  const key = camelCase(name);
  if (type === 'f64') return [{ key, type, spelling: 'number' }];
  if (type === 'DVec2')
    return [{ key, type, spelling: 'ArrayLike<number> | { readonly x: number; readonly z: number }' }];
  if (type === 'DVec3') return [{ key, type, spelling: 'Vec3Like' }];
  if (type === 'Triangle') return ['a', 'b', 'c'].flatMap((corner) => fieldsOf(`${corner}: DVec3`));
  return [{ key, type: 'Shared', spelling: type.match(/^Arc<(\w+)>$/)?.[1] ?? refuse(declaration) }];
}

/** In the order of their numbers. This goes by indentation, and each row is one line. */
function rowsOf(source: string): ShapeRow[] {
  const text = withoutCommentLines(source);
  return [...text.matchAll(/^ {4}(convex|parts) \{\n(.*?)\n {4}\}/gms)].flatMap(([, kind, lines]) =>
    lines.split('\n').map((line) => {
      const [, variant, named, single, guard] = line.match(ROW) ?? refuse(line.trim());
      const fields = (named ?? single)?.split(', ').flatMap(fieldsOf) ?? [];
      return { name: variant.toLowerCase(), isSolid: kind === 'convex', isInFigure: !guard, fields };
    }),
  );
}

/** Each field's slot, and how many slots the shape takes. Its number is in the first. */
function layOut({ fields }: ShapeRow): { placed: object[]; slots: number } {
  let slots = 1;
  const placed = fields.map(({ key, type }) => {
    const offset = slots;
    slots += SLOTS[type];
    return { key, type, offset };
  });
  return { placed, slots };
}

function typeOf({ name, fields }: ShapeRow): string {
  return `{ ${[`type: '${name}'`, ...fields.map(({ key, spelling }) => `${key}: ${spelling}`)].join('; ')} }`;
}

/** The module's text, and the slots that any shape fits in. */
export function generateShapeTable(source: string): { code: string; slots: number } {
  const rows = rowsOf(source);
  const list = (name: string, some: ShapeRow[]) =>
    `export const ${name} = ${JSON.stringify(some.map((row) => row.name))} as const;`;
  const classes = rows.flatMap(({ fields }) => fields.filter(({ type }) => type === 'Shared'));
  const layouts = Object.fromEntries(rows.map((row) => [row.name, layOut(row).placed]));
  const solids = rows.filter((row) => row.isSolid);
  const beyondFigure = rows.filter((row) => !row.isInFigure);
  const lines = [
    '// Generated from crate/src/shape/mod.rs.',
    ...classes.map(({ spelling }) => `import type { ${spelling} } from '../${kebabCase(spelling)}.js';`),
    "import type { Vec3Like } from '../values.js';",
    '/** Quads, triangles, meshes and height fields are surfaces. The rest are solids. */',
    `export type Shape =${rows.map((row) => `\n  | ${typeOf(row)}`).join('')};`,
    list('SHAPE_NAMES', rows),
    list('SOLID_SHAPES', solids),
    list('SHAPES_BEYOND_FIGURE', beyondFigure),
    `export const SHAPE_FIELDS = ${JSON.stringify(layouts)} as const;`,
  ];
  return { code: `${lines.join('\n')}\n`, slots: Math.max(...rows.map((row) => layOut(row).slots)) };
}
