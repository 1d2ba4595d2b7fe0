import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { python, pythonLanguage } from '@codemirror/lang-python';
import { syntaxTree } from '@codemirror/language';
import type { EditorState, Extension } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import { render } from 'preact';
import { LIBRARY } from './library.js';
import { INSTANCES, type ReferenceEntry, readReference } from './reference.js';

export const REFERENCE = readReference(LIBRARY);

/** What a script writes to name an entry: `arena` for the class `Arena`. */
const spellingOf = ({ name, kind }: ReferenceEntry) => (kind === 'class' && INSTANCES[name]) || name;

/** What may stand at a place. After a dot on a name that we do not know, it could be a member of any entity. */
function entriesAt(state: EditorState, wordStart: number): ReferenceEntry[] {
  if (/String|Comment/.test(syntaxTree(state).resolveInner(wordStart, 1).name)) return [];
  const before = state.sliceDoc(state.doc.lineAt(wordStart).from, wordStart);
  if (/\bdef\s+$/.test(before)) return REFERENCE.filter(({ help }) => help.startsWith('Yours to define'));
  const receiver = /(\w*)\.$/.exec(before)?.[1];
  if (receiver === undefined) return REFERENCE.filter(({ owner }) => owner === '');
  if (/^(\d+|math|random)$/.test(receiver)) return [];
  const owners = { arena: ['Arena'], pen: ['Pen'], car: ['Car', 'Entity'] }[receiver];
  return REFERENCE.filter(({ owner }) => (Array.isArray(owners) ? owners.includes(owner) : owner && !INSTANCES[owner]));
}

/** An entry's signature and sentences, with what is in backticks as code. CodeMirror asks for it as an element. */
function card({ signature, help }: ReferenceEntry): HTMLElement {
  const root = document.createElement('div');
  const sentences = help.split('`').map((part, index) => (index % 2 ? <samp key={part}>{part}</samp> : part));
  render(
    <div class="cm-help">
      <code>{signature}</code>
      {sentences}
    </div>,
    root,
  );
  return root;
}

function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  if (!word || (word.text === '' && !context.explicit && !context.matchBefore(/\./))) return null;
  const options = entriesAt(context.state, word.from).map((entry) => ({
    label: spellingOf(entry),
    type: entry.kind,
    info: () => card(entry),
  }));
  return { from: word.from, options, validFor: /^\w*$/ };
}

const helpOnHover = hoverTooltip(({ state }, position) => {
  const word = state.wordAt(position);
  const entry =
    word && entriesAt(state, word.from).find((each) => spellingOf(each) === state.sliceDoc(word.from, word.to));
  return entry ? { pos: word.from, end: word.to, create: () => ({ dom: card(entry) }) } : null;
});

/** Python, with completion and help for the arena's API. */
export const ARENA_PYTHON: Extension = [python(), pythonLanguage.data.of({ autocomplete: complete }), helpOnHover];
