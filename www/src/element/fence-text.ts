// A figure as a fenced block of Markdown. Its attributes are `#| name: value` lines at the top: comments to the scene's
// parser, and safe from hosts such as mdBook, which mangle whatever follows a fence's language.

import { SceneError, suggest } from '../scene/errors.js';
import { attributesOf, type SharedScene } from '../scene/shared-scene.js';
import { ATTRIBUTE_NAMES, type AttributeName, isFlag } from './attribute-table.js';

export const FENCE_LANGUAGE = 'hitlab';

/** The fence's body is its `text`, and it sits in the flow of a page, so it has nothing to `fill`. */
const NOT_OPTIONS: readonly AttributeName[] = ['text', 'fill'];

/** Only these, so that a fence can never set `onclick` or `style`. */
const FENCE_ATTRIBUTES = ['id', ...ATTRIBUTE_NAMES.filter((name) => !NOT_OPTIONS.includes(name))];

/** These are on when they are there at all, whatever their value, so `false` must leave them out. */
const FLAGS: readonly string[] = ATTRIBUTE_NAMES.filter(isFlag);

function raise(fault: SceneError): never {
  throw fault;
}

/**
 * The attributes of a fence's figure, `text` among them. `info` is what follows the language, as in
 * `height=300 caption="A ray"`, and counts as line 0. An unknown option goes to `report`, which by default throws it.
 */
export function readFence(
  text: string,
  info = '',
  report: (fault: SceneError) => void = raise,
): Record<string, string> {
  const attributes: Record<string, string> = {};
  const set = (name: string, value: string, line: number) => {
    if (!FENCE_ATTRIBUTES.includes(name))
      report(new SceneError(`unknown option "${name}"${suggest(name, FENCE_ATTRIBUTES)}`, { line, column: 1 }));
    else if (FLAGS.includes(name) && /^(false|off|no)$/i.test(value)) delete attributes[name];
    else attributes[name] = value;
  };
  for (const [, name, double, single, bare] of info.matchAll(
    /([^\s=]+)(?:(?: += +|=)(?:"([^"]*)"|'([^']*)'|(\S*)))?/g,
  )) {
    set(name, double ?? single ?? bare ?? '', 0);
  }
  const lines = text.split(/\r\n?|\n/);
  let count = 0;
  for (const line of lines) {
    const option = /^\s*#\|\s*([^\s:]*)\s*:?(.*)$/.exec(line);
    if (!option && line.trim()) break;
    count++;
    if (option) set(option[1], option[2].trim(), count);
  }
  // The options stay in the text, so that an error's line is the line of the fence.
  return count < lines.length ? { ...attributes, text } : attributes;
}

/** The fence is longer than any run of backticks in the scene. */
export function writeFence({ text = '', ...options }: SharedScene): string {
  const head = attributesOf(options).map(([name, value]) => `#| ${name}: ${value.replace(/\s+/g, ' ')}\n`);
  const body = head.join('') + text.replace(/^(\s*#\|.*(\r\n?|\n))+/, '').replace(/[^\n]$/, '$&\n');
  const longest = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${FENCE_LANGUAGE}\n${body}${fence}\n`;
}
