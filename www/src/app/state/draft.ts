// While the scene text has an error, the picture shows the last good scene. An edit made there must reach the text too.

import { type Item, parseScene, type Scene, SceneError, type Values } from '../../scene/index.js';
import { lineText, withName } from '../../scene/text/edit-line.js';

/** Turns a line that cannot be read into a comment, for as long as the edit takes. */
const MASK = '#(unread) ';
const MAX_MASKED_LINES = 100;

/** The draft, with the changes that lead from `before` to `after`. Nothing that was typed is dropped. */
export function carryEdit(draft: string, before: Scene, after: Scene): string {
  const added = after.items.filter(({ name }) => !before.get(name));
  const removed = before.items.filter(({ name }) => !after.get(name));
  const readable = readGoodLines(draft);
  if (!readable) return withLines(draft, added);

  let scene = readable;
  const attempt = (name: string, change: () => Scene) => {
    try {
      if (scene.get(name)) scene = change();
    } catch (error) {
      // The typed line and the edit disagree, and the typed line stands.
      if (!(error instanceof SceneError)) throw error;
    }
  };
  const isRename = added.length === 1 && removed.length === 1 && added[0].kind === removed[0].kind;
  if (isRename) attempt(removed[0].name, () => scene.rename(removed[0].name, added[0].name));
  else for (const { name } of removed) attempt(name, () => scene.remove(name));
  for (const item of after.items) {
    const old = before.get(item.name);
    if (old && lineText(old) !== lineText(item)) attempt(item.name, () => scene.set(item.name, changesOf(old, item)));
  }

  const appended = (isRename ? [] : added).flatMap((item) => {
    if (!scene.get(item.name)) return [item];
    if (item.kind !== 'camera') return [withName(item, scene.freeName(item.name))];
    attempt('', () => scene.set('', changesOf({ ...item, fields: [] }, item)));
    return [];
  });
  return withLines(scene.text.replaceAll(MASK, ''), appended);
}

/** The scene of the draft's good lines, unless it has very many bad ones. */
function readGoodLines(draft: string): Scene | undefined {
  const lines = draft.split(/\r\n?|\n/);
  for (let masked = 0; masked <= MAX_MASKED_LINES; masked++) {
    try {
      return parseScene(lines.join('\n'));
    } catch (error) {
      if (!(error instanceof SceneError)) throw error;
      // A bracket that is left open is noticed further down.
      const index = lines.slice(0, error.line).findLastIndex((line) => /^\s*[^\s#]/.test(line));
      if (index < 0) return undefined;
      lines[index] = MASK + lines[index];
    }
  }
  return undefined;
}

function changesOf(old: Item, now: Item): Values {
  const dropped = old.fields.filter(({ key }) => !now.fields.some((field) => field.key === key));
  const written = now.fields.filter(({ text }) => !old.fields.some((field) => field.text === text));
  return Object.fromEntries([
    ...dropped.map(({ key }) => [key, undefined]),
    ...written.map(({ key, value }) => [key, value]),
  ]);
}

function withLines(text: string, items: readonly Item[]): string {
  if (items.length === 0) return text;
  return [text.replace(/\r?\n$/, ''), ...items.map(lineText), ''].join('\n');
}
