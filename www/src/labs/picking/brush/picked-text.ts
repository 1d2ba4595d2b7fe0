// Picks are kept in each body's `picked` key, so that all that keeps, undoes or shares a scene carries them too:
//
//   mesh knot builtin knot picked "5-9 20 31-40 of 1536"
//   box crate picked "all"
//
// The count at the end shows when the numbers were meant for another mesh.

const WHOLE = 'all';

/** `flags` has 1 for each triangle that is picked. Nothing picked is no text. */
export function writePicked(flags: Uint8Array): string | undefined {
  if (flags.length === 1) return flags[0] ? WHOLE : undefined;
  const runs: string[] = [];
  let first = flags.indexOf(1);
  while (first >= 0) {
    let last = first;
    while (flags[last + 1]) last++;
    runs.push(last === first ? `${first}` : `${first}-${last}`);
    first = flags.indexOf(1, last + 1);
  }
  return runs.length > 0 ? `${runs.join(' ')} of ${flags.length}` : undefined;
}

/** The flags of a body with `total` triangles, or `undefined` if the text does not describe those. */
export function readPicked(text: string, total: number): Uint8Array | undefined {
  const flags = new Uint8Array(total);
  const words = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  if (words.length === 1 && words[0] === WHOLE) return flags.fill(1);
  if (words.at(-2) === 'of' && Number(words.splice(-2)[1]) !== total) return undefined;
  for (const word of words) {
    const [, first, last = first] = /^(\d+)(?:[-–](\d+))?$/.exec(word) ?? [];
    if (!(Number(first) <= Number(last) && Number(last) < total)) return undefined;
    flags.fill(1, Number(first), Number(last) + 1);
  }
  return flags;
}
