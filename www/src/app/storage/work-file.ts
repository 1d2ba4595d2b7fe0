// What Save writes: scene text, or the arena's Python. `#` starts a comment in both, so a first line can hold the
// rest of what was showing, and the file still reads anywhere.

import type { Work } from '../../storage/work.js';

const HEADING = '# Saved by the hitlab playground: ';
const MEMBERS = ['lab', 'settings', 'step', 'caption', 'draft'] as const;

type Extras = Pick<Work, (typeof MEMBERS)[number]>;

export const isSavedByPlayground = (text: string): boolean =>
  // A web page or a mail program may have changed the kind of space.
  text.slice(0, HEADING.length).replace(/\s/g, ' ') === HEADING;

function extrasOf(source: Partial<Record<keyof Extras, unknown>>): Extras {
  return Object.fromEntries(
    MEMBERS.flatMap((name) => (typeof source[name] === 'string' ? [[name, source[name]]] : [])),
  );
}

export function writeWorkFile(body: string, work: Extras): string {
  const extras = extrasOf(work);
  return Object.keys(extras).length === 0 ? body : `${HEADING}${JSON.stringify(extras)}\n${body}`;
}

export function readWorkFile(file: string): Extras & { body: string } {
  if (!isSavedByPlayground(file)) return { body: file };
  const [line = ''] = /^[^\r\n]*(\r\n?|\n)?/.exec(file) ?? [];
  try {
    return {
      ...extrasOf(Object(JSON.parse(line.slice(HEADING.length, line.lastIndexOf('}') + 1)))),
      body: file.slice(line.length),
    };
  } catch {
    throw new Error('its first line, which says how to show it, is damaged. Delete that line to open the rest');
  }
}
