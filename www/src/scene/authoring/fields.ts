// Keys whose value is an expression or a label: reading them, and renaming what they mention.

import type { KeySpec, Value } from '../../shapes/keys.js';
import { quote, SceneError } from '../errors.js';
import { parseLabel } from '../expressions/labels.js';
import { Parser, writeName } from '../expressions/parse.js';
import { type Expression, namesIn } from '../expressions/syntax.js';
import { withValues } from '../text/edit-line.js';
import type { Tokenizer } from '../text/tokens.js';
import type { Field, Item, Place, Scene } from '../types.js';
import { BARE_MEMBERS } from './members.js';

/** What a key holds until it is evaluated. NaN passes every check between keys. */
function unknownValue({ type, size = 3 }: KeySpec): Value {
  if (type === 'vector') return Array(size).fill(Number.NaN);
  if (type === 'ring' || type === 'corners') return [];
  if (type === 'color') return 'body';
  return type === 'flag' ? false : Number.NaN;
}

export function readComputed(source: Tokenizer, key: string, spec: KeySpec): Pick<Field, 'value' | 'expression'> {
  if (spec.type === 'label') {
    const start = source.offset;
    const token = source.next();
    if (!token || token.entries || (!token.quoted && token.text.includes('{'))) {
      return source.fail(`${key} needs text in quotes, like "gap {gap}"`, token?.start ?? start);
    }
    const textStart = token.start + (token.quoted ? 1 : 0);
    const expression = parseLabel(token.text, (reason, offset) => source.fail(reason, textStart + offset));
    return { value: token.text, expression };
  }
  const parser = new Parser(source.text, source.nextStart(), (reason, offset) => source.fail(reason, offset));
  const expression = parser.value();
  source.offset = parser.offset;
  return { value: unknownValue(spec), expression };
}

/** Where a character of a field's expression is in the scene's text. */
export function placeIn(scene: Scene, item: Item, { key, text, expression }: Field, offset: number): Place {
  const { source, root } = expression as Expression;
  const closingQuote = root.type === 'label' && /["'“”‘’]$/.test(text) ? 1 : 0;
  return scene.locate(item.name, key, text.length - closingQuote - source.length + offset);
}

export function replaceName(scene: Scene, item: Item, name: string, newName?: string): Item {
  let edited = item;
  for (const field of item.fields) {
    const mentions = field.expression ? namesIn(field.expression.root).filter((node) => node.name === name) : [];
    if (mentions.length === 0) continue;
    if (newName === undefined) {
      const reason = `${quote(name)} is still used by ${item.name ? quote(item.name) : 'the camera'}`;
      throw new SceneError(reason, placeIn(scene, item, field, mentions[0].start));
    }
    const spelling = writeName(newName);
    let { source } = field.expression as Expression;
    for (const { start, end } of mentions.reverse()) {
      const needsKey = spelling !== newName && source[end] !== '.';
      const key = `.${BARE_MEMBERS.get(scene.get(name)?.kind ?? '') ?? 'value'}`;
      source = source.slice(0, start) + spelling + (needsKey ? key : '') + source.slice(end);
    }
    const isBare = field.expression?.root.type !== 'label' && !/^[{([]/.test(source);
    edited = withValues(edited, { [field.key]: isBare ? `{${source}}` : source });
  }
  return edited;
}
