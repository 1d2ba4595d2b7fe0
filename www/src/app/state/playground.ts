import { type Signal, signal } from '@preact/signals';
import type { ChangeDetail } from '../../element/api.js';
import type { HitLabElement } from '../../element/hit-lab.js';
import type { LabEntry } from '../../lab-kit/lab.js';
import { parseScene, type Results, type Scene, SceneError } from '../../scene/index.js';
import type { SharedScene } from '../../scene/shared-scene.js';
import { History, type Revision } from './history.js';
import { Notices } from './notices.js';

/** Text in the editor that is not a good scene, and why. */
export interface Draft {
  readonly text: string;
  readonly error: SceneError;
}

/** How dragging behaves. */
export type Tools = Pick<HitLabElement, 'gizmoMode' | 'snap' | 'collide'>;

/** What a visit brings with it. */
interface Arrival {
  /** A link's scene, which shows in place of the lab's or the reader's own. */
  guest?: Revision & Pick<SharedScene, 'step' | 'settings'>;
  /** Scene text that becomes the lab's next undo step. */
  edit?: string;
}

/** The state that the panels share, round the one figure. Every change to the scene passes through here. */
export class Playground {
  readonly figure: HitLabElement;
  /** What the picture shows, at every step of a drag too. */
  readonly scene = signal<Scene>(parseScene(''));
  readonly results = signal<Results>({});
  readonly draft = signal<Draft | null>(null);
  readonly dragging = signal(false);
  /** A name in the scene. The camera's is `''`. */
  readonly selection = signal<string | null>(null);
  /** `null` while the reader's own scene shows. */
  readonly lab = signal<LabEntry | null>(null);
  readonly steps = signal({ canUndo: false, canRedo: false });
  /** The reader's own scene, whatever is showing. Autosave watches it. */
  readonly own: Signal<Revision>;
  /** A scene from a link, while it is showing. It has a history of its own, and is not autosaved. */
  readonly guest = signal<Revision | null>(null);
  readonly notices = new Notices();
  /** The id of the dialog that is open. */
  readonly dialog = signal<string | null>(null);
  readonly tools = signal<Tools>({ gizmoMode: 'move', snap: false, collide: false });

  private ownHistory: History;
  /** A lab keeps its edits for the length of a visit to the page. */
  private readonly labHistories = new Map<LabEntry, History>();
  /** `null` while a lab is loading. */
  private history: History | null;
  private visits = 0;

  constructor(figure: HitLabElement, first: Revision) {
    this.figure = figure;
    this.own = signal(first);
    this.ownHistory = new History(first);
    this.history = this.ownHistory;
    figure.addEventListener('hitlab-change', (event) => this.figureChanged(event.detail));
    figure.addEventListener('hitlab-results', () => this.figureEvaluated());
    figure.addEventListener('hitlab-select', (event) => {
      this.selection.value = event.detail.name;
    });
  }

  /** Makes an edit as one undo step, or returns why it was refused. `runId` joins quick edits into one step. */
  edit(change: (scene: Scene) => Scene, runId?: string): SceneError | undefined {
    const error = this.show(() => change(this.scene.value));
    if (!error) this.record(null, runId);
    return error;
  }

  /** Takes the editor's text. If it is not a good scene, it is kept as a draft and the picture stays. */
  type(text: string): void {
    const error = this.show(() => parseScene(text));
    this.record(error ? { text, error } : null, 'typing');
  }

  undo(): void {
    if (!this.dragging.value && this.history?.step(-1)) this.restore(this.history.present);
  }

  redo(): void {
    if (!this.dragging.value && this.history?.step(1)) this.restore(this.history.present);
  }

  select(name: string | null): void {
    this.selection.value = name;
    this.figure.selection = name || null;
  }

  setTools(changes: Partial<Tools>): void {
    Object.assign(this.figure, changes);
    this.tools.value = { ...this.tools.value, ...changes };
  }

  /** Takes the id of a row of `DIALOGS`, or `null` to close the one that is open. */
  openDialog(id: string | null): void {
    this.dialog.value = id;
  }

