import { indentWithTab, isolateHistory } from '@codemirror/commands';
import { HighlightStyle, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension, Prec } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';

const tinted = (role: string) => `color-mix(in srgb, var(--${role}) 72%, var(--ink))`;
const wash = (role: string, percent: number) => `color-mix(in srgb, var(--${role}) ${percent}%, transparent)`;

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.keyword, color: tinted('bounds') },
  { tag: tags.string, color: tinted('normal') },
  { tag: [tags.number, tags.bool, tags.null], color: `color-mix(in srgb, var(--hit) 60%, var(--ink))` },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  { tag: [tags.className, tags.function(tags.variableName), tags.function(tags.propertyName)], color: tinted('query') },
]);

/** In the figure's own colours, so it follows the theme with no help. */
const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: '13px', color: 'var(--ink)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'ui-monospace, SFMono-Regular, Menlo, Consolas, monospace', lineHeight: '1.5' },
  '.cm-gutters': { background: 'var(--paper)', color: 'var(--muted)', border: 'none' },
  '.cm-activeLine, .cm-activeLineGutter': { background: 'none' },
  '&.cm-focused .cm-activeLine': { background: wash('ink', 4) },
  '.cm-cursor': { borderColor: 'var(--ink)' },
  '.cm-selectionBackground': { background: `${wash('query', 25)} !important` },
  '.cm-lintRange-error': { backgroundColor: wash('miss', 14) },
  '.cm-tooltip, .cm-panels': { background: 'var(--paper)', color: 'var(--ink)', border: '1px solid var(--line)' },
  '.cm-tooltip': { borderRadius: '6px', boxShadow: '0 4px 14px #0003' },
  '.cm-help': { maxWidth: '380px', padding: '4px 8px', whiteSpace: 'normal' },
  '.cm-help code': { display: 'block', color: tinted('query') },
});

export interface EditorOptions {
  /** Must be in the figure already: the editor puts its styles in the parent's root. */
  parent: HTMLElement;
  /** What a screen reader calls it. */
  label: string;
  /** The language, and any help. */
  extensions: Extension;
  /** The reader changed the text. */
  onChange?(text: string): void;
  /** Ctrl+Enter, or Cmd+Enter. */
  onRun(): void;
}

/** An editor for users' code, inside a figure. Tab indents; Escape and then Tab leaves it. */
export class CodeEditor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  #isSetting = false;

  constructor({ parent, label, extensions, onChange, onRun }: EditorOptions) {
    const run = () => {
      onRun();
      return true;
    };
    this.#extensions = [
      Prec.high(keymap.of([{ key: 'Mod-Enter', run }])),
      basicSetup,
      keymap.of([indentWithTab]),
      indentUnit.of('    '),
      syntaxHighlighting(HIGHLIGHTS),
      THEME,
      EditorView.lineWrapping,
      extensions,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && !this.#isSetting && onChange?.(this.text)),
    ];
    this.#view = new EditorView({ parent, root: parent.getRootNode() as ShadowRoot, extensions: this.#extensions });
    // Outside the figure, typing looks like keys pressed on the figure itself, and would set off the page's shortcuts.
    parent.addEventListener('keydown', (event) => {
      const isSaveOrOpen = (event.ctrlKey || event.metaKey) && /^Key[SO]$/.test(event.code);
      if (!isSaveOrOpen) event.stopPropagation();
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Begins on another text. Undo stops there, so it cannot put one text in the place of another. */
  set text(text: string) {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /** Replaces the text as a step of its own, which undo takes back. */
  replace(text: string): void {
    const view = this.#view;
    this.#isSetting = true;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      annotations: isolateHistory.of('full'),
    });
    this.#isSetting = false;
    view.scrollDOM.scrollTo(0, 0);
    this.clearError();
  }

  /** Marks a line, counted from 1, and scrolls the editor to it. */
  showError(line: number, message: string): void {
    const view = this.#view;
    const { from, to } = view.state.doc.line(Math.min(Math.max(Math.round(line), 1), view.state.doc.lines));
    view.dispatch(setDiagnostics(view.state, [{ from, to, severity: 'error', message }]), {
      selection: { anchor: to },
    });
    view.scrollDOM.scrollTop = view.lineBlockAt(from).top - view.scrollDOM.clientHeight / 3;
  }

  clearError(): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, []));
  }

  dispose(): void {
    this.#view.destroy();
  }
}
