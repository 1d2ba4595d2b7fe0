import { NotLoaded } from '../core/errors.js';
import { clamp } from '../math/numbers.js';
import type { Point } from '../math/vector.js';
import { fitCanvas, Painter } from '../render/backends/painter.js';
import { DEFAULT_OVERLAYS } from '../render/overlays.js';
import { Occluders } from '../render/picture/occluders.js';
import { ScenePicture } from '../render/picture/scene-picture.js';
import type { Sketch } from '../render/sketch.js';
import type { Pixel } from '../render/viewport.js';
import { createLiveScene, type LiveScene, readKey, type Scene, type SceneBody, SceneError } from '../scene/index.js';
import type { MeshArrays, Overlays } from './api.js';
import { readAttribute } from './attribute-table.js';
import { findBadHandle, findBadOverlay, overlaysOf } from './attributes.js';
import { authoredFigure } from './authored-loading.js';
import { Edits } from './edits.js';
import { type AuthoredParts, type FigureHost, type FigureParts, ownsGestures } from './host.js';
import { Interaction } from './interaction.js';
import type { Defaults, LiveValue, Readout } from './lab-contract.js';
import { isForScene, queryReadouts, sceneValue } from './live-values.js';
import { MeshStore } from './loading/mesh-store.js';
import { overlapsShownFor } from './overlap-loading.js';
import { Overlay } from './overlay.js';
import type { RunningLab } from './running-lab.js';
import { toolsOf } from './tools.js';

/** A longer pause between frames counts as this long, so that nothing jumps after one. */
const MAX_FRAME_SECONDS = 0.1;
/** More device pixels than this for each CSS pixel, or in all, cost much and show nothing. */
const MAX_PIXEL_RATIO = 3;
const MAX_CANVAS_PIXELS = 9_000_000;

const USUAL_TEXT_PIXELS = 16;

const ALL_DEFAULTS: Readonly<Defaults> = { camera: true, dragging: true, queries: true };

/** A scene that is alive in an element: its world, its picture and its input. It draws only when asked, and seen. */
export class Figure implements FigureParts {
  readonly live: LiveScene;
  readonly picture: ScenePicture;
  readonly occluders = new Occluders();
  readonly meshes: MeshStore;
  readonly edits: Edits = new Edits(this);
  readonly overlay: Overlay;
  readonly interaction: Interaction;
  lab: RunningLab | null = null;
  authored: AuthoredParts | null = null;

  private readonly painter: Painter;
  private readonly life = new AbortController();
  private visible = false;
  private frameRequest = 0;
  private lastFrameTime: number | null = null;

  constructor(
    readonly host: FigureHost,
    /** A mesh has arrived, or failed to. */
    meshSettled: () => void,
  ) {
    this.meshes = new MeshStore(
      (src, signal) => this.loadMesh(src, signal),
      (error) => {
        this.guarded(() => this.show(this.live.scene));
        if (error) this.fail(error);
        meshSettled();
      },
    );
    this.live = createLiveScene(this.meshes.get);
    this.picture = new ScenePicture(this.live);
    this.painter = new Painter(this.redraw, this.fail);
    this.overlay = new Overlay(host.shell);
    this.interaction = new Interaction(this, this.edits, this.life.signal);
    addEventListener('resize', this.redraw, { signal: this.life.signal });
    host.shell.canvas.addEventListener('contextrestored', () => this.setVisible(this.visible), {
      signal: this.life.signal,
    });
  }

  get defaults(): Readonly<Defaults> {
    const defaults = this.lab?.defaults ?? ALL_DEFAULTS;
    const camera = this.live.lines.get('');
    // Whoever edits a scene must be able to look round it.
    const isLocked = camera && readKey(camera, 'locked') && !this.host.element.editing;
    return isLocked ? { ...defaults, camera: false } : defaults;
  }

