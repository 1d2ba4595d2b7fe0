import type { Hit, Vec3 } from '../core/index.js';
import { pixelOf } from '../input/pointers.js';
import { boxCorners } from '../math/bounds.js';
import { roundStep, roundTo } from '../math/numbers.js';
import { distance, toVec3 } from '../math/vector.js';
import type { View } from '../render/display-list.js';
import { flatView, homeView, sceneBounds, viewAlong, viewOfBounds } from '../render/framing.js';
import type { LiveScene, Named, Scene } from '../scene/index.js';
import { readAttribute } from './attribute-table.js';
import { cameraOf, flatCameraOf } from './attributes.js';
import type { Figure } from './figure.js';
import type { FigureHost } from './host.js';

/** A new thing looks modest when this many of it would span the picture. */
const THINGS_ACROSS = 7;

/** Where an element's scene is seen from, and how its points lie in the window. */
export class Viewpoint {
  /** Whether the next scene chooses the view afresh. */
  isStale = true;
  private cameraError: unknown = null;

  constructor(private readonly host: FigureHost & { readonly figure: Figure | null }) {}

  /** A view that the page chose, which a new scene leaves alone. */
  choose(view: View): void {
    this.isStale = false;
    this.host.rig.moved = true;
    this.host.rig.view = view;
  }

  goHome(): void {
    const { host } = this;
    this.measure();
    this.isStale = false;
    host.rig.moved = false;
    try {
      host.rig.view = this.home();
      if (host.element.error === this.cameraError) host.clearError();
    } catch (error) {
      host.fail(error);
      this.cameraError = host.element.error;
    }
  }

  glideHome(): void {
    this.host.rig.glideTo(this.home());
    this.host.rig.moved = false;
  }

  /** After a new scene from outside: keeps the view, unless it no longer suits. */
  followScene(figure: Figure, before: Pick<LiveScene, 'scene' | 'camera'>): void {
    const { camera } = figure.live;
    const isOutdated = camera ? camera !== before.camera : this.lostSight(figure, before.scene);
    if (this.isStale || isOutdated) this.goHome();
  }

  /** A view that was fitted before a mesh arrived did not know of it. */
  followMesh(): void {
    const { figure, rig } = this.host;
    if (figure && !figure.live.camera && !figure.lab && !rig.moved) this.goHome();
  }

  /** True if the picture's size has changed. */
  measure(): boolean {
    const { rig, shell, figure } = this.host;
    const { clientWidth: width, clientHeight: height } = shell.stage;
    if (width === 0 || height === 0 || (width === rig.size.width && height === rig.size.height)) return false;
    rig.size = { width, height };
    figure?.redraw();
    return true;
  }

  frame(names?: readonly string[]): void {
    const { rig, figure } = this.host;
    const bounds = figure && sceneBounds(figure.live, names);
    if (bounds) rig.glideTo(viewOfBounds(bounds, rig.goal, rig.size));
  }

  lookAlong(name: string): void {
    const { rig, element } = this.host;
    const query = element.live?.queries.find((each) => each.name === name);
    if (!query || !('direction' in query)) return;
    const toMiddle = Math.min(distance(query.origin, rig.goal.target), query.range);
    const toHit = element.results[name].hit?.distance ?? 0;
    rig.glideTo(viewAlong(query, Math.max(toHit, toMiddle) || rig.viewport.reach, rig.goal));
  }

  focusPoint(): { at: Vec3; size: number } {
    const { viewport } = this.host.rig;
    const { target } = viewport.view;
    const span = viewport.unitsPerPixel(target) * Math.min(viewport.size.width, viewport.size.height);
    const size = roundStep(span / THINGS_ACROSS);
    return { at: toVec3(target.map((value) => roundTo(value, size / 10))), size };
  }

  project(point: readonly number[]): [clientX: number, clientY: number] {
    const { rig, shell } = this.host;
    this.measure();
    const [x, y] = rig.viewport.project(point);
    const box = shell.stage.getBoundingClientRect();
    return [box.left + (x * box.width) / rig.size.width, box.top + (y * box.height) / rig.size.height];
  }

  pick(clientX: number, clientY: number): Named<Hit> | null {
    const { figure, rig, shell } = this.host;
    const picked = figure?.occluders.pick(rig.viewport, pixelOf(shell.stage, rig, { clientX, clientY }));
    return picked?.solid.name === undefined ? null : { ...picked.hit, body: picked.solid.name };
  }

  /** Where the figure is first seen from. */
  private home(): View {
    const { figure, element, rig } = this.host;
    const usualFlat = figure?.lab?.lab.flat;
    const flat = (figure && usualFlat?.fit?.(figure.live.scene, figure.live)) ?? usualFlat;
    const written = readAttribute(element, 'camera');
    if (flat) return (written && flatCameraOf(written)) || flatView(flat.center, flat.height);
    return (written && cameraOf(written)) || (figure ? homeView(figure.live, rig.size) : rig.view);
  }

  /** Without a camera line: whether the scene is a wholly new one, or has left a view that was fitted to it. */
  private lostSight(figure: Figure, before: Scene): boolean {
    const { rig, element } = this.host;
    // The view must not move under the reader's hand.
    if (figure.lab || figure.edits.inGesture || figure.live.scene === before) return false;
    const isWhollyNew = !figure.live.scene.items.some(({ name }) => before.get(name));
    if (isWhollyNew) return !element.editing || !rig.moved;
    const bounds = !rig.moved && !element.editing && sceneBounds(figure.live);
    return Boolean(bounds && boxCorners(bounds).some((corner) => !rig.viewport.clipSegment(corner, corner)));
  }
}
