// Edits of many lines at once. A group may have thousands, and each of a scene's own edits goes through them all.

import { groupNameOf } from './kinds.js';
import { Names } from './names.js';
import { parseScene } from './scene.js';
import { lineText, withName, withValues } from './text/edit-line.js';
import type { Item, Scene } from './types.js';

/** The lines of a group's bodies. */
export function membersOf(scene: Scene, group: string): Item[] {
  return scene.items.filter((item) => groupNameOf(item) === group);
}

/** New lines end as the scene's first does. */
export function appendLines(scene: Scene, lines: readonly string[]): Scene {
  const { text } = scene;
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const ended = text === '' || /[\r\n]/.test(text.slice(-1)) ? text : text + lineEnd;
  return parseScene(ended + lines.map((line) => line + lineEnd).join(''));
}

/** Copies a group and its bodies to the end of the scene. */
export function duplicateGroup(scene: Scene, group: Item, copyName: string): Scene {
  const names = new Names([copyName, ...scene.items.map(({ name }) => name)]);
  const copies = membersOf(scene, group.name).map((member) =>
    withValues(withName(member, names.take(member.name, false)), { group: copyName }),
  );
  return appendLines(scene, [withName(group, copyName), ...copies].map(lineText));
}
