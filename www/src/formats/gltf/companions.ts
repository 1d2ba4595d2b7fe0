import type { FileBytes } from '../types.js';

/** A URI as the name of a file, with `%20` and the like undone. */
export function fileNameOf(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/**
 * Finds the file that a glTF refers to. Dropped files lose their folders, and Windows and macOS ignore case and
 * accents' forms, so failing an exact match it takes the one file whose path ends most like the URI.
 */
export function findCompanion(
  uri: string,
  gltfName: string,
  files: ReadonlyMap<string, FileBytes>,
): FileBytes | undefined {
  const name = fileNameOf(uri);
  const exact = files.get(uri) ?? files.get(name);
  if (exact !== undefined) return exact;

  const wanted = segmentsOf(`${gltfName}/../${name}`);
  const namedSegments = segmentsOf(name).length;
  let best: FileBytes | undefined;
  let bestScore = 0;
  for (const [path, contents] of files) {
    const segments = segmentsOf(fileNameOf(path));
    let score = 0;
    while (score < segments.length && segments.at(-1 - score) === wanted.at(-1 - score)) score++;
    // `left/part.bin` is not `right/part.bin`, although a bare `part.bin` may be either.
    if (score < Math.min(segments.length, namedSegments)) continue;
    if (score >= bestScore) best = score > bestScore ? contents : undefined;
    bestScore = Math.max(score, bestScore);
  }
  return best;
}

function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of path.normalize('NFC').toLowerCase().split(/[\\/]/)) {
    if (segment === '..') segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return segments;
}
