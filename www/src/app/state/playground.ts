import { batch, computed, type Signal, signal } from '@preact/signals';
import type { ChangeDetail } from '../../element/api.js';
import type { HitLabElement } from '../../element/hit-lab.js';
import { labThatDraws } from '../../element/lab-library.js';
import type { LabEntry } from '../../lab-kit/lab.js';
import { LABS } from '../../labs/index.js';
import { parseScene, type Results, type Scene, SceneError } from '../../scene/index.js';
import { ARENA } from '../../storage/script-text.js';
import type { OpenWork } from '../../storage/session.js';
import type { Content, Place, Presentation, Revision, Work } from '../../storage/work.js';
import type { Workspace } from '../../storage/workspace.js';
import { type MeshLibrary, prepareWork } from '../storage/mesh-library.js';
import { carryEdit } from './draft.js';
import { Notices } from './notices.js';
import { OPENING_SCENE } from './opening-scene.js';

/** Text in the editor that is not a good scene, and why. */
export interface Draft {
  readonly text: string;
  readonly error: SceneError;
}

/** How dragging behaves. */
export type Tools = Pick<HitLabElement, 'gizmoMode' | 'snap' | 'collide'>;

const labOf = (place: Place) => LABS.find(({ id }) => id === place.lab) ?? null;

/** The state that the panels share, round the one figure. Every change to the scene passes through here. */
export class Playground {
  /** What the picture shows, at every step of a drag too. */
  readonly scene = signal<Scene>(parseScene(''));
  readonly results = signal<Results>({});
  readonly draft = signal<Draft | null>(null);
  readonly dragging = signal(false);
  /** A name in the scene. The camera's is `''`. */
  readonly selection = signal<string | null>(null);
  /** What is showing, as it is stored. */
  readonly work: Signal<Work>;
  /** `null` while the reader's own scene shows. */
  readonly lab = computed<LabEntry | null>(() => labOf(this.work.value));
  /** That lab, or else the one that the reader's own scene needs, because it is 2D. */
  readonly drawingLab = computed(() => this.lab.value ?? labThatDraws(LABS, this.scene.value, true) ?? null);
  /** Whether what is showing came by a link. */
  readonly guest = computed(() => this.work.value.link !== undefined);
  /** The reader's own scene, whatever is showing. */
  readonly own: Signal<Revision>;
  readonly steps = signal({ canUndo: false, canRedo: false });
  readonly notices = new Notices();
  /** The id of the dialog that is open. */
  readonly dialog = signal<string | null>(null);
  readonly tools = signal<Tools>({ gizmoMode: 'move', snap: false, collide: false });

  /** Counts visits, so that a slow one cannot replace a later one when it finishes loading. */
  private navigations = 0;

  constructor(
    readonly figure: HitLabElement,
    readonly workspace: Workspace,
    readonly library: MeshLibrary,
  ) {
    this.work = signal(workspace.work);
    this.own = signal({ text: workspace.work.text, draft: workspace.work.draft });
    figure.addEventListener('hitlab-change', (event) => this.figureChanged(event.detail));
    figure.addEventListener('hitlab-results', () => this.figureEvaluated());
    figure.addEventListener('hitlab-settings', (event) => this.present(event.detail));
    figure.addEventListener('hitlab-select', (event) => {
      this.selection.value = event.detail.name;
    });
  }

  /** Makes an edit as one undo step, or returns why it was refused. `runId` joins quick edits into one step. */
  edit(change: (scene: Scene) => Scene, runId?: string): SceneError | undefined {
    const error = this.show(() => change(this.scene.value));
    if (!error) this.recordEdit(runId);
    return error;
  }

  /** Takes the editor's text. If it is not a good scene, it is kept as a draft and the picture stays. */
  type(text: string): void {
    this.takeText(text, 'typing');
  }

  /** Stores the scene as it is now. Edits do so by themselves; the arrival of a missing mesh does not. */
  keep(runId?: string): void {
    const scene = this.scene.value;
    this.workspace.edit({ text: scene.text, draft: this.draft.value?.text, meshes: this.library.keep(scene) }, runId);
    this.publish();
  }

  present(changes: Presentation): void {
    this.workspace.present(changes);
    this.publish();
  }

  undo(): void {
    this.step(-1);
  }

