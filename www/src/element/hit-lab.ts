import { type Hit, HitlabError, type Vec3 } from '../core/index.js';
import { loadWorld } from '../core/on-demand.js';
import type { View } from '../render/display-list.js';
import { withProjection } from '../render/framing.js';
import { DEFAULT_OVERLAYS } from '../render/overlays.js';
import { type LiveScene, type Named, parseScene, type Results, type Scene } from '../scene/index.js';
import type { SharedScene } from '../scene/shared-scene.js';
import type {
  Annotations,
  ErrorDetail,
  GizmoMode,
  HitLabApi,
  HitLabEventMap,
  MeshProvider,
  Overlays,
  Snapshot,
  Theme,
} from './api.js';
import {
  ATTRIBUTE_NAMES,
  ATTRIBUTES,
  type AttributeName,
  applyEarlyProperties,
  reflectAttributes,
  writeAttribute,
} from './attribute-table.js';
import { ElementBase } from './dom.js';
import type { Figure } from './figure.js';
import type { Lab, LabEntry } from './lab-contract.js';
import { formatValue } from './live-values.js';
import { Runner } from './runner.js';
import { inlineText } from './sources.js';

/** `<hit-lab>`: a scene that the reader can drag, with its answers drawn live. `HitLabApi` documents its members. */
export class HitLabElement extends ElementBase implements HitLabApi {
  /** The labs that the `lab` attribute can name. */
  static labs: readonly LabEntry[] = [];
  static readonly observedAttributes: string[] = ATTRIBUTE_NAMES;

  declare lab: string | null;
  declare src: string | null;
  declare theme: Theme;
  declare editing: boolean;
  declare collide: boolean;
  declare snap: boolean;
  readonly #runner = new Runner(this, () => HitLabElement.labs);
  #selection: string | null = null;
  #gizmoMode: GizmoMode = 'move';
  #highlight: readonly string[] = [];
  #annotations: Annotations | null = null;
  #meshProvider: MeshProvider | null = null;
  #allowOrigin: HitLabApi['allowOrigin'] = null;

  constructor() {
    super();
    this.snap ??= false;
  }

  connectedCallback(): void {
    applyEarlyProperties(this, HitLabElement.prototype);
    this.#runner.connect();
  }

  disconnectedCallback(): void {
    void this.#runner.disconnect();
  }

  adoptedCallback(): void {
    this.#runner.shell.applyStyles();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    this.#runner.shell.followAttributes();
    const reaction = ATTRIBUTES[name as AttributeName]?.onChange;
    if (reaction) this.#runner[reaction]();
    this.#redraw();
  }

  get ready(): Promise<void> {
    return this.#runner.ready;
  }

  get text(): string {
    const { figure, given, waiting } = this.#runner;
    if (waiting) return waiting.text;
    return given ? (figure?.live.scene ?? given).text : inlineText(this);
  }

  set text(text: string) {
    this.#runner.setScene(String(text ?? ''));
  }

  get scene(): Scene {
    return this.live?.scene ?? this.#runner.given ?? parseScene('');
  }

  set scene(scene: Scene) {
    this.#runner.setScene(scene);
  }

  get live(): LiveScene | null {
    return this.#runner.figure?.live ?? null;
  }

  init(): Promise<void> {
    return loadWorld();
  }

  get results(): Results {
    return this.live?.results ?? {};
  }

  get values(): Record<string, unknown> {
    return this.live?.evaluation?.values ?? {};
  }

  get error(): ErrorDetail | null {
    return this.#runner.error;
  }

  get loadedLab(): (Lab & LabEntry) | null {
    return this.#runner.figure?.lab?.lab ?? null;
  }

  get selection(): string | null {
    return this.#selection;
  }

