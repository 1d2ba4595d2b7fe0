/** Refuses keys that mean nothing, and finds the word that was meant. It needs no wasm. */

import { HitlabError } from './errors.js';

/** Other libraries' words, each with the keys that it may stand for here. */
const SYNONYMS: Record<string, string> = {
  quaternion: 'rotation',
  quat: 'rotation',
  orientation: 'rotation',
  angle: 'rotation yaw',
  translation: 'position',
  center: 'position',
  at: 'position',
  eye: 'position',
  geometry: 'shape',
  collider: 'shape',
  mask: 'layers movable',
  group: 'layers mask',
  groups: 'layers mask',
  layer: 'layers mask',
  layers: 'mask',
  layerMask: 'mask',
  bounciness: 'restitution',
  size: 'halfExtents radius scale',
  extents: 'halfExtents',
  height: 'halfHeight eyeHeight',
  far: 'maxDistance reach',
  distance: 'maxDistance reach',
  length: 'maxDistance',
  maxToi: 'maxDistance',
  tMax: 'maxDistance',
  maxDistance: 'reach',
  near: 'minDistance',
  tMin: 'minDistance',
  ignore: 'exclude',
  side: 'backFaces',
  doubleSided: 'backFaces',
  fov: 'fovY',
  lookAt: 'target',
  index: 'indices triangle',
  faceIndex: 'triangle',
  id: 'body',
};

/** Throws if `value` has a key that is not `known`. `name` says what the object is: "a body", "the options". */
export function checkKeys(value: object, name: string, known: readonly string[]): void {
  for (const key in value) if (!known.includes(key)) refuseKey(key, name, known);
}

export function refuseKey(key: string, name: string, known: readonly string[]): void {
  // A page that adds to every object has given no key of its own.
  if (key in Object.prototype) return;
  const synonym = Object.keys(SYNONYMS).find((word) => word.toLowerCase() === key.toLowerCase());
  const meanings = synonym ? SYNONYMS[synonym].split(' ') : [];
  const meant = meanings.find((word) => known.includes(word)) ?? nearestWord(key, known);
  const advice = meant ? `did you mean ${meant}?` : `use one of: ${known.join(', ')}`;
  throw new HitlabError('invalid-argument', `${key.slice(0, MAX_WORD_LENGTH)} is not a key of ${name}; ${advice}`);
}

const MAX_WORD_LENGTH = 40;

/** The one of `words` that `word` is a slip for, if any is near enough. */
export function nearestWord(word: string, words: Iterable<string>): string | undefined {
  if (word.length > MAX_WORD_LENGTH) return undefined;
  let best: string | undefined;
  let fewestEdits = Math.max(1, Math.floor(word.length / 3)) + 1;
  for (const candidate of words) {
    // A word cut short, such as "dir", will do if none is nearer.
    if (!best && word.length > 2 && candidate.startsWith(word)) best = candidate;
    if (Math.abs(candidate.length - word.length) >= fewestEdits) continue;
    const edits = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < fewestEdits) {
      best = candidate;
      fewestEdits = edits;
    }
  }
  return best;
}

/** Counts insertions, deletions, changes, and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const changed = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(changed, rows[i - 1][j] + 1, row[j - 1] + 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