  /** Shows a lab, or with `null` the reader's own scene. None touches another. */
  async visit(lab: LabEntry | null, { guest, edit }: Arrival = {}): Promise<void> {
    const visit = ++this.visits;
    // A guest may have the lab that is showing, which must then start afresh.
    if (guest || this.guest.value) this.figure.lab = null;
    for (const name of ['step', 'settings'] as const) {
      if (guest?.[name]) this.figure.setAttribute(name, guest[name]);
      else this.figure.removeAttribute(name);
    }
    this.select(null);
    this.guest.value = null;
    this.lab.value = lab;
    this.history = null;
    this.draft.value = null;
    this.figure.lab = lab?.id ?? null;
    this.figure.editing = lab === null;
    let history = this.ownHistory;
    if (guest) {
      history = new History({ text: guest.text });
      this.steps.value = { canUndo: false, canRedo: false };
      this.guest.value = history.present;
    } else if (lab) {
      this.steps.value = { canUndo: false, canRedo: false };
      const known = this.labHistories.get(lab);
      // Or the lab would first show its own scene, and a game would begin on the wrong level.
      const opening = edit ?? known?.present.text;
      if (opening !== undefined) this.show(() => parseScene(opening));
      await this.figure.ready;
      if (this.visits !== visit) return;
      history = known ?? new History({ text: this.figure.loadedLab?.scene ?? this.figure.text });
      if (edit !== undefined) history.record({ text: edit });
      this.labHistories.set(lab, history);
    }
    this.history = history;
    this.restore(history.present);
    if (!lab && !guest) this.figure.resetView();
  }

  /** Puts another scene in place of the reader's own, and shows it. */
  replaceOwn(revision: Revision, { undoable }: { undoable: boolean }): void {
    if (undoable) this.ownHistory.record(revision);
    else this.ownHistory = new History(revision);
    this.visit(null);
  }

  private show(make: () => Scene): SceneError | undefined {
    const { figure } = this;
    let scene: Scene;
    try {
      scene = make();
    } catch (error) {
      if (error instanceof SceneError) return error;
      throw error;
    }
    const lastGood = figure.scene;
    figure.scene = scene;
    const refusal = figure.scene === scene ? undefined : figure.error?.error;
    // The panel that made the edit says what was wrong, so the figure need not.
    if (refusal instanceof SceneError) figure.scene = lastGood;
    this.follow(figure.scene);
    return refusal instanceof SceneError ? refusal : undefined;
  }

  private follow(scene: Scene): void {
    this.scene.value = scene;
    this.results.value = this.figure.results;
    const selected = this.selection.value;
    if (selected !== null && !scene.get(selected)) this.select(null);
  }

  private record(draft: Draft | null, runId?: string): void {
    this.draft.value = draft;
    this.history?.record({ text: this.scene.value.text, draft: draft?.text }, runId);
    this.publishHistory();
  }

  private restore({ text, draft }: Revision): void {
    let error = this.show(() => (text === this.figure.live?.scene.text ? this.figure.scene : parseScene(text)));
    if (draft !== undefined) error = this.show(() => parseScene(draft));
    this.draft.value = error ? { text: draft ?? text, error } : null;
    this.publishHistory();
  }

  private publishHistory(): void {
    const { canUndo = false, canRedo = false } = this.history ?? {};
    this.steps.value = { canUndo, canRedo };
    this.own.value = this.ownHistory.present;
    if (this.guest.value && this.history) this.guest.value = this.history.present;
  }

  private figureChanged({ phase }: ChangeDetail): void {
    this.dragging.value = phase === 'live';
    this.follow(this.figure.scene);
    if (phase === 'end') this.record(null);
  }

  /** New results may come with a new scene that no `hitlab-change` announces: a script has set the figure's text. */
  private figureEvaluated(): void {
    // By then, a change that is announced has been followed.
    queueMicrotask(() => {
      const isNews = this.figure.scene !== this.scene.value;
      this.follow(this.figure.scene);
      if (isNews) this.record(null);
    });
  }
}
