import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { tags } from '@lezer/highlight';
import { KINDS, parseNumber } from '../../scene/index.js';

interface LineState {
  /** How many lists are open. */
  depth: number;
  next: 'kind' | 'name' | 'keys';
}

const sceneLanguage = StreamLanguage.define<LineState>({
  name: 'hitlab',
  languageData: { commentTokens: { line: '#' }, autocomplete: complete },
  startState: () => ({ depth: 0, next: 'kind' }),
  token(stream, state) {
    if (stream.sol() && state.depth === 0) state.next = 'kind';
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return 'comment';
    if (stream.match(/^[()[\],;]/)) {
      const opened = Number('(['.includes(stream.current())) - Number(')]'.includes(stream.current()));
      state.depth = Math.max(0, state.depth + opened);
      return 'punctuation';
    }
    const isString = stream.match(/^["“„](\\.|[^"“”])*["“”]?/);
    if (!isString) stream.eatWhile(/[^\s#()[\],;]/);
    const { next } = state;
    state.next = next === 'kind' && !/^(camera|hitlab)$/i.test(stream.current()) ? 'name' : 'keys';
    if (next !== 'keys') return next === 'kind' ? 'keyword' : 'variableName';
    if (isString) return 'string';
    return Number.isNaN(parseNumber(stream.current())) ? 'propertyName' : 'number';
  },
});

const colors = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--accent-text)' },
  { tag: tags.variableName, fontWeight: '700' },
  { tag: [tags.propertyName, tags.punctuation], color: 'var(--muted)' },
  { tag: tags.string, color: 'var(--normal-text)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
]);

/** Offers kinds at the start of a line, a key's choices after it, and otherwise the keys that the line lacks. */
function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/[a-z]*/i);
  if (!word || (word.text === '' && !context.explicit)) return null;
  const line = context.state.doc.lineAt(context.pos);
  const before = line.text.slice(0, word.from - line.from).toLowerCase();
  if (/#|\([^)]*$|\S$/.test(before) || before.split('"').length % 2 === 0) return null;

  const words = before.match(/\S+/g) ?? [];
  const offer = (options: Completion[]) => ({ from: word.from, options, validFor: /^[a-z]*$/i });
  const [kind = ''] = words;
  if (!kind) return offer(Object.entries(KINDS).map(([label, { help }]) => ({ label, detail: help })));
  if (!Object.hasOwn(KINDS, kind) || (words.length === 1 && kind !== 'camera')) return null;

  const keys = Object.entries(KINDS[kind].keys);
  const written = words.slice(kind === 'camera' ? 1 : 2);
  const previous = keys.find(([key]) => key.toLowerCase() === written.at(-1))?.[1];
  if (previous && previous.type !== 'flag') return offer((previous.choices ?? []).map((label) => ({ label })));
  const unused = keys.filter(([key]) => !written.includes(key.toLowerCase()));
  return offer(unused.map(([label, { help }]) => ({ label, detail: help })));
}

/** Colours and completions for scene text. */
export const sceneText = [sceneLanguage, syntaxHighlighting(colors)];
