// Edits of many lines at once. A group may have thousands, and each of a scene's own edits goes through them all.

import { appendLines } from './append.js';
import { groupNameOf } from './kinds.js';
import { Names } from './names.js';
import { lineText, withName, withValues } from './text/edit-line.js';
import type { Item, Scene } from './types.js';

/** The lines of a group's bodies. */
export function membersOf(scene: Scene, group: string): Item[] {
  return scene.items.filter((item) => groupNameOf(item) === group);
}

/** Copies a group and its bodies to the end of the scene. */
export function duplicateGroup(scene: Scene, group: Item, copyName: string): Scene {
  const names = new Names([copyName, ...scene.items.map(({ name }) => name)]);
  const copies = membersOf(scene, group.name).map((member) =>
    withValues(withName(member, names.take(member.name, false)), { group: copyName }),
  );
  return appendLines(scene, [withName(group, copyName), ...copies].map(lineText));
}
