// A minifier leaves the name of a `private` member as it is, and shortens that of a `#member`. So the figure's code is
// written the first way, and built the second.

import { type Plugin, parseSync, Visitor } from 'vite';

const MODULES = /src[\\/](scene|render|input|element)[\\/].*\.ts$/;

interface Use {
  name: string;
  start: number;
  /** As `this.name`, and not on another object or in a pattern, where a `#name` might be wrong. */
  isOnThis: boolean;
}

/** Renames each private member that its class reaches in no other way than `this.name`. */
export function withHashNames(code: string, fileName: string): string {
  const members: { name: string; start: number; keyStart: number; owner: { start: number; end: number } }[] = [];
  const uses: Use[] = [];
  new Visitor({
    ClassBody(owner) {
      for (const member of owner.body) {
        const isPrivate = 'accessibility' in member && member.accessibility === 'private';
        if (!isPrivate || member.key.type !== 'Identifier' || member.key.name === 'constructor') continue;
        members.push({ name: member.key.name, start: member.start, keyStart: member.key.start, owner });
      }
    },
    MemberExpression({ object, property, computed }) {
      if (computed || property.type !== 'Identifier') return;
      uses.push({ name: property.name, start: property.start, isOnThis: object.type === 'ThisExpression' });
    },
    ObjectPattern({ properties }) {
      for (const each of properties) {
        if (each.type !== 'Property' || each.key.type !== 'Identifier') continue;
        uses.push({ name: each.key.name, start: each.start, isOnThis: false });
      }
    },
  }).visit(parseSync(fileName, code).program);

  // Each edit is where its text begins, and where the name does. A getter and its setter share their uses.
  const edits = new Map<number, number>();
  for (const { name, start, keyStart, owner } of members) {
    const own = uses.filter((use) => use.name === name && owner.start < use.start && use.start < owner.end);
    if (!own.every(({ isOnThis }) => isOnThis)) continue;
    edits.set(start, keyStart);
    for (const use of own) edits.set(use.start, use.start);
  }
  return [...edits]
    .sort(([first], [second]) => second - first)
    .reduce(
      (text, [start, nameStart]) =>
        `${text.slice(0, start)}${text.slice(start, nameStart).replace('private ', '')}#${text.slice(nameStart)}`,
      code,
    );
}

export function shortenPrivate(): Plugin {
  return { name: 'shorten-private', enforce: 'pre', transform: { filter: { id: MODULES }, handler: withHashNames } };
}
