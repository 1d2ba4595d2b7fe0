import { acceptCompletion, autocompletion, completionKeymap } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation, type ChangeSpec, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import type { Place } from '../../scene/index.js';
import type { Playground } from '../state/playground.js';
import { sceneText } from './language.js';

/** A longer text than this is shown when a drag ends, and read when typing pauses. */
const MAX_LIVE_CHARACTERS = 20_000;
const TYPING_PAUSE_MS = 250;
/** Laying the text out costs more than the query does, so during a drag it follows only this often. */
const DRAG_REFRESH_MS = 250;

/** Marks a change that came from the scene, so that it is not sent back. */
const fromScene = Annotation.define<boolean>();

/** Takes the start of the selected thing's line. */
const markLine = StateEffect.define<number | null>();

const selectedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const start = effects.find((effect) => effect.is(markLine))?.value;
    if (start === undefined) return marks.map(changes);
    return start === null ? Decoration.none : Decoration.set(Decoration.line({ class: 'selected-line' }).range(start));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The one stretch that differs, so that the cursor and the scroll stay where they are. */
function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let kept = 0;
  while (from + kept < shorter && before[before.length - 1 - kept] === after[after.length - 1 - kept]) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

/** CodeMirror, in step with the scene both ways. It has no history of its own: undo is the playground's. */
export class TextEditor {
  private readonly view: EditorView;
  private readonly playground: Playground;
  private readonly stopWatching: (() => void)[];
  private typingTimer: number | undefined;
  private dragTimer: number | undefined;
  private refreshQueued = false;
  private markedName: string | null = null;

  constructor(parent: HTMLElement, playground: Playground) {
    this.playground = playground;
    // Enter always makes a new line, as one who types a whole scene expects. Tab takes a completion.
    const completionKeys = [
      { key: 'Tab', run: acceptCompletion },
      ...completionKeymap.filter(({ key }) => key !== 'Enter'),
    ];
    this.view = new EditorView({
      parent,
      extensions: [
        sceneText,
        selectedLine,
        lineNumbers(),
        autocompletion({ icons: false, defaultKeymap: false }),
        keymap.of([...completionKeys, ...defaultKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Scene text', tabindex: '0' }),
        EditorView.domEventHandlers({
          blur: () => this.flush(),
          // Undo and Save must see what was just typed.
          keydown: ({ ctrlKey, metaKey }) => (ctrlKey || metaKey ? this.flush() : undefined),
        }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged && !transactions.some((transaction) => transaction.annotation(fromScene))) this.typed();
        }),
      ],
    });
    const { scene, draft, dragging, selection } = playground;
    this.stopWatching = [scene, draft, dragging, selection].map((state) => state.subscribe(() => this.queueRefresh()));
    this.refresh();
  }

  goTo(place: Place): void {
    this.view.dispatch({ selection: { anchor: this.offsetOf(place) }, scrollIntoView: true });
    this.view.focus();
  }

  dispose(): void {
    this.flush();
    for (const stop of this.stopWatching) stop();
    clearTimeout(this.dragTimer);
    this.view.destroy();
  }

  private get isLarge(): boolean {
    return this.view.state.doc.length > MAX_LIVE_CHARACTERS;
  }

  private typed(): void {
    clearTimeout(this.typingTimer);
    this.typingTimer = window.setTimeout(() => this.flush(), TYPING_PAUSE_MS);
    if (!this.isLarge) this.flush();
  }

  /** Sends any typing that is still waiting. */
  private flush(): void {
    if (this.typingTimer === undefined) return;
    clearTimeout(this.typingTimer);
    this.typingTimer = undefined;
    this.playground.type(this.view.state.doc.toString());
  }

  /** One edit changes several stores, and CodeMirror takes no change while it is reporting one. */
  private queueRefresh(): void {
    const isDragging = this.playground.dragging.value;
    if (isDragging && this.dragTimer === undefined) {
      this.dragTimer = window.setTimeout(() => {
        this.dragTimer = undefined;
        this.refresh();
      }, DRAG_REFRESH_MS);
    }
    if (isDragging || this.refreshQueued) return;
    this.refreshQueued = true;
    queueMicrotask(() => {
      this.refreshQueued = false;
      this.refresh();
    });
  }

  private refresh(): void {
    const { scene, draft, dragging, selection } = this.playground;
    if (this.typingTimer !== undefined || (dragging.value && this.isLarge)) return;
    const shown = this.view.state.doc.toString();
    const wanted = (draft.value?.text ?? scene.value.text).replace(/\r\n?/g, '\n');
    if (wanted !== shown) this.view.dispatch({ changes: difference(shown, wanted), annotations: fromScene.of(true) });
    if (dragging.value && this.markedName === selection.value) return;
    this.markError();
    this.markSelection();
  }

  private markError(): void {
    const { state } = this.view;
    const error = this.playground.draft.value?.error;
    const diagnostics = [error ?? []].flat().map(({ reason, line, column }) => {
      const from = this.offsetOf({ line, column });
      const token = /^(\([^)\n]*\)?|"[^"\n]*"?|[^\s,)]*)/.exec(state.sliceDoc(from, from + 200))?.[0] ?? '';
      return { from, to: from + token.length, severity: 'error' as const, message: reason };
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  private markSelection(): void {
    const { scene, draft, selection } = this.playground;
    const name = draft.value ? null : selection.value;
    const isNew = name !== this.markedName;
    this.markedName = name;
    const start = name === null ? null : this.offsetOf({ ...scene.value.locate(name), column: 1 });
    const scroll = start !== null && isNew && !this.view.hasFocus ? [EditorView.scrollIntoView(start)] : [];
    this.view.dispatch({ effects: [markLine.of(start), ...scroll] });
  }

  private offsetOf({ line, column }: Place): number {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    return Math.min(from + column - 1, to);
  }
}
