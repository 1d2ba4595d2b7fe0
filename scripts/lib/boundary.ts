// Generates the TypeScript side of crate/src/wasm/table.rs. The macros beside that file generate the Rust side.

import { Failure } from './commands.js';
import { camelCase, constantCase, kebabCase, withoutCommentLines } from './rust-text.js';
import { generateShapeTable } from './shape-table.js';

interface Field {
  /** In camel case. */
  name: string;
  /** As Rust spells it. */
  type: string;
}

/** A row of the table: a name, and the lines or the one line between its braces. */
interface Row {
  macro: string;
  name: string;
  entries: string[];
}

/** How a result's type is spelt in TypeScript, and the expression that reads one. */
interface Reading {
  type: string;
  read: string;
}

const NEXT = 'numbers[from.at++]';
const COUNT: Reading = { type: 'number', read: `${NEXT} >>> 0` };
const NUMBER: Reading = { type: 'number', read: NEXT };

function tuple(item: Reading, length: number): Reading {
  return {
    type: `[${Array(length).fill(item.type).join(', ')}]`,
    read: `[${Array(length).fill(item.read).join(', ')}]`,
  };
}

/** These mirror `Encode` in encode.rs. */
const READINGS: Record<string, Reading> = {
  f64: NUMBER,
  BodyId: NUMBER,
  u32: COUNT,
  usize: COUNT,
  bool: { type: 'boolean', read: `${NEXT} !== 0` },
  DVec2: tuple(NUMBER, 2),
  DVec3: tuple(NUMBER, 3),
  DQuat: tuple(NUMBER, 4),
  Text: { type: 'string', read: 'readText(from)' },
};

/** The slots that an argument takes. These mirror `Argument` in buffers.rs. */
const SLOTS: Record<string, number> = { f64: 1, u32: 1, bool: 1, DVec3: 3, DQuat: 4, DMat4: 16 };

function refuse(what: string): never {
  throw new Failure(`crate/src/wasm/table.rs has ${what}, which scripts/lib/boundary.ts cannot read.`);
}

/** The rows of one section. This goes by indentation, which is why a row is laid out like its neighbours. */
function rowsOf(section: string): Row[] {
  return [...section.matchAll(/^ {4}(\w+)! \{\n(.*?)^ {4}\}/gms)].flatMap(([, macro, block]) => {
    const row = /^ {8}(\w+)(?:\(\w+\))? \{(?:([^\n]*)|\n(.*?)^ {8})\}$/gms;
    const rest = block.replace(row, '').trim();
    if (rest) refuse(`"${rest}"`);
    return [...block.matchAll(row)].map(([, name, line, lines]) => {
      // Only a record's lines can have commas of their own, in their expressions.
      const entries = macro === 'records' && lines ? lines.split(/,\n(?= {12}\S|$)/) : (line ?? lines).split(',');
      return { macro, name, entries: entries.map((entry) => entry.trim()).filter(Boolean) };
    });
  });
}

