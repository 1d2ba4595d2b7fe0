// The arena's script travels in its scene's comments, so that all that keeps, saves or shares a scene carries it too:
//
//   # Arena level: maze
//   #> arena.add(Cone(12, 0))
//
// With no `#>` lines, the script is the level's own.

import { unpackLink } from '../scene/link.js';

export const ARENA = 'arena';
export const LEVEL_TITLES = {
  'free-driving': 'Free driving',
  parking: 'Parking',
  'road-following': 'Follow the road',
  maze: 'Maze',
  own: 'Mine',
};
export type Level = keyof typeof LEVEL_TITLES;
export const FIRST_LEVEL = 'free-driving';
/** The level that is the reader's own from the start, and that a script from a file goes to. */
export const OWN_LEVEL = 'own';
/** From a file or a link. */
export const MAX_SCRIPT_BYTES = 1_000_000;

const SCRIPT_LINE = /^[ \t]*#> ?/;

const linesOf = (text: string) => text.split(/\r\n?|\n/);

/** The scene of a level whose script is unchanged. */
export const levelScene = (level: string): string => `# Arena level: ${level}\n`;

export function levelOf(scene: string): Level {
  const written = /^[ \t]*# Arena level: (\S+)/m.exec(scene)?.[1] ?? '';
  if (Object.hasOwn(LEVEL_TITLES, written)) return written as Level;
  return scriptOf(scene) === undefined ? FIRST_LEVEL : OWN_LEVEL;
}

export function scriptOf(scene: string): string | undefined {
  const lines = linesOf(scene).filter((line) => SCRIPT_LINE.test(line));
  return lines.length > 0 ? lines.map((line) => line.replace(SCRIPT_LINE, '')).join('\n') : undefined;
}

/** The scene with this script in place of any that it had. */
export function withScript(scene: string, script: string | undefined): string {
  const others = linesOf(scene).filter((line) => line !== '' && !SCRIPT_LINE.test(line));
  const added = script === undefined ? [] : linesOf(script).map((line) => (line === '' ? '#>' : `#> ${line}`));
  return `${[...others, ...added].join('\n')}\n`;
}

/** The scene of a link that release 0.1 made for a script: `#lab=arena&script=…`. Rejects with a `LinkError`. */
export async function readScriptLink(hash: string): Promise<string | undefined> {
  const packed = new URLSearchParams(hash.slice(1)).get('script');
  return packed === null ? undefined : withScript(levelScene(OWN_LEVEL), await unpackLink(packed, MAX_SCRIPT_BYTES));
}