  get overlays(): Overlays {
    const written = overlaysOf(readAttribute(this.host.element, 'overlays') ?? []);
    return { ...DEFAULT_OVERLAYS, ...this.lab?.lab.overlays, ...written, ...this.host.chosenOverlays };
  }

  /** Asks for one frame. */
  readonly redraw = (): void => {
    if (this.visible) this.frameRequest ||= requestAnimationFrame((time) => this.frame(time));
  };

  readonly fail = (error: unknown): void => this.host.fail(error);

  /** Out of sight, a figure draws nothing and keeps no spare picture. */
  setVisible(visible: boolean): void {
    this.visible = visible;
    this.lastFrameTime = null;
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = 0;
    this.painter.release();
    this.redraw();
  }

  /** Makes a scene the current one, or throws and leaves the last. */
  show(scene: Scene): void {
    if (scene.isAuthored) {
      this.authored ??= new (authoredFigure.get().AuthoredFigure)(this, this.edits, this.interaction.editor);
    }
    this.live.update(scene);
    if (!scene.isAuthored) this.dropAuthored();
    this.authored?.sceneChanged();
    this.meshes.follow(this.live);
    if (!this.meshes.failure(this.live)) this.host.clearError();
    this.lab?.sceneChanged();
    this.redraw();
    this.host.emit('hitlab-results', null);
  }

  /** The body that shows at a pixel, and where. */
  pick(pixel: Pixel): { thing: SceneBody; point: Point } | null {
    const picked = this.occluders.pick(this.host.rig.viewport, pixel);
    const thing = picked?.solid.name !== undefined && this.live.body(picked.solid.name);
    return picked && thing ? { thing, point: picked.hit.point } : null;
  }

  value(path: string): LiveValue {
    const own = this.lab?.value(path);
    if (own !== undefined || !isForScene(this.live, path, this.lab !== null)) return own;
    try {
      return sceneValue(this.live, path);
    } catch (error) {
      if (error instanceof NotLoaded) error.load().then(this.redraw, this.fail);
      else if (!(error instanceof SceneError)) throw error;
      return undefined;
    }
  }

  /** The scene, its results and what the lab adds, without handles. */
  sketch(): Sketch {
    const { element, rig } = this.host;
    const selected = element.selection === null ? [] : [element.selection];
    const sketch = this.picture.draw(rig.viewport, {
      overlays: this.overlays,
      flat: rig.flat,
      queries: this.defaults.queries && element.annotations?.queries !== false,
      marks: this.defaults.marks,
      emphasised: [...new Set([...selected, ...element.highlight])],
      mover: overlapsShownFor(element.selection ?? this.interaction.mover, this.live, this.redraw),
      sliding: element.collide,
    });
    this.lab?.draw(sketch);
    element.annotations?.draw?.(sketch);
    return sketch;
  }

  dispose(): void {
    this.lab?.dispose();
    this.dropAuthored();
    this.setVisible(false);
    this.life.abort();
    this.overlay.clear();
    this.occluders.dispose();
    this.live.dispose();
    this.meshes.clear();
    this.host.shell.canvas.width = 0;
  }

  private dropAuthored(): void {
    this.authored?.dispose();
    this.authored = null;
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
  }

  private frame(time: number): void {
    const seconds = Math.min((time - (this.lastFrameTime ?? time - 1000 / 60)) / 1000, MAX_FRAME_SECONDS);
    let moving = false;
    // Until the request is cleared, what changes during this frame is drawn by it and asks for no other.
    this.guarded(() => {
      moving = [this.host.rig.advance(seconds), this.lab?.update(seconds), this.authored?.advance(seconds)].some(
        Boolean,
      );
    });
    this.frameRequest = 0;
    this.lastFrameTime = moving ? time : null;
    if (this.life.signal.aborted) return;
    this.guarded(() => this.host.drawn(this.paint() && !this.meshes.isLoading(this.live)));
    if (moving) this.redraw();
  }

