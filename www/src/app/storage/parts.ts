// A file of several objects, as a group of named bodies.

import type { MeshPart } from '../../formats/types.js';
import { appendLines } from '../../scene/append.js';
import type { Scene } from '../../scene/index.js';
import { Names } from '../../scene/names.js';
import { writeString, writeWord } from '../../scene/text/tokens.js';

/** Each body is drawn by itself, so a file with more objects than this is imported as one. */
export const MAX_PARTS = 5000;
const MAX_NAME_LETTERS = 80;

export function isImportedInParts(parts: readonly MeshPart[]): boolean {
  return parts.length > 1 && parts.length <= MAX_PARTS;
}

/** Adds a body for each of a file's objects, to a group that is in the scene. */
export function addParts(scene: Scene, group: string, src: string, parts: readonly MeshPart[]): Scene {
  const wishes = parts.map(({ name }) => readableName(name));
  // Saving puts the triangles on a line that is named for the file.
  const names = new Names([src, ...scene.items.map(({ name }) => name)], wishes);
  const lines = parts.map(({ firstTriangle, triangleCount }, at) => {
    const name = wishes[at] ? names.take(wishes[at], true) : names.take('part', false);
    const source = `src ${writeString(src)} triangles (${firstTriangle}, ${triangleCount})`;
    return `mesh ${writeWord(name)} group ${writeWord(group)} ${source}`;
  });
  return appendLines(scene, lines);
}

/** One short line, with nothing in it that saving as UTF-8 would change. */
function readableName(name: string): string {
  const letters = [...name.replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ').trim()];
  return letters.slice(0, MAX_NAME_LETTERS).join('').trimEnd();
}
