import { initWorld } from '../core/index.js';
import { CameraRig } from '../input/camera-rig.js';
import type { View } from '../render/display-list.js';
import { flatView, homeView, sceneBounds } from '../render/framing.js';
import { boxCorners } from '../render/shapes.js';
import { didYouMean, parseScene, type Scene } from '../scene/index.js';
import type { ErrorDetail, HitLabApi, HitLabEventMap, Overlays } from './api.js';
import { cameraOf } from './attributes.js';
import { Figure } from './figure.js';
import { describeError, type FigureHost } from './host.js';
import type { Lab, LabEntry } from './lab-contract.js';
import { Shell } from './shell.js';
import { inlineText, whenParsed } from './sources.js';

/** A figure loads and draws when it is this near to the window. */
const NEAR_MARGIN = '160px';

/** The life of one element: it waits until it is near, loads its source, runs a figure, and lets go when removed. */
export class Runner implements FigureHost {
  readonly shell: Shell;
  readonly rig: CameraRig;
  readonly chosenOverlays: Partial<Overlays> = {};
  /** Called after each frame, to keep prose in step. */
  readonly watchers = new Set<() => void>();
  figure: Figure | null = null;
  error: ErrorDetail | null = null;
  ready!: Promise<void>;
  /** The scene that replaces the source's: the last that was set, loaded or edited. */
  given: Scene | null = null;
  /** Whether the next scene chooses the view afresh. */
  viewIsStale = true;

  private resolveReady: (() => void) | null = null;
  private loading: AbortController | null = null;
  private needsLoad = true;
  private near = false;
  private sceneUrl: string | null = null;
  private lastInline: string | null = null;
  private cameraError: ErrorDetail | null = null;
  private observers: { disconnect(): void }[] = [];

  constructor(
    readonly element: HTMLElement & HitLabApi,
    private readonly labs: () => readonly LabEntry[],
  ) {
    this.shell = new Shell(element, () => this.figure?.redraw());
    this.rig = new CameraRig({
      changed: () => this.figure?.redraw(),
      settled: () => this.emit('hitlab-view', { view: this.rig.view }),
    });
    this.expectPicture();
  }

  get baseUrl(): string {
    return this.sceneUrl ?? document.baseURI;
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
    for (const watcher of this.watchers) watcher();
    // The first readouts may have resized the picture, which must then be drawn again.
    if (!whole || this.loading || !this.resolveReady || this.measure()) return;
    this.shell.poster.hidden = this.error === null || this.given !== null;
    this.settle();
  }

  connect(): void {
    this.shell.theme.forget();
    this.figure?.redraw();
    if (this.observers.length > 0) return;
    this.inlineChanged();
    const nearness = new IntersectionObserver((entries) => this.setNear(entries[entries.length - 1].isIntersecting), {
      rootMargin: NEAR_MARGIN,
    });
    const size = new ResizeObserver(() => this.measure());
    const children = new MutationObserver(() => this.inlineChanged());
    nearness.observe(this.element);
    size.observe(this.shell.stage);
    children.observe(this.element, { childList: true, characterData: true, subtree: true });
    this.observers = [nearness, size, children];
  }

  /** Frees everything but the scene and the view. A move within the page is over by then, and costs nothing. */
  async disconnect(): Promise<void> {
    await Promise.resolve();
    if (this.element.isConnected) return;
    for (const observer of this.observers.splice(0)) observer.disconnect();
    this.stopLoading();
    this.figure?.interaction.cancel();
    this.figure?.dispose();
    this.figure = null;
    this.near = false;
  }

  /** `lab`, `src` or the text inside the tag is another one now. */
  sourceChanged(): void {
    this.restart();
    this.given = null;
    this.sceneUrl = null;
    this.lastInline = null;
    this.viewIsStale = true;
  }

  /** Loads the lab afresh, round the scene as it is. */
  restart(): void {
    this.stopLoading();
    this.figure?.interaction.cancel();
    this.figure?.lab?.dispose();
    this.clearError();
    // Attributes and properties that are set together are then loaded together.
    queueMicrotask(() => this.loadIfDue());
  }

  /** Shows a scene from outside. A bad one is reported, and the last good one stays. */
  setScene(source: Scene | string): void {
    const { figure } = this;
    this.expectPicture();
    try {
      const scene = typeof source === 'string' ? parseScene(source) : source;
      if (figure && scene !== figure.live.scene) figure.interaction.cancel();
      const [before, camera] = [figure?.live.scene, figure?.live.camera];
      figure?.show(scene);
      this.given = scene;
      if (!figure) this.clearError();
      else if (this.viewIsStale || (figure.live.camera ? figure.live.camera !== camera : this.lostSight(before)))
        this.goHome();
      if (!this.loading && !this.needsLoad && !this.canDraw(scene)) {
        this.viewIsStale = true;
        this.restart();
      }
    } catch (error) {
      this.fail(error, typeof source === 'string' ? source : source.text);
    }
  }

