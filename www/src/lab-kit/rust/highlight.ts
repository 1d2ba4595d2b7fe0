/** Colours Rust. The parser is large, so import this on demand. */

import { highlightCode, tagHighlighter, tags } from '@lezer/highlight';
import { parser } from '@lezer/rust';

export interface Token {
  text: string;
  /** One of the classes below, or `''` for spaces and punctuation. */
  kind: string;
}

const KINDS = tagHighlighter([
  { tag: tags.comment, class: 'comment' },
  { tag: tags.string, class: 'string' },
  { tag: [tags.keyword, tags.bool], class: 'keyword' },
  { tag: tags.number, class: 'number' },
  { tag: [tags.typeName, tags.namespace], class: 'type' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.macroName], class: 'call' },
  { tag: tags.function(tags.definition(tags.variableName)), class: 'call' },
  { tag: [tags.variableName, tags.propertyName], class: 'name' },
]);

/** The tokens of each line. */
export function highlightRust(source: string): Token[][] {
  const lines: Token[][] = [[]];
  const addToken = (text: string, kind: string) => lines[lines.length - 1].push({ text, kind });
  highlightCode(source, parser.parse(source), KINDS, addToken, () => lines.push([]));
  return lines;
}
