// The text of a label: `{gap}` and `{gap:1}` are live values, `*t*` is italic, `t_0` a subscript and `x^2` a
// superscript. All else is plain text, and a backslash makes the next sign plain too.

import { EXPRESSION_LIMITS } from './limits.js';
import { Parser } from './parse.js';
import type { Expression, Fail, LabelStyle, Node } from './syntax.js';

const ESCAPE = /\\([*_^{}\\])/y;
/** It must follow a character, so that `_private` stays as it is. Braces hold a longer one, as in TeX. */
const SCRIPT = /(?<=\S)([_^])(?:\{([^{}]*)\}|([-−]?[\p{L}\p{N}]+))/uy;
/** The star must touch its text, so that `a * b * c` stays as it is. */
const OPENS_ITALIC = /\*(?=[^\s*](?:[^*]*[^\s*\\])?\*)/y;
const PLAIN = /.[^\\*_^{]*/sy;

/** A triangle's number and the length of a list have no decimals. */
function isCount(node: Node): boolean {
  if (node.type !== 'member' || node.of.type === 'name') return false;
  return node.member === 'triangle' || node.member === 'length';
}

export function parseLabel(source: string, fail: Fail): Expression {
  if (source.length > EXPRESSION_LIMITS.characters) {
    fail(`a label may have ${EXPRESSION_LIMITS.characters} characters at most`, 0);
  }
  const parts: Node[] = [];
  const styles: LabelStyle[] = [];
  let offset = 0;
  let italic = false;

  const take = (pattern: RegExp) => {
    pattern.lastIndex = offset;
    const match = pattern.exec(source);
    if (match) offset = pattern.lastIndex;
    return match;
  };
  const add = (part: Node, style?: LabelStyle) => {
    parts.push(part);
    styles.push({ italic, ...style });
  };

  while (offset < source.length) {
    const start = offset;
    if (take(/\{/y)) {
      const parser = new Parser(source, 0, fail);
      parser.offset = offset;
      const part = parser.expression();
      const decimals = parser.take(/: *\d/y).slice(1);
      parser.close('{', start);
      offset = parser.offset;
      add(part, { decimals: decimals ? Number(decimals) : isCount(part) ? 0 : undefined });
      continue;
    }
    if (take(italic ? /\*/y : OPENS_ITALIC)) {
      italic = !italic;
      continue;
    }
    const script = take(SCRIPT);
    const value = script ? (script[2] ?? script[3]) : (take(ESCAPE)?.[1] ?? take(PLAIN)?.[0] ?? '');
    add({ type: 'constant', value, start }, script ? { script: script[1] === '_' ? 'sub' : 'super' } : undefined);
  }
  return { source, root: { type: 'label', parts, styles, start: 0 } };
}
