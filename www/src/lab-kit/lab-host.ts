import { render } from 'preact';
import { readAttribute } from '../element/attribute-table.js';
import { make, setHidden } from '../element/dom.js';
import type { Figure } from '../element/figure.js';
import type { Tool } from '../element/overlay.js';
import type { RunningLab } from '../element/running-lab.js';
import type { Drag } from '../input/drag.js';
import type { Handle } from '../input/handle.js';
import { pixelOf } from '../input/pointers.js';
import { toNdc } from '../render/camera.js';
import type { DisplayList } from '../render/display-list.js';
import type { Sketch } from '../render/sketch.js';
import type { Pixel } from '../render/viewport.js';
import { ControlBar } from './controls.js';
import { InsetView } from './inset.js';
import type { Defaults, Lab, LabController, LabEntry, LabPointer, LiveValue, Readout } from './lab.js';
import { HostedLabFrame } from './lab-frame.js';
import { LAB_CSS } from './lab-styles.js';
import { proseView } from './prose.js';
import { Settings } from './settings.js';

/** Runs one lab in a figure. A controller that throws is reported, and the scene stays usable. */
export class LabHost implements RunningLab {
  readouts: readonly Readout[] = [];
  readonly settings: Settings;

  private readonly life = new AbortController();
  private readonly controls: ControlBar;
  private readonly frame: HostedLabFrame;
  private readonly proses = new Set<HTMLElement>();
  private readonly ownProse = make('div', { class: 'prose', part: 'prose', hidden: '' });
  private controller: LabController = {};
  private values: Readonly<Record<string, LiveValue>> = {};
  private failed = false;
  /** The settings that the page last heard of; `null` until the lab has made its controls. */
  private reported: string | null = null;
  private usualStep: number | undefined;
  private inset: InsetView | null = null;

  constructor(
    private readonly figure: Figure,
    readonly lab: Lab & LabEntry,
  ) {
    const { element, shell, rig } = figure.host;
    this.settings = new Settings(readAttribute(element, 'settings') ?? []);
    this.controls = new ControlBar(
      {
        redraw: figure.redraw,
        guarded: (work) => this.guarded(work),
        startingStep: () => this.chosenStep(),
      },
      this.settings,
    );
    this.frame = new HostedLabFrame(figure, this.controls, this.life.signal);
    this.frame.addStyle(LAB_CSS);
    rig.flat = Boolean(lab.flat);
    // The figure's own dragging and query marks work only in 3D.
    if (lab.flat) Object.assign(this.defaults, { dragging: false, queries: false });
    shell.handles.before(this.frame.hud);
    shell.frame.append(this.frame.controlsElement);
    shell.below.append(this.frame.panel, this.ownProse);
    shell.hint.textContent = lab.hint ?? '';
    // The lab's hint would not suit an authored scene that only uses the lab to be drawn.
    shell.hint.hidden = !lab.hint || (!element.lab && figure.live.scene.isAuthored);
  }

  get defaults(): Defaults {
    return this.frame.defaults;
  }

  get cursor(): string | null {
    return this.frame.cursor;
  }

  /** The step that is showing, from 0, unless it is the one that the lab would choose by itself. */
  get step(): number | undefined {
    const { step } = this.controls;
    return step === this.usualStep ? undefined : step;
  }

  async start(): Promise<void> {
    const controller = (await this.lab.start?.(this.frame)) ?? {};
    if (this.life.signal.aborted) {
      controller.dispose?.();
      return;
    }
    this.controller = controller;
    this.reported = '';
    if (this.chosenStep() === undefined) this.usualStep = this.controls.step;
    this.figure.host.emit('hitlab-lab', null);
    const { problem } = this.settings;
    if (problem) throw new Error(problem);
  }

  dispose(): void {
    const { figure, frame } = this;
    const { shell, rig } = figure.host;
    this.failed = false;
    this.guarded(() => this.controller.dispose?.());
    this.life.abort();
    this.inset?.dispose();
    for (const element of [frame.hud, frame.panel, frame.controlsElement, this.ownProse]) element.remove();
    shell.hint.hidden = true;
    Object.assign(rig, { flat: false, fitsAspect: true });
    figure.lab = null;
    figure.host.emit('hitlab-lab', null);
  }

  /** One turn of the game loop. True if it wants another. */
  update(seconds: number): boolean {
    const { frame } = this;
    this.figure.host.rig.fitsAspect = frame.defaults.camera;
    if (this.isLooping()) {
      for (const sample of frame.samplers) sample(seconds);
      this.guarded(() => this.controller.update?.(seconds));
    }
    if (frame.resultsChanged) this.figure.host.emit('hitlab-results', null);
    frame.resultsChanged = false;
    return this.isLooping();
  }

  draw(sketch: Sketch): void {
    this.guarded(() => this.controller.draw?.(sketch));
  }