  set selection(name: string | null) {
    if (name !== this.#selection) this.#redraw();
    this.#selection = name;
  }

  get gizmoMode(): GizmoMode {
    return this.#gizmoMode;
  }

  set gizmoMode(mode: GizmoMode) {
    if (mode !== this.#gizmoMode) this.#redraw();
    this.#gizmoMode = mode;
  }

  get highlight(): readonly string[] {
    return this.#highlight;
  }

  set highlight(names: readonly string[]) {
    // A framework hands over an attribute's text, and `undefined` for a property that it takes away.
    const list = typeof names === 'string' ? String(names).split(/[\s,]+/) : (names ?? []);
    if (String(list) !== String(this.#highlight)) this.#redraw();
    this.#highlight = [...list];
  }

  get annotations(): Annotations | null {
    return this.#annotations;
  }

  set annotations(annotations: Annotations | null) {
    this.#annotations = annotations;
    this.#redraw();
  }

  get overlays(): Overlays {
    return this.#runner.figure?.overlays ?? { ...DEFAULT_OVERLAYS, ...this.#runner.chosenOverlays };
  }

  set overlays(changes: Partial<Overlays>) {
    if (typeof changes === 'string') writeAttribute(this, 'overlays', changes);
    else Object.assign(this.#runner.chosenOverlays, changes);
    this.#redraw();
  }

  get meshProvider(): MeshProvider | null {
    return this.#meshProvider;
  }

  set meshProvider(provider: MeshProvider | null) {
    this.#meshProvider = provider;
  }

  get allowOrigin(): HitLabApi['allowOrigin'] {
    return this.#allowOrigin;
  }

  set allowOrigin(decide: HitLabApi['allowOrigin']) {
    this.#allowOrigin = decide;
  }

  get view(): View {
    return this.#runner.rig.goal;
  }

  set view(view: View) {
    this.#runner.viewpoint.choose(view);
  }

  get orthographic(): boolean {
    return Boolean(this.view.orthographic);
  }

  set orthographic(orthographic: boolean) {
    if (orthographic !== this.orthographic && !this.#runner.rig.flat)
      this.view = withProjection(this.view, orthographic);
  }

  /** Gives the picture the focus, so that it hears the keys. */
  override focus(options?: FocusOptions): void {
    this.#runner.shell.stage.focus(options);
  }

  get focusPoint(): { at: Vec3; size: number } {
    return this.#runner.viewpoint.focusPoint();
  }

  project(point: ArrayLike<number> | { x: number; y: number; z: number }): [clientX: number, clientY: number] {
    return this.#runner.viewpoint.project('x' in point ? [point.x, point.y, point.z] : Array.from(point));
  }

  pick(clientX: number, clientY: number): Named<Hit> | null {
    return this.#runner.viewpoint.pick(clientX, clientY);
  }

  value(path: string, decimals?: number): string {
    return formatValue(this.#runner.figure?.value(path), decimals);
  }

  reloadMesh(src: string): void {
    const { figure } = this.#runner;
    figure?.meshes.forget(src);
    if (figure) this.scene = figure.live.scene;
  }

  async frame(names?: readonly string[]): Promise<void> {
    await this.ready;
    this.#runner.viewpoint.frame(names);
  }

  lookAlong(name: string): void {
    this.#runner.viewpoint.lookAlong(name);
  }

  resetView(): void {
    this.#runner.viewpoint.glideHome();
  }

  snapshot(): Snapshot {
    const { rig, shell } = this.#runner;
    return { list: this.#running().sketch().list, size: rig.size, palette: shell.theme.palette };
  }

  async toPng(): Promise<Blob> {
    const { renderPng } = await import('../render/backends/png.js');
    return renderPng(this.snapshot());
  }

  async share(): Promise<SharedScene> {
    return (await import('./share.js')).stateOf(this.#running());
  }

  mountProse(container: HTMLElement): () => void {
    const runner = this.#runner;
    let remove: (() => void) | undefined;
    let shown: Figure['lab'] = null;
    const follow = () => {
      const lab = runner.figure?.lab ?? null;
      if (lab === shown) return;
      shown = lab;
      remove?.();
      remove = lab?.mountProse(container);
    };
    follow();
    this.addEventListener('hitlab-lab', follow);
    return () => {
      this.removeEventListener('hitlab-lab', follow);
      remove?.();
    };
  }

  #running(): Figure {
    const { figure } = this.#runner;
    if (!figure) throw new HitlabError('not-initialised', 'The figure has not drawn yet: await its `ready` first');
    return figure;
  }

  #redraw(): void {
    this.#runner.figure?.redraw();
  }
}

reflectAttributes(HitLabElement.prototype);

declare global {
  interface HTMLElementTagNameMap {
    'hit-lab': HitLabElement;
  }
  interface HTMLElementEventMap extends HitLabEventMap {}
}
