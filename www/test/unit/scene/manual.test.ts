import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { type KeySpec, KINDS } from '../../../src/scene/index.js';
import { parseScene } from '../../../src/scene/scene.js';
import { writeValue } from '../../../src/scene/text/values.js';

const PATH = fileURLToPath(new URL('../../../../docs/scene-format.md', import.meta.url));
const manual = readFileSync(PATH, 'utf8');

const code = (words: readonly string[]) => words.map((word) => `\`${word}\``).join(', ');

function describeValue({ type, size = 3, uniform, choices = [], rule }: KeySpec): string {
  const phrases: Partial<Record<KeySpec['type'], string>> = {
    vector: `${size} numbers${uniform ? ' or one' : ''}`,
    choice: code(choices),
    color: code(choices),
    bits: 'list of bit numbers',
    names: 'list of names',
    text: 'string',
    points: 'list or string',
    indices: 'list or string',
    ring: 'list of (x, y)',
    rings: 'list of such lists',
  };
  return (phrases[type] ?? type) + (rule ? `, ${rule[0]}` : '');
}

function table(keys: [string, KeySpec][]): string {
  const rows = keys.map(([key, spec]) => {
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
  return rows.length > 0 ? `\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n${rows.join('')}` : '';
}

function reference(): string {
  const shared = Object.entries(KINDS.box.keys).filter(([key, spec]) => KINDS.mesh.keys[key] === spec);
  const sections = Object.entries(KINDS).map(([kind, { role, help, keys }]) => {
    const isBody = role === 'body';
    const own = Object.entries(keys).filter(([, spec]) => !isBody || !shared.some(([, other]) => other === spec));
    return `\n### \`${kind}\`\n\n${help}.${isBody ? ' It has the keys of every body.' : ''}\n${table(own)}`;
  });
  return `\n### Every body\n\nA plane has no collider.\n${table(shared)}${sections.join('')}\n`;
}

test('the manual lists every kind and key', async () => {
  const fresh = manual.replace(/(?<=--update -->\n).*(?=<!-- End)/s, reference);
  expect(fresh).toContain('`halfExtents`');
  await expect(fresh).toMatchFileSnapshot(PATH);
});

test("the manual's examples are scenes", () => {
  const examples = [...manual.matchAll(/```hitlab\n(.*?)```/gs)];
  expect(examples.map(([, text]) => parseScene(text).items.length)).toEqual([6, 2, 3]);
});
