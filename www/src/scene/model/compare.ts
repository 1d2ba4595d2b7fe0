import type { Item, Lines } from '../types.js';

/** How one scene differs from another. */
export interface Difference {
  /** New lines, and those that say something else. */
  changed: Item[];
  removed: Item[];
  /** False when each place in the text still has the same kind and name, as during a drag. */
  reordered: boolean;
}

/** Whether two lines say the same, though they may come from different readings of the text. */
export function sameLine(first: Item | undefined, second: Item | undefined): boolean {
  if (first === second) return true;
  if (!first || first.head !== second?.head || first.fields.length !== second.fields.length) return false;
  return first.fields.every((field, index) => field.text === second.fields[index].text);
}

/** A line that an edit left alone is the same object, so it costs one comparison and is never looked into. */
export function compareScenes(before: Lines, after: Lines): Difference {
  const formerItems = before.items;
  const { items } = after;
  const changed: Item[] = [];
  let reordered = items.length !== formerItems.length;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const former: Item | undefined = formerItems[index];
    if (item === former) continue;
    reordered ||= item.name !== former.name || item.kind !== former.kind;
    if (!sameLine(item, before.get(item.name))) changed.push(item);
  }
  return { changed, removed: reordered ? formerItems.filter(({ name }) => !after.get(name)) : [], reordered };
}
