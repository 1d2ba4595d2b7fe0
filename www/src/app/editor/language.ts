import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from '@codemirror/language';
import { tags } from '@lezer/highlight';
import { KINDS, parseNumber } from '../../scene/index.js';
import { expressionOptions, kindsByName } from './expression-completion.js';

interface LineState {
  /** How many lists are open. */
  depth: number;
  next: 'kind' | 'name' | 'keys';
  inBraces: boolean;
}

const sceneLanguage = StreamLanguage.define<LineState>({
  name: 'hitlab',
  languageData: { commentTokens: { line: '#' }, autocomplete: complete },
  startState: () => ({ depth: 0, next: 'kind', inBraces: false }),
  token(stream, state) {
    if (stream.sol() && state.depth === 0) state.next = 'kind';
    if (stream.sol()) state.inBraces = false;
    if (stream.eatSpace()) return null;
    if (state.next === 'keys' && (state.inBraces || stream.peek() === '{')) return expressionToken(stream, state);
    if (stream.match(/^#.*/)) return 'comment';
    if (stream.match(/^[()[\],;]/)) {
      const opened = Number('(['.includes(stream.current())) - Number(')]'.includes(stream.current()));
      state.depth = Math.max(0, state.depth + opened);
      return 'punctuation';
    }
    // A group that repeated for each character would overflow the stack on a recording's data.
    const isString = stream.match(/^["“„][^"“”\\]*(?:\\.?[^"“”\\]*)*["“”]?/);
    if (!isString) stream.eatWhile(/[^\s#()[\],;]/);
    const { next } = state;
    state.next = next === 'kind' && !/^(camera|hitlab)$/i.test(stream.current()) ? 'name' : 'keys';
    if (next !== 'keys') return next === 'kind' ? 'keyword' : 'variableName';
    if (isString) return 'string';
    return Number.isNaN(parseNumber(stream.current())) ? 'propertyName' : 'number';
  },
});

function expressionToken(stream: StringStream, state: LineState): string | null {
  if (stream.match(/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/i)) return 'number';
  if (stream.match(/^("[^"]*"|'[^']*')/)) return 'string';
  if (stream.match(/^[\p{L}_][\p{L}\p{M}\p{N}_]*/u)) {
    return stream.peek() === '(' || /^(and|or|not)$/.test(stream.current()) ? 'keyword' : null;
  }
  state.inBraces = stream.next() !== '}';
  return 'punctuation';
}

const colors = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--accent-text)' },
  { tag: tags.variableName, fontWeight: '700' },
  { tag: [tags.propertyName, tags.punctuation], color: 'var(--muted)' },
  { tag: tags.string, color: 'var(--normal-text)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
]);

/** Offers kinds at the start of a line, a key's choices after it, names inside braces, and otherwise the keys that the line lacks. */
export function complete(context: CompletionContext): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const isInBraces = /^[^#]*[^_^\\]\{[^{}]*$/.test(line.text.slice(0, context.pos - line.from).replace(/"#\w*"/g, ''));
  return isInBraces ? completeExpression(context) : completeWord(context);
}

function completeExpression(context: CompletionContext): CompletionResult | null {
  const { doc } = context.state;
  const word = context.matchBefore(/[\p{L}\p{M}\p{N}_]*/u);
  if (!word || /^\d/.test(word.text)) return null;
  const before = doc.sliceString(doc.lineAt(context.pos).from, word.from);
  if (word.text === '' && !context.explicit && !before.endsWith('.')) return null;
  return { from: word.from, options: expressionOptions(before, doc.toString()), validFor: /^[\p{L}\p{M}\p{N}_]*$/u };
}

function completeWord(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/[a-z]*/i);
  if (!word || (word.text === '' && !context.explicit)) return null;
  const line = context.state.doc.lineAt(context.pos);
  // What is inside braces or quotes is no key.
  const before = line.text
    .slice(0, word.from - line.from)
    .toLowerCase()
    .replace(/"[^"]*"|\{[^{}]*\}/g, '0');
  if (/#|\([^)]*$|\S$/.test(before) || before.split('"').length % 2 === 0) return null;

  const words = before.match(/\S+/g) ?? [];
  const offer = (options: Completion[]) => ({ from: word.from, options, validFor: /^[a-z]*$/i });
  const [kind = ''] = words;
  if (!kind) return offer(Object.entries(KINDS).map(([label, { help }]) => ({ label, detail: help })));
  if (!Object.hasOwn(KINDS, kind) || (words.length === 1 && kind !== 'camera')) return null;

  const keys = Object.entries(KINDS[kind].keys);
  const written = words.slice(kind === 'camera' ? 1 : 2);
  const previous = keys.find(([key]) => key.toLowerCase() === written.at(-1))?.[1];
  if (previous?.type === 'names')
    return offer([...kindsByName(context.state.doc.toString())].map(([label, detail]) => ({ label, detail })));
  if (previous && previous.type !== 'flag') return offer((previous.choices ?? []).map((label) => ({ label })));
  const unused = keys.filter(([key]) => !written.includes(key.toLowerCase()));
  return offer(unused.map(([label, { help }]) => ({ label, detail: help })));
}

/** Colours and completions for scene text. */
export const sceneText = [sceneLanguage, syntaxHighlighting(colors)];
