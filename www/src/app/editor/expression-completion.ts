import type { Completion } from '@codemirror/autocomplete';
import { membersOfLine } from '../../scene/authoring/members.js';
import { membersOf } from '../../scene/expressions/compile.js';
import { CONSTANTS, FUNCTIONS, LAZY_FUNCTIONS } from '../../scene/expressions/functions.js';
import { KINDS } from '../../scene/index.js';

/** The kind of each name in a text. It goes by the start of each line, because text that is being typed does not parse. */
export function kindsByName(text: string): Map<string, string> {
  const heads = [...text.matchAll(/^[ \t]*([a-z\d]+)[ \t]+([\p{L}_][\p{L}\p{M}\p{N}_]*)(?!\S)/gimu)];
  const named = heads.map(([, kind, name]) => [name, kind.toLowerCase()] as const);
  return new Map(named.filter(([, kind]) => Object.hasOwn(KINDS, kind) && kind !== 'camera'));
}

/** What may come next inside braces. `before` is the line up to the word that is being typed. */
export function expressionOptions(before: string, text: string): Completion[] {
  const kinds = kindsByName(text);
  const path = /([\p{L}\p{M}\p{N}_.[\]]+)\.$/u.exec(before)?.[1];
  if (path === undefined) {
    const functions = [...Object.keys(FUNCTIONS), ...LAZY_FUNCTIONS];
    return [
      ...[...kinds].map(([label, detail]) => ({ label, detail, boost: 1 })),
      ...functions.map((label) => ({ label, detail: 'function' })),
      ...[...CONSTANTS.keys(), 'and', 'or', 'not'].map((label) => ({ label })),
    ];
  }
  if (/^\d+$/.test(path)) return [];
  const kind = kinds.get(path);
  let members = [
    ...membersOf(/\.hit$|\.hits\[.*\]$/.test(path) ? 'hit' : path.endsWith('.hits') ? 'hits' : 'vector3').keys(),
  ];
  if (kind && kind !== 'let') members = membersOfLine({ kind, name: path, fields: [], before: '', head: '', tail: '' });
  return members.map((label) => ({ label, detail: kind && KINDS[kind].keys[label]?.help }));
}
