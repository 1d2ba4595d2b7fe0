import { initFigure, loadWorld, NotLoaded } from '../core/on-demand.js';
import { CameraRig } from '../input/camera-rig.js';
import { parseScene, type Scene } from '../scene/index.js';
import type { ErrorDetail, HitLabApi, HitLabEventMap, Overlays } from './api.js';
import { type Reaction, readAttribute } from './attribute-table.js';
import { Figure } from './figure.js';
import { describeError, type FigureHost } from './host.js';
import type { LabEntry } from './lab-contract.js';
import { labThatDraws, loadLab } from './lab-library.js';
import { refreshPageTerms } from './page-terms.js';
import { watchPage } from './page-watcher.js';
import { SceneSource } from './scene-source.js';
import { Shell } from './shell.js';
import { mayCollide } from './tools.js';
import { Viewpoint } from './viewpoint.js';

/** The life of one element: it waits until it is near, loads its source, runs a figure, and lets go when removed. */
export class Runner implements FigureHost, Record<Reaction, () => void> {
  readonly shell: Shell;
  readonly rig: CameraRig;
  readonly viewpoint: Viewpoint = new Viewpoint(this);
  readonly chosenOverlays: Partial<Overlays> = {};
  figure: Figure | null = null;
  error: ErrorDetail | null = null;
  ready!: Promise<void>;
  /** The scene that replaces the source's: the last that was set, loaded or edited. */
  given: Scene | null = null;
  /** A scene that was set, and waits for code that a basic figure lacks. */
  waiting: { text: string; shown: Promise<void> } | null = null;

  private readonly source: SceneSource;
  private resolveReady: (() => void) | null = null;
  private loading: AbortController | null = null;
  private needsLoad = true;
  private near = false;
  private stopWatching: (() => void) | null = null;

  constructor(
    readonly element: HTMLElement & HitLabApi,
    private readonly labs: () => readonly LabEntry[],
  ) {
    this.source = new SceneSource(element);
    this.shell = new Shell(element, () => this.figure?.redraw());
    this.rig = new CameraRig({
      changed: () => this.figure?.redraw(),
      settled: () => this.emit('hitlab-view', { view: this.rig.view }),
    });
    this.expectPicture();
  }

  get baseUrl(): string {
    return this.source.baseUrl;
  }

