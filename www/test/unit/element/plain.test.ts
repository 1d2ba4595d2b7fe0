import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { fromRoot } from '../../../../scripts/lib/paths.js';

/** The packages that a file loads at once, by itself or by way of others. */
function packagesOf(entry: string): string[] {
  const files = new Set([fromRoot('www/src', entry)]);
  const packages = new Set<string>();
  for (const file of files) {
    for (const [, name] of readFileSync(file, 'utf8').matchAll(/^(?:import|export) (?!type )[^;']*'([^']+)';/gm)) {
      if (!name.startsWith('.')) packages.add(name);
      const sources = ['.ts', '.tsx'].map((ending) => join(dirname(file), name.replace(/\.js$/, ending)));
      for (const source of sources.filter(existsSync)) files.add(source);
    }
    if (file.endsWith('.tsx')) packages.add('preact');
  }
  return [...packages];
}

test('a figure loads Preact only with a lab', () => {
  const isPreact = (name: string) => name.includes('preact');
  expect(packagesOf('entries/classic.ts').filter(isPreact)).toEqual([]);
  expect(packagesOf('lab-kit/lab-host.ts')).toEqual(expect.arrayContaining(['preact', '@preact/signals']));
});