function fieldsOf({ entries }: Row): Field[] {
  return entries.map((entry) => {
    const [, name, type] = entry.match(/^(?:r#)?(\w+): (.+?)(?: =\s.*)?$/s) ?? refuse(`the field "${entry}"`);
    return { name: camelCase(name), type };
  });
}

/** `T`, if the type is `wrapper<T>`. */
function within(wrapper: string, type: string): string | undefined {
  return type.startsWith(`${wrapper}<`) ? type.slice(wrapper.length + 1, -1) : undefined;
}

function readingOf(type: string): Reading {
  const item = within('Vec', type);
  if (item) {
    const each = readingOf(item);
    return { type: `(${each.type})[]`, read: `readList(from, () => ${each.read})` };
  }
  const nullable = within('OrNull', type);
  if (nullable) {
    const value = readingOf(nullable);
    return { type: `${value.type} | null`, read: `${NEXT} === 0 ? null : ${value.read}` };
  }
  const array = type.match(/^\[(.+); (\d+)\]$/);
  if (array) return tuple(readingOf(array[1]), Number(array[2]));
  return READINGS[type] ?? (/^\w+$/.test(type) ? { type, read: `read${type}(from)` } : refuse(`the type ${type}`));
}

function numbering(name: string, words: string[]): string {
  const list = `${constantCase(name)}_NAMES`;
  return `export const ${list} = ${JSON.stringify(words)} as const;
export type ${name} = (typeof ${list})[number];
export function read${name}(from: Reader): ${name} {
  return ${list}[from.numbers[from.at++]];
}`;
}

/** A record with all of its optional fields, or none, is made in one piece, which is what keeps `raycast` quick. */
function record(row: Row): string {
  const fields = fieldsOf(row).map(({ name, type }) => {
    const optional = within('Option', type);
    return { name, isOptional: Boolean(optional), ...readingOf(optional ?? type) };
  });
  const optional = fields.filter((field) => field.isOptional);
  const required = fields.filter((field) => !field.isOptional);
  const literal = (some: typeof fields) => `{ ${some.map(({ name }) => `${name}: $${name}`).join(', ')} }`;
  const reads = fields.map(
    ({ name, isOptional, read }) =>
      `const $${name}: ${row.name}['${name}'] = ${isOptional ? `${NEXT} === 0 ? undefined : ` : ''}${read};`,
  );
  const lines = [...(reads.join().includes(NEXT) ? ['const { numbers } = from;'] : []), ...reads];
  if (optional.length > 0) {
    lines.push(
      `if (${optional.map(({ name }) => `$${name} !== undefined`).join(' && ')}) return ${literal(fields)};`,
      `const record: ${row.name} = ${literal(required)};`,
      ...(optional.length > 1 ? optional : []).map(
        ({ name }) => `if ($${name} !== undefined) record.${name} = $${name};`,
      ),
      'return record;',
    );
  } else {
    lines.push(`return ${literal(fields)};`);
  }
  return `export interface ${row.name} {
${fields.map(({ name, isOptional, type }) => `  ${name}${isOptional ? '?' : ''}: ${type};`).join('\n')}
}
export function read${row.name}(from: Reader): ${row.name} {
${lines.map((line) => `  ${line}`).join('\n')}
}`;
}

/** The slot of each argument. */
function layouts(rows: Row[], shapeSlots: number): string[] {
  const slots: typeof SLOTS = { ...SLOTS, ShapeArgument: shapeSlots };
  const slotsOf = (type: string) => slots[within('Option', type) ?? type] ?? refuse(`the argument type ${type}`);
  const code: string[] = [];
  let slot = 0;
  for (const row of rows.filter(({ macro }) => macro === 'arguments')) {
    for (const { name, type } of fieldsOf(row)) {
      code.push(`export const ${constantCase(row.name.replace(/Arguments$/, ''), name)} = ${slot};`);
      slot += slotsOf(type);
    }
  }
  return code;
}

function declarations(rows: Row[], shapeSlots: number): string {
  const code = rows.flatMap((row) => {
    if (row.macro === 'records') return record(row);
    if (row.macro !== 'numberings' && row.macro !== 'choices') return [];
    return numbering(row.name, row.entries.map(kebabCase));
  });
  return [...layouts(rows, shapeSlots), ...code].join('\n');
}

/** A module's text, by the name of its file, for each section of the table and for the table of shapes. */
export function generateTables(table: string, shapeTable: string): Map<string, string> {
  const shapes = generateShapeTable(shapeTable);
  const text = withoutCommentLines(table);
  const sections = [...text.matchAll(/^pub mod (\w+) \{\n(.*?)^\}/gms)].map(([, name, body]) => ({
    file: `${name}-table`,
    code: declarations(rowsOf(body), shapes.slots),
  }));
  const modules = new Map(
    sections.map(({ file, code }) => {
      const isUsed = (name: string) => code.includes(`${name}(`) && !code.includes(`function ${name}(`);
      const helpers = ['type Reader', ...['readList', 'readText'].filter(isUsed)];
      const lines = [`import { ${helpers.join(', ')} } from '../runtime/reader.js';`];
      for (const other of sections) {
        const names = [...other.code.matchAll(/function read(\w+)/g)].map(([, name]) => name);
        const used = names.filter((name) => isUsed(`read${name}`)).map((name) => `type ${name}, read${name}`);
        if (used.length > 0) lines.push(`import { ${used.join(', ')} } from './${other.file}.js';`);
      }
      return [`${file}.ts`, `// Generated from crate/src/wasm/table.rs.\n${lines.join('\n')}\n${code}\n`];
    }),
  );
  return modules.set('shape-table.ts', shapes.code);
}