  emit<Type extends keyof HitLabEventMap>(type: Type, detail: HitLabEventMap[Type]['detail']): void {
    if (type === 'hitlab-change' && this.given) this.given = this.element.scene;
    this.element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  fail(error: unknown, text?: string): void {
    const detail = describeError(error);
    this.error = detail;
    this.shell.showError(detail, text);
    this.emit('hitlab-error', detail);
    if (!this.loading) this.settle();
  }

  clearError(): void {
    if (this.error) this.shell.showError(null);
    this.error = null;
  }

  drawn(whole: boolean): void {
    refreshPageTerms(this.element);
    // The first readouts may have resized the picture, which must then be drawn again.
    if (!whole || this.loading || this.waiting || !this.resolveReady || this.viewpoint.measure()) return;
    this.shell.poster.hidden = this.error === null || this.given !== null;
    this.settle();
  }

  connect(): void {
    this.shell.theme.forget();
    this.figure?.redraw();
    if (this.stopWatching) return;
    this.followChildren();
    this.stopWatching = watchPage(this.element, this.shell.stage, {
      nearnessChanged: (near) => this.setNear(near),
      resized: () => this.viewpoint.measure(),
      childrenChanged: () => this.followChildren(),
    });
  }

  /** Frees everything but the scene and the view. A move within the page is over by then, and costs nothing. */
  async disconnect(): Promise<void> {
    await Promise.resolve();
    if (this.element.isConnected) return;
    this.stopWatching?.();
    this.stopWatching = null;
    this.stopLoading();
    this.figure?.interaction.cancel();
    this.figure?.dispose();
    this.figure = null;
    this.near = false;
  }

  /** `lab`, `src` or the text inside the tag is another one now. */
  loadSource(): void {
    this.restart();
    this.given = null;
    this.waiting = null;
    this.source.forget();
    this.viewpoint.isStale = true;
  }

  /** A page that writes the reader's own change back into the tag has not chosen another scene. */
  followInlineText(text = this.source.takeNewInline()): void {
    if (text?.trim() && this.figure?.edits.isEcho) this.setScene(text);
    else this.loadSource();
  }

  followCamera(): void {
    if (this.figure) this.viewpoint.goHome();
  }

  /** Sliding is not part of a basic figure. */
  followCollide(): void {
    if (!this.needsLoad && this.element.collide) loadWorld().catch((error) => this.fail(error));
  }

  restartLab(): void {
    if (this.element.lab) this.restart();
  }

  followStep(): void {
    this.figure?.lab?.followStep();
    this.figure?.authored?.followStep();
  }

  /** Shows a scene from outside. A bad one is reported, and the last good one stays. */
  setScene(source: Scene | string): void {
    const { figure } = this;
    const text = typeof source === 'string' ? source : source.text;
    this.waiting = null;
    this.expectPicture();
    try {
      const scene = typeof source === 'string' ? this.parse(source) : source;
      if (figure) this.show(figure, scene);
      else this.clearError();
      this.given = scene;
      if (!this.loading && !this.needsLoad && !this.canDraw(scene)) {
        this.viewpoint.isStale = true;
        this.restart();
      }
    } catch (error) {
      if (error instanceof NotLoaded) this.setSceneAfter(error.load(), source, text);
      else this.fail(error, text);
    }
  }

  /** Tries a scene again when the code that it needs is here, unless another has been set by then. */
  private setSceneAfter(loading: Promise<unknown>, source: Scene | string, text: string): void {
    const unlessReplaced = (work: (error?: unknown) => void) => (error: unknown) => {
      if (this.waiting?.shown !== shown) return;
      this.waiting = null;
      work(error);
    };
    const shown: Promise<void> = loading.then(
      unlessReplaced(() => this.setScene(source)),
      unlessReplaced((error) => this.fail(error)),
    );
    this.waiting = { text, shown };
  }

  /** One scene may wait several times, for one piece of code after another. */
  private async waitedFor(): Promise<void> {
    while (this.waiting) await this.waiting.shown;
  }

  private parse(text: string): Scene {
    const current = this.figure?.live.scene;
    return text === current?.text ? current : parseScene(text);
  }

  private show(figure: Figure, scene: Scene): void {
    figure.interaction.letGoUnlessIn(scene);
    const before = { scene: figure.live.scene, camera: figure.live.camera };
    figure.show(scene);
    this.given = scene;
    this.viewpoint.followScene(figure, before);
    figure.edits.answered();
  }

  private followChildren(): void {
    const text = this.source.takeNewInline();
    if (text !== undefined) this.followInlineText(text);
  }

  /** Loads the lab afresh, round the scene as it is. */
  private restart(): void {
    this.stopLoading();
    this.figure?.interaction.cancel();
    this.figure?.lab?.dispose();
    this.clearError();
    // Attributes and properties that are set together are then loaded together.
    queueMicrotask(() => this.loadIfDue());
  }

  private expectPicture(): void {
    if (this.resolveReady) return;
    this.ready = new Promise((resolve) => {
      this.resolveReady = resolve;
    });
  }

  private settle(): void {
    this.resolveReady?.();
    this.resolveReady = null;
  }

  private setNear(near: boolean): void {
    this.near = near;
    this.shell.theme.forget();
    this.viewpoint.measure();
    this.figure?.setVisible(near);
    this.loadIfDue();
  }

  private stopLoading(): void {
    this.loading?.abort();
    this.loading = null;
    this.needsLoad = true;
    this.expectPicture();
  }

  private async loadIfDue(): Promise<void> {
    if (!this.needsLoad || !this.near) return;
    const loading = new AbortController();
    this.needsLoad = false;
    this.loading = loading;
    let failure: { error: unknown } | undefined;
    await this.load(loading.signal).catch((error) => {
      failure = { error };
    });
    if (loading.signal.aborted) return;
    this.loading = null;
    if (failure) this.fail(failure.error);
    this.figure?.redraw();
  }

  private async load(signal: AbortSignal): Promise<void> {
    const { element, rig, viewpoint } = this;
    const id = readAttribute(element, 'lab');
    const core = id || element.editing || mayCollide(element) ? loadWorld() : initFigure();
    const [named] = await Promise.all([id ? loadLab(this.labs(), id) : null, core]);
    await this.waitedFor();
    if (signal.aborted) return;
    if (!this.figure) {
      this.figure = new Figure(this, () => viewpoint.followMesh());
      this.figure.setVisible(this.near);
    }
    const text = this.given ? '' : await this.source.read(named?.lab.scene, signal);
    if (signal.aborted) return;
    const { figure } = this;
    const chosenView = !viewpoint.isStale && rig.moved ? rig.view : null;
    // Bad text that was set before anything loaded keeps its error on show.
    if (this.given || !this.error || named) this.setScene(this.given ?? text);
    await this.waitedFor();
    if (signal.aborted) return;
    const implied = named ? undefined : labThatDraws(this.labs(), figure.live.scene, element.editing);
    const loaded = implied ? await loadLab(this.labs(), implied.id) : named;
    if (signal.aborted) return;
    const running = loaded && this.given ? new loaded.LabHost(figure, loaded.lab) : null;
    figure.lab = running;
    if (chosenView) viewpoint.choose(chosenView);
    else if (running) viewpoint.goHome();
    await running?.start();
  }

  /** False if loading failed, or if the scene has gone from 3D to 2D or back, which takes another lab. */
  private canDraw(scene: Scene): boolean {
    const { element, figure } = this;
    if (!figure) return false;
    return Boolean(element.lab) || labThatDraws(this.labs(), scene, element.editing)?.id === figure.lab?.lab.id;
  }
}
