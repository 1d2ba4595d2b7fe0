import { type Hit, HitlabError, type Vec3 } from '../core/index.js';
import { pixelOf } from '../input/pointers.js';
import { roundTo } from '../input/scene-editor.js';
import { distance, roundStep, toVec3 } from '../math/vector.js';
import type { View } from '../render/display-list.js';
import { sceneBounds, viewAlong, viewOfBounds, withProjection } from '../render/framing.js';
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
import { ElementBase } from './dom.js';
import type { Figure } from './figure.js';
import type { Lab, LabEntry } from './lab-contract.js';
import { formatValue } from './live-values.js';
import { refreshPageTerms } from './page-terms.js';
import { Runner } from './runner.js';
import { inlineText } from './sources.js';

/** Properties that a page may have set before the tag was defined, in the order that they are then applied. */
const EARLY_PROPERTIES = [
  'meshProvider',
  'allowOrigin',
  'lab',
  'src',
  'theme',
  'editing',
  'collide',
  'text',
  'scene',
  'selection',
  'overlays',
  'highlight',
  'annotations',
  'gizmoMode',
  'view',
  'orthographic',
] as const;

/** `<hit-lab>`: a scene that the reader can drag, with its answers drawn live. `HitLabApi` documents its members. */
export class HitLabElement extends ElementBase implements HitLabApi {
  /** The labs that the `lab` attribute can name. */
  static labs: readonly LabEntry[] = [];
  static readonly observedAttributes =
    'lab src text caption height camera step settings theme editing collide handles readouts controls overlays prose fill playground'.split(
      ' ',
    );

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
    this.#runner.watchers.add(() => refreshPageTerms(this));
  }

  connectedCallback(): void {
    for (const name of EARLY_PROPERTIES) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#runner.connect();
  }

  disconnectedCallback(): void {
    void this.#runner.disconnect();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    const runner = this.#runner;
    runner.shell.followAttributes();
    if (name === 'lab' || name === 'src' || name === 'text') runner.sourceChanged();
    if (name === 'camera' && runner.figure) runner.goHome();
    if (name === 'settings' && this.lab) runner.restart();
    if (name === 'step') runner.figure?.lab?.followStep();
    this.#redraw();
  }

  get ready(): Promise<void> {
    return this.#runner.ready;
  }

  get text(): string {
    const { figure, given } = this.#runner;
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

  get results(): Results {
    return this.live?.results ?? {};
  }

  get error(): ErrorDetail | null {
    return this.#runner.error;
  }

  get loadedLab(): (Lab & LabEntry) | null {
    return this.#runner.figure?.lab?.lab ?? null;
  }

  get lab(): string | null {
    return this.getAttribute('lab');
  }

  set lab(id: string | null) {
    this.#reflect('lab', id);
  }

  get src(): string | null {
    return this.getAttribute('src');
  }

  set src(url: string | null) {
    this.#reflect('src', url);
  }

  get theme(): Theme {
    const theme = this.getAttribute('theme');
    return theme === 'light' || theme === 'dark' ? theme : 'auto';
  }

  set theme(theme: Theme) {
    this.#reflect('theme', theme);
  }

  get editing(): boolean {
    return this.hasAttribute('editing');
  }

  set editing(editing: boolean) {
    this.#reflect('editing', editing);
  }

  get collide(): boolean {
    return this.hasAttribute('collide');
  }

  set collide(collide: boolean) {
    this.#reflect('collide', collide);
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
    if (typeof changes === 'string') this.#reflect('overlays', changes);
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
    const runner = this.#runner;
    runner.viewIsStale = false;
    runner.rig.moved = true;
    runner.rig.view = view;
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
    const { viewport } = this.#runner.rig;
    const size = roundStep(
      (viewport.unitsPerPixel(viewport.view.target) * Math.min(viewport.size.width, viewport.size.height)) / 7,
    );
    return { at: toVec3(viewport.view.target.map((value) => roundTo(value, size / 10))), size };
  }

  project(point: ArrayLike<number> | { x: number; y: number; z: number }): [clientX: number, clientY: number] {
    const { rig, shell } = this.#runner;
    this.#runner.measure();
    const [x, y] = rig.viewport.project('x' in point ? [point.x, point.y, point.z] : Array.from(point));
    const box = shell.stage.getBoundingClientRect();
    return [box.left + (x * box.width) / rig.size.width, box.top + (y * box.height) / rig.size.height];
  }

  pick(clientX: number, clientY: number): Named<Hit> | null {
    const { figure, rig, shell } = this.#runner;
    const picked = figure?.occluders.pick(rig.viewport, pixelOf(shell.stage, rig, { clientX, clientY }));
    return picked?.solid.name === undefined ? null : { ...picked.hit, body: picked.solid.name };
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
    const { rig } = this.#runner;
    await this.ready;
    const bounds = this.live && sceneBounds(this.live, names);
    if (bounds) rig.glideTo(viewOfBounds(bounds, rig.goal, rig.size));
  }

  lookAlong(name: string): void {
    const { rig } = this.#runner;
    const query = this.live?.queries.find((each) => each.name === name);
    if (!query || query.kind === 'closest') return;
    const toMiddle = Math.min(distance(query.origin, rig.goal.target), query.range);
    rig.glideTo(
      viewAlong(query, Math.max(this.results[name].hit?.distance ?? 0, toMiddle) || rig.viewport.reach, rig.goal),
    );
  }

  resetView(): void {
    const runner = this.#runner;
    runner.rig.glideTo(runner.home);
    runner.rig.moved = false;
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

  /** Some frameworks hand an attribute's text to the property of the same name, so any of these may be a string. */
  #reflect(name: string, value: string | boolean | null): void {
    if (typeof value === 'string') this.setAttribute(name, value);
    else this.toggleAttribute(name, Boolean(value));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'hit-lab': HitLabElement;
  }
  interface HTMLElementEventMap extends HitLabEventMap {}
}