  /** Where the figure is first seen from. */
  get home(): View {
    const { figure } = this;
    const given = figure?.lab?.lab.flat;
    const flat = (figure && given?.fit?.(figure.live.scene)) ?? given;
    if (flat) return flatView(flat.center, flat.height);
    const written = this.element.getAttribute('camera');
    return (written && cameraOf(written)) || (figure ? homeView(figure.live, this.rig.size) : this.rig.view);
  }

  goHome(): void {
    this.measure();
    this.viewIsStale = false;
    this.rig.moved = false;
    try {
      this.rig.view = this.home;
      if (this.error === this.cameraError) this.clearError();
    } catch (error) {
      this.fail(error);
      this.cameraError = this.error;
    }
  }

  /** True if the picture's size has changed. */
  measure(): boolean {
    const { clientWidth: width, clientHeight: height } = this.shell.stage;
    const { rig } = this;
    if (width === 0 || height === 0 || (width === rig.size.width && height === rig.size.height)) return false;
    rig.size = { width, height };
    this.figure?.redraw();
    return true;
  }

  /** Without a camera line: whether the scene is a wholly new one, or has left a view that was fitted to it. */
  private lostSight(before: Scene | undefined): boolean {
    const { figure, rig } = this;
    if (!figure || figure.lab || !before) return false;
    if (!figure.live.scene.items.some(({ name }) => before.get(name))) return !this.element.editing || !rig.moved;
    const bounds = !rig.moved && !this.element.editing && sceneBounds(figure.live);
    return Boolean(bounds && boxCorners(bounds).some((corner) => !rig.viewport.clipSegment(corner, corner)));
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
    this.measure();
    this.figure?.setVisible(near);
    this.loadIfDue();
  }

  private inlineChanged(): void {
    const isInline = !this.element.hasAttribute('src');
    if (isInline && this.lastInline !== null && inlineText(this.element) !== this.lastInline) this.sourceChanged();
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
    const id = this.element.getAttribute('lab');
    const [named] = await Promise.all([id ? this.loadLab(id) : null, initWorld()]);
    if (signal.aborted) return;
    if (!this.figure) {
      this.figure = new Figure(this, () => this.meshSettled());
      this.figure.setVisible(this.near);
    }
    const text = this.given ? '' : await this.sourceText(named?.lab ?? null, signal);
    if (signal.aborted) return;
    const { figure, rig } = this;
    const chosenView = !this.viewIsStale && rig.moved ? rig.view : null;
    // Bad text that was set before anything loaded keeps its error on show.
    if (this.given || !this.error || named) this.setScene(this.given ?? text);
    const implied = named || this.element.editing ? undefined : this.labThatDraws(figure.live.scene);
    const loaded = implied ? await this.loadLab(implied.id) : named;
    if (signal.aborted) return;
    const labHost = loaded && this.given ? new loaded.LabHost(figure, loaded.lab) : null;
    figure.lab = labHost;
    if (chosenView) this.element.view = chosenView;
    else if (labHost) this.goHome();
    await labHost?.start();
  }

  /** False if loading failed, or if the scene has gone from 3D to 2D or back, which takes another lab. */
  private canDraw(scene: Scene): boolean {
    const { element, figure } = this;
    if (!figure) return false;
    return Boolean(element.lab) || element.editing || this.labThatDraws(scene)?.id === figure.lab?.lab.id;
  }

  private labThatDraws({ items }: Scene): LabEntry | undefined {
    return this.labs().find(({ kinds }) => kinds && items.some(({ kind }) => kinds.includes(kind)));
  }

  private async loadLab(id: string) {
    const entry = this.labs().find((each) => each.id === id);
    const ids = this.labs().map((each) => each.id);
    if (!entry)
      throw new Error(`There is no lab named "${id}"${didYouMean(id, ids) || `; use one of: ${ids.join(', ')}`}`);
    const [module, { LabHost }] = await Promise.all([entry.load(), import('../lab-kit/lab-host.js')]);
    return { lab: { ...module.default, ...entry }, LabHost };
  }

  /** With a lab, `src` or text inside the tag replaces the lab's own scene. */
  private async sourceText(lab: Lab | null, signal: AbortSignal): Promise<string> {
    const src = this.element.getAttribute('src');
    if (src) {
      const url = new URL(src, document.baseURI);
      this.sceneUrl = url.protocol.startsWith('http') ? url.href : null;
      const { fetchScene } = await import('./loading/fetch-file.js');
      return fetchScene(url, src, signal);
    }
    await whenParsed();
    this.lastInline = inlineText(this.element);
    return lab && !this.lastInline.trim() ? lab.scene : this.lastInline;
  }

  /** A view that was fitted before a mesh arrived did not know of it. */
  private meshSettled(): void {
    const { figure, rig } = this;
    if (figure && !figure.live.camera && !figure.lab && !rig.moved) this.goHome();
  }
}
