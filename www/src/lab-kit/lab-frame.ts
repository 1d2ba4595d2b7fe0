import { Camera } from '../core/index.js';
import { make } from '../element/dom.js';
import type { Figure } from '../element/figure.js';
import { prefersReducedMotion } from '../input/camera-rig.js';
import type { GameInput, GameInputOptions } from '../input/game-input-types.js';
import type { Palette, Size, View } from '../render/display-list.js';
import type { Overlays } from '../render/overlays.js';
import type { BodyLook } from '../render/picture/scene-picture.js';
import type { Pixel, Viewport } from '../render/viewport.js';
import { type LiveScene, parseScene, type Scene } from '../scene/index.js';
import type { ControlBar } from './controls.js';
import type { Defaults, LabFrame } from './lab.js';
import { observed } from './observed.js';

/** What one run of a lab is given. It remembers what the lab changed, so that all of it can be put back. */
export class HostedLabFrame implements LabFrame {
  readonly hud = make('div', { class: 'layer hud' });
  readonly controlsElement = make('div', { class: 'controls', part: 'controls', hidden: '' });
  readonly panel = make('div', { class: 'panel', part: 'panel' });
  readonly defaults: Defaults;
  readonly live: LiveScene;
  /** Called before each `update`. */
  readonly samplers: ((seconds: number) => void)[] = [];
  /** A body was moved since this was last cleared. */
  resultsChanged = false;

  private readonly state: { playing: boolean; animating: boolean; cursor: string | null };
  private readonly moved = new Set<string>();
  private readonly ownCamera = new Camera();
  /** Paused only because the reader prefers less motion, and not by the reader or the lab. */
  private waitsForReader = prefersReducedMotion();
  private cameraViewport: Viewport | null = null;

  constructor(
    private readonly figure: Figure,
    readonly controls: ControlBar,
    readonly signal: AbortSignal,
  ) {
    this.live = figure.live;
    this.defaults = observed({ camera: true, dragging: true, queries: true, marks: true }, figure.redraw);
    this.state = observed({ playing: !this.waitsForReader, animating: true, cursor: null }, figure.redraw);
    // Some hosts turn the page on an arrow, which here belongs to a slider.
    this.controlsElement.addEventListener('keydown', (event) => {
      if (/^(Arrow|Page|Home|End)/.test(event.key)) event.stopPropagation();
    });
    signal.addEventListener('abort', () => {
      this.ownCamera.dispose();
      figure.picture.clearLooks();
      for (const name of this.moved) if (this.live.body(name)) this.live.move(name, null);
    });
  }

  get playing(): boolean {
    return this.state.playing;
  }

  set playing(playing: boolean) {
    this.waitsForReader = false;
    this.state.playing = playing;
  }

  get animating(): boolean {
    return this.state.animating;
  }

  set animating(animating: boolean) {
    this.state.animating = animating;
  }

  get cursor(): string | null {
    return this.state.cursor;
  }

  set cursor(cursor: string | null) {
    this.state.cursor = cursor;
  }

  get selection(): string | null {
    return this.figure.host.element.selection;
  }

  get highlight(): readonly string[] {
    return this.figure.host.element.highlight;
  }

  get overlays(): Overlays {
    return this.figure.overlays;
  }

  get view(): View {
    return this.figure.host.rig.view;
  }

  set view(view: View) {
    if (!this.signal.aborted) this.figure.host.rig.view = view;
  }

  get camera(): Camera {
    const { viewport } = this.figure.host.rig;
    if (this.cameraViewport !== viewport) this.ownCamera.update(viewport.cameraOptions);
    this.cameraViewport = viewport;
    return this.ownCamera;
  }

  get size(): Size {
    return this.figure.host.rig.size;
  }

  get palette(): Palette {
    return this.figure.host.shell.theme.palette;
  }

  edit(scene: Scene | string): void {
    if (!this.signal.aborted) this.figure.edits.change(typeof scene === 'string' ? parseScene(scene) : scene);
  }

  load(text: string, slot = 'other'): void {
    if (!this.signal.aborted) this.figure.edits.change(parseScene(text), [], slot);
  }

  open(text: string, lab: string | null): boolean {
    const options = { detail: { text, lab }, bubbles: true, composed: true, cancelable: true };
    return !this.figure.host.element.dispatchEvent(new CustomEvent('hitlab-open', options));
  }

  look(name: string, look: BodyLook | null): void {
    if (!this.signal.aborted && this.figure.picture.setLook(name, look)) this.redraw();
  }

  move(name: string, pose: Parameters<LabFrame['move']>[1]): void {
    if (this.signal.aborted) return;
    this.live.move(name, pose);
    this.moved.add(name);
    this.resultsChanged = true;
    this.redraw();
  }

  bodyAt(pixel: Pixel): string | null {
    return this.figure.pick(pixel)?.thing.name ?? null;
  }

  addStyle(css: string): void {
    if (!this.signal.aborted) this.figure.host.shell.addStyle(css, this.signal);
  }

  focus(): void {
    this.figure.host.shell.stage.focus({ preventScroll: true });
  }

  announce(text: string): void {
    this.figure.host.shell.announce(text);
  }

  fail(error: unknown): void {
    if (!this.signal.aborted) this.figure.fail(error);
  }

  async input<Name extends string = never>(options: GameInputOptions<Name> = {}): Promise<GameInput<Name>> {
    const { GameControls, TOUCH_CSS } = await import('../input/game-input.js');
    const input = new GameControls(this.figure.host.shell.stage, options, this.signal, () => {
      if (this.waitsForReader) this.playing = true;
    });
    this.passKeysOnFrom(this.controlsElement);
    this.addStyle(TOUCH_CSS);
    this.samplers.push((seconds) => input.sample(seconds));
    return input;
  }

  redraw(): void {
    this.figure.redraw();
  }

  /** A control that kept the focus would take the game's keys. Its own keys still work for those who Tab to it. */
  private passKeysOnFrom(controls: HTMLElement): void {
    let byPointer = false;
    controls.addEventListener('pointerdown', () => {
      byPointer = true;
    });
    controls.addEventListener('click', ({ target }) => {
      if (byPointer && target instanceof Element && !target.closest('.steps')) this.focus();
    });
    controls.addEventListener('keydown', (event) => {
      byPointer = false;
      if (!/^(Key.|Comma|Period)$/.test(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
      this.focus();
      event.preventDefault();
      event.stopPropagation();
      this.figure.host.shell.stage.dispatchEvent(new KeyboardEvent('keydown', event));
    });
  }
}
