import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ATTRIBUTE_NAMES } from '../../../src/element/attribute-table.js';

test('the manual’s table has every attribute that is not a source of the scene, and no other', () => {
  const manual = readFileSync(new URL('../../../../docs/embedding.md', import.meta.url), 'utf8');
  const table = manual.split('| Attribute | Meaning |')[1].split('\n\n')[0];
  const listed = [...table.matchAll(/^\| `([\w-]+)`/gm)].map(([, name]) => name);
  expect([...listed, 'lab', 'src', 'text'].sort()).toEqual(ATTRIBUTE_NAMES.toSorted());
});