  private paint(): boolean {
    const { shell, rig } = this.host;
    const { canvas } = shell;
    const { palette } = shell.theme;
    const ratio = this.pixelRatio();
    const textScale = this.textScale();
    const sketch = this.sketch();
    const { list, viewport } = sketch;
    this.occluders.sync(list.solids, list.extras);
    this.interaction.draw(sketch);

    const { width, height } = fitCanvas(canvas, rig.size, ratio);
    const context = canvas.getContext('2d');
    if (!context) throw new Error('This browser gave no canvas to draw on.');
    context.setTransform(width / rig.size.width, 0, 0, height / rig.size.height, 0, 0);
    context.clearRect(0, 0, rig.size.width, rig.size.height);
    const whole = this.painter.paint(context, { list, viewport, palette, occluders: this.occluders }, ratio);
    this.host.element.annotations?.paint?.(context, viewport, palette);
    this.lab?.paint(context, list, ratio);

    this.overlay.showPicture(list, this.interaction.handles, viewport, palette, textScale);
    this.authored?.showControls();
    this.overlay.showTools(toolsOf(this));
    this.overlay.showReadouts(this.readouts(), palette);
    this.host.shell.showWarning(this.warning());
    return whole;
  }

  /** In an article, labels grow and shrink with the text around the figure. */
  private textScale(): number {
    const { element } = this.host;
    const pixels = ownsGestures(element) ? USUAL_TEXT_PIXELS : Number.parseFloat(getComputedStyle(element).fontSize);
    return clamp(pixels / USUAL_TEXT_PIXELS || 1, 0.8, 2.5);
  }

  /** A figure that CSS enlarges gets more pixels, and stays sharp. */
  private pixelRatio(): number {
    const { width, height } = this.host.rig.size;
    const enlarged = Math.round((this.host.shell.stage.getBoundingClientRect().width / width) * 20) / 20;
    return Math.min(
      devicePixelRatio * Math.max(enlarged, 1),
      MAX_PIXEL_RATIO,
      Math.sqrt(MAX_CANVAS_PIXELS / (width * height)),
    );
  }

  /** What is wrong, but does not stop the figure. A lab's handles come and go, so only `hitlab check` judges those. */
  private warning(): string {
    const { element } = this.host;
    const { scene } = this.live;
    const handles = this.lab || scene.items.length === 0 ? null : readAttribute(element, 'handles');
    const overlays = readAttribute(element, 'overlays');
    const leftOut = this.live.planar?.leftOut(this.host.rig.flat).sentence;
    const faults = [overlays && findBadOverlay(overlays), handles && findBadHandle(handles, scene, [])];
    return [...this.meshes.warnings(this.live), ...faults, leftOut].filter(Boolean).join(' ');
  }

  private readouts(): Readout[] {
    const chosen = readAttribute(this.host.element, 'readouts');
    const usual = this.lab?.readouts ?? (chosen || !ownsGestures(this.host.element) ? queryReadouts(this.live) : []);
    if (!chosen || chosen.includes('all')) return [...usual];
    const byPath = (id: string): Readout => ({
      id,
      label: id.replace('.hit.', ' ').replace(/\./g, ' '),
      value: this.value(id),
    });
    return chosen.filter((id) => id !== 'none').map((id) => usual.find((readout) => readout.id === id) ?? byPath(id));
  }

  private async loadMesh(src: string, signal: AbortSignal): Promise<MeshArrays> {
    const { element, baseUrl } = this.host;
    const provided = await element.meshProvider?.(src);
    if (provided) return provided;
    const listed = (url: URL) =>
      (readAttribute(element, 'allow-origins') ?? []).some((word) =>
        [url.origin, '*'].includes(word.replace(/\/$/, '')),
      );
    const { fetchMesh } = await import('./loading/mesh-fetch.js');
    return fetchMesh(src, { base: baseUrl, allow: element.allowOrigin ?? listed, signal });
  }
}
