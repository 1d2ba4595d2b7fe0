import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { filesUnder, fromRoot } from './paths.js';

/** A hash of these files and folders of the checkout, which tells whether a build of them can be used again. */
export function hashOf(paths: string[], variant = ''): string {
  const files = paths.flatMap((path) =>
    statSync(fromRoot(path)).isDirectory() ? filesUnder(fromRoot(path)).map((file) => `${path}/${file}`) : [path],
  );
  const hash = createHash('sha256').update(variant);
  for (const file of files) {
    const content = readFileSync(fromRoot(file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex').slice(0, 24);
}