  redo(): void {
    this.step(1);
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

  /** Shows a place as the reader left it, or else with `first`, which by default is its usual scene. */
  async visit(place: Place, first?: Content): Promise<void> {
    const navigation = ++this.navigations;
    const text = first?.text ?? (await labOf(place)?.load())?.default.scene ?? OPENING_SCENE;
    await prepareWork(this.library, () => this.workspace.workAt(place));
    if (navigation !== this.navigations) return;
    this.workspace.visit(place, { ...first, text, meshes: this.library.keep(parseScene(text)) });
    this.arrive();
  }

  /** Shows a new scene in a place. The one that was there stays saved, and undo brings it back. */
  start(place: Place, content: Content): void {
    this.workspace.start(place, { ...content, meshes: this.library.keep(parseScene(content.text)) });
    this.arrive();
  }

  /** Carries on with saved work. Throws if its text is not a scene. */
  async resume(open: OpenWork): Promise<void> {
    await this.library.loadMeshes(open);
    this.workspace.resume(open);
    this.arrive();
  }

  private arrive(): void {
    const { figure } = this;
    const { work } = this.workspace;
    this.navigations++;
    this.notices.hideThoseAboutScene();
    // The lab may be the one that is showing, which must start afresh with this work's settings.
    figure.lab = null;
    for (const name of ['step', 'settings'] as const) this.reflect(name, work[name]);
    this.select(null);
    figure.lab = labOf(work)?.id ?? null;
    figure.editing = figure.lab === null;
    this.restore();
    for (const [src] of work.meshes ?? []) if (figure.live?.missing.includes(src)) figure.reloadMesh(src);
    if (figure.editing && work.link === undefined) figure.resetView();
  }

  private step(by: -1 | 1): void {
    const before = this.workspace.work;
    if (this.dragging.value || !this.workspace.step(by)) return;
    this.notices.hideThoseAboutScene();
    if (this.workspace.work.settings === before.settings) this.restore();
    else this.arrive();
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
    if (!(refusal instanceof SceneError)) {
      this.follow(scene);
      return undefined;
    }
    // The panel that made the edit says what was wrong, so the figure need not.
    figure.scene = lastGood;
    this.follow(lastGood);
    return refusal;
  }

  private follow(scene: Scene): void {
    this.scene.value = scene;
    this.results.value = this.figure.results;
    const selected = this.selection.value;
    if (selected !== null && !scene.get(selected)) this.select(null);
  }

  /** Records an edit that was not typed. Any unfinished text takes it too. */
  private recordEdit(runId?: string): void {
    const draft = this.draft.value;
    if (draft) this.takeText(carryEdit(draft.text, parseScene(this.workspace.work.text), this.scene.value), runId);
    else this.keep(runId);
  }

  private takeText(text: string, runId?: string): void {
    const error = this.show(() => parseScene(text));
    this.draft.value = error ? { text, error } : null;
    this.keep(runId);
  }

  private restore(): void {
    const { text, draft } = this.workspace.work;
    let error = this.show(() => (text === this.figure.live?.scene.text ? this.figure.live.scene : parseScene(text)));
    if (draft !== undefined) error = this.show(() => parseScene(draft));
    this.draft.value = error ? { text: draft ?? text, error } : null;
    this.publish();
  }

  private publish(): void {
    const { work, canUndo, canRedo } = this.workspace;
    this.reflect('caption', work.caption);
    batch(() => {
      this.work.value = work;
      this.steps.value = { canUndo, canRedo };
      const own = this.own.value;
      const isOwn = work.lab === undefined && work.link === undefined;
      if (isOwn && (work.text !== own.text || work.draft !== own.draft)) {
        this.own.value = { text: work.text, draft: work.draft };
      }
    });
  }

  private reflect(attribute: keyof Presentation, value: string | undefined): void {
    if (value) this.figure.setAttribute(attribute, value);
    else this.figure.removeAttribute(attribute);
  }

  private figureChanged({ phase, slot }: ChangeDetail): void {
    this.dragging.value = phase === 'live';
    this.follow(this.figure.scene);
    if (slot !== undefined) this.labLoaded(slot);
    // Each key that is typed in the arena's editor changes the scene.
    else if (phase === 'end') this.recordEdit(this.work.value.lab === ARENA ? 'script' : undefined);
  }

  /** A lab has loaded another scene. If that is one of the reader's own, the visit to a link is over. */
  private labLoaded(slot: string): void {
    const { workspace, library } = this;
    const { lab, link } = workspace.work;
    const scene = this.scene.value;
    workspace.load(
      { lab, link: slot === 'other' ? link : undefined },
      { text: scene.text, meshes: library.keep(scene) },
    );
    this.draft.value = null;
    this.publish();
    const open = workspace.current;
    if (open.work.draft === undefined && library.holds(open.work)) return;
    void library.loadMeshes(open).then(() => workspace.current === open && this.arrive());
  }

  /** New results may come with a new scene that no `hitlab-change` announces: a script has set the figure's text. */
  private figureEvaluated(): void {
    // `hitlab-change` fires just after this event, so wait to see whether it does.
    queueMicrotask(() => {
      const { scene } = this.figure;
      const isNews = scene !== this.scene.value && scene.text !== this.workspace.work.text;
      this.follow(scene);
      if (!isNews) return;
      this.draft.value = null;
      this.keep();
    });
  }
}