  /** The rest of a frame: the inset, the values, the controls and the prose. */
  paint(context: CanvasRenderingContext2D, list: DisplayList, ratio: number): void {
    const { controller, figure } = this;
    const { element } = figure.host;
    const { palette, size } = this.frame;
    this.guarded(() => {
      const inset = controller.inset?.() ?? null;
      if (inset && !this.inset) {
        const root = make('div', { class: 'view' });
        this.frame.hud.before(root);
        this.inset = new InsetView(root, figure.redraw, figure.fail);
      }
      this.inset?.paint(context, inset, { list, size, palette }, ratio);
      this.readouts = controller.readouts?.() ?? [];
      this.values = controller.values?.() ?? {};
      // Drawn now, and not when their signals change, since the picture gets the room that they leave.
      const views = this.controls.views(readAttribute(element, 'controls'), palette);
      render(views, this.frame.controlsElement);
      setHidden(this.frame.controlsElement, views.length === 0);
    });
    setHidden(this.ownProse, !readAttribute(element, 'prose'));
    if (!this.ownProse.hidden && !this.ownProse.firstChild) this.mountProse(this.ownProse);
    for (const prose of this.proses) this.writeProse(prose);
    this.reportSettings();
  }

  mountProse(container: HTMLElement): () => void {
    const prose = container.appendChild(make('div', { class: 'hitlab-prose' }));
    this.proses.add(prose);
    this.writeProse(prose);
    return () => {
      this.proses.delete(prose);
      prose.remove();
    };
  }

  value(id: string): LiveValue {
    if (Object.hasOwn(this.values, id)) return this.values[id] ?? null;
    const readout = this.readouts.find((each) => each.id === id);
    return readout ? (readout.value ?? null) : this.controls.valueFor(id);
  }

  handles(): readonly Handle[] {
    return this.guarded(() => this.controller.handles?.()) ?? [];
  }

  tools(): Tool[] {
    const { frame } = this;
    if (!this.controller.update || !frame.animating) return [];
    const press = () => {
      frame.playing = !frame.playing;
      // A game's keys go to the picture.
      if (frame.playing && frame.samplers.length > 0) frame.focus();
    };
    return [{ id: 'play', label: frame.playing ? 'Pause' : 'Play', press }];
  }

  followStep(): void {
    this.controls.goToStep(this.chosenStep() ?? 0);
  }

  sceneChanged(): void {
    this.failed = false;
    this.guarded(() => this.controller.sceneChanged?.());
  }

  key(event: KeyboardEvent): boolean {
    const used = this.guarded(() => this.controller.key?.(event)) ?? false;
    if (used) this.figure.redraw();
    return used;
  }

  hover(pixel: Pixel | null, event: PointerEvent): void {
    this.point(pixel ? 'move' : 'leave', event);
  }

  grab(event: PointerEvent): Drag | null {
    if (!this.point('down', event)) return null;
    const { edits } = this.figure;
    let latest = event;
    edits.begin();
    return {
      move: (_, now) => {
        latest = now;
        this.point('move', now);
      },
      end: (_, now) => {
        this.point(now.type === 'pointercancel' ? 'cancel' : 'up', now);
        edits.end();
      },
      cancel: () => {
        this.point('cancel', latest);
        edits.cancel();
      },
    };
  }

  private writeProse(root: HTMLElement): void {
    const { figure } = this;
    const highlight = (names: readonly string[]) => {
      figure.host.element.highlight = names;
    };
    render(proseView(this.lab, { palette: this.frame.palette, lookUp: (path) => figure.value(path), highlight }), root);
  }

  private point(type: LabPointer['type'], event: PointerEvent): boolean {
    if (!this.controller.pointer) return false;
    const { shell, rig } = this.figure.host;
    const pixel = pixelOf(shell.stage, rig, event);
    const ndc = toNdc(rig.viewport, pixel);
    this.figure.redraw();
    return (
      this.guarded(() => this.controller.pointer?.({ type, pixel, ndc, ray: this.frame.camera.ray(ndc), event })) ??
      false
    );
  }

  private reportSettings(): void {
    if (this.reported === null) return;
    const now = { settings: this.settings.text, step: this.step === undefined ? undefined : String(this.step + 1) };
    if (JSON.stringify(now) === this.reported) return;
    this.reported = JSON.stringify(now);
    this.figure.host.emit('hitlab-settings', now);
  }

  private isLooping(): boolean {
    return Boolean(this.controller.update) && !this.failed && this.frame.playing && this.frame.animating;
  }

  private chosenStep(): number | undefined {
    return readAttribute(this.figure.host.element, 'step');
  }

  /** A controller that has thrown is not called again until the scene changes, which may fix the cause. */
  private guarded<Result>(work: () => Result): Result | undefined {
    if (this.failed) return undefined;
    try {
      return work();
    } catch (error) {
      this.failed = true;
      this.figure.fail(error);
      return undefined;
    }
  }
}
