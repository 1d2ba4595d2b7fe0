import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { LOOK_KEYS } from '../../../src/scene/common-keys.js';
import { type KeySpec, KINDS, loadAllKinds } from '../../../src/scene/index.js';
import { parseScene } from '../../../src/scene/scene.js';
import { writeValue } from '../../../src/scene/text/values.js';

const PATH = fileURLToPath(new URL('../../../../docs/scene-format.md', import.meta.url));
const manual = readFileSync(PATH, 'utf8');

beforeAll(loadAllKinds);

const code = (words: readonly string[]) => words.map((word) => `\`${word}\``).join(', ');

function describeValue({ type, size = 3, uniform, planar, choices = [], rule }: KeySpec): string {
  const phrases: Partial<Record<KeySpec['type'], string>> = {
    vector: `${planar ? '2 or ' : ''}${size} numbers${uniform ? ' or one' : ''}`,
    choice: code(choices),
    color: 'colour',
    bits: 'list of bit numbers',
    names: 'list of names',
    text: 'string',
    points: 'list or string',
    grid: 'list, list of lists, or string',
    indices: 'list or string',
    corners: 'list of points',
    label: 'label',
    any: 'expression',
    ring: 'list of (x, y)',
    rings: 'list of such lists',
  };
  return (phrases[type] ?? type) + (rule ? `, ${rule[0]}` : '');
}

/** A section leaves out the rows that it has in common with the one named here. */
const BASES = {
  query: 'body',
  spherecast: 'ray',
  shapecast: 'ray',
  overlap: 'shapecast',
  cone: 'cylinder',
  clock: 'slider',
};

const rowsBySection = new Map<string, string[]>();

function table(section: string, keys: [string, KeySpec][]): string {
  const all = keys.map(([key, spec]) => {
    const rivals = keys.filter(([other, { group }]) => other !== key && group && group === spec.group);
    const notes = [
      spec.help,
      rivals.length > 0 && `Not with ${code(rivals.map(([other]) => other))}`,
      spec.aliases && `Also written ${code(spec.aliases)}`,
      spec.opposite && `Its opposite is ${code([spec.opposite])}`,
    ];
    const initial = spec.default === undefined ? '' : code([writeValue(spec.default, spec)]);
    return `| \`${key}\` | ${describeValue(spec)} | ${initial} | ${notes.filter(Boolean).join('. ')}. |\n`;
  });
  rowsBySection.set(section, all);
  const base = BASES[section];
  const isRepeat = (row: string) => rowsBySection.get(base)?.includes(row);
  const repeats = keys.filter((_, at) => isRepeat(all[at])).map(([key]) => key);
  const owner = base === 'body' ? 'a body' : code([base]);
  const note = repeats.length > 0 ? `\nThese keys are the same as those of ${owner}: ${code(repeats)}.\n` : '';
  const rows = all.filter((row) => !isRepeat(row)).join('');
  return note + (rows && `\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n${rows}`);
}

/** The keys that two kinds of a role have in common are those of the role. */
const SAMPLES = { body: ['box', 'mesh'], query: ['ray', 'closest'], mark: ['dot', 'angle'] };

function reference(): string {
  const colors = `\n### Colours\n\nA colour is a quoted \`"#rrggbb"\`, or one of ${code(KINDS.box.keys.color.choices ?? [])}.\n`;
  const sections = ['body', 'query', 'mark', 'value', 'other'].flatMap((role) => {
    const [first, second] = SAMPLES[role]?.map((kind) => KINDS[kind].keys) ?? [{}, {}];
    const shared = Object.entries<KeySpec>(first).filter(([key, spec]) => second[key] === spec);
    const note = role === 'body' ? '\nA plane has no collider.\n' : '';
    const kinds = Object.entries(KINDS).filter(([, kind]) => kind.role === role);
    const each = kinds.map(([kind, { help, keys, planar }]) => {
      const lacked = role === 'query' ? shared.flatMap(([key]) => (key in keys ? [] : key)) : [];
      const but = lacked.length > 0 ? `, except ${code(lacked)}` : '';
      const common = planar ? Object.entries(LOOK_KEYS) : shared;
      const own = Object.entries(keys).filter(([, spec]) => !common.some(([, other]) => other === spec));
      const which = planar ? `a body's ${code(Object.keys(LOOK_KEYS))}` : `the keys of every ${role}${but}`;
      return `\n### \`${kind}\`\n\n${help}.${common.length > 0 ? ` It has ${which}.` : ''}\n${table(kind, own)}`;
    });
    return shared.length > 0 ? [`\n### Every ${role}\n${note}${table(role, shared)}`, ...each] : each;
  });
  return `${sections.join('')}${colors}\n`;
}

test('the manual lists every kind and key', async () => {
  const fresh = manual.replace(/(?<=--update -->\n).*(?=<!-- End)/s, reference);
  expect(fresh).toContain('`halfExtents`');
  await expect(fresh).toMatchFileSnapshot(PATH);
});

test("the manual's examples are scenes", () => {
  const examples = [...manual.matchAll(/```hitlab\n(.*?)```/gs)];
  expect(examples.map(([, text]) => parseScene(text).items.length)).toEqual([6, 2, 3, 5]);
});
