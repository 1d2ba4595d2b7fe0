import { CameraDrag } from '../input/camera-drag.js';
import type { CameraRig } from '../input/camera-rig.js';
import { type Drag, followPointer, nearLine } from '../input/drag.js';
import type { Gizmo } from '../input/gizmo.js';
import type { Handle } from '../input/handle.js';
import { drawHandles } from '../input/handle-marks.js';
import { moveCameraByKey, nudged } from '../input/keys.js';
import { Pointers, type PointerTarget } from '../input/pointers.js';
import { anchorOf, findThing, isBody, isMovable, SceneEditor, type Thing } from '../input/scene-editor.js';
import { sceneHandles } from '../input/scene-handles.js';
import type { Point } from '../math/vector.js';
import { add, addScaled, distance, subtract, toVec3 } from '../math/vector.js';
import { drawnLength } from '../render/picture/query-marks.js';
import type { Sketch } from '../render/sketch.js';
import type { Pixel } from '../render/viewport.js';
import type { Scene } from '../scene/index.js';
import { isCast } from '../scene/index.js';
import { isEndless } from '../shapes/index.js';
import { readAttribute } from './attribute-table.js';
import { allows } from './dom.js';
import type { Edits } from './edits.js';
import { type FigureParts, ownsGestures } from './host.js';

/** How near the pointer must be, in the page's pixels. */
const REACH = { mouse: { handle: 12, line: 6 }, touch: { handle: 22, line: 14 } };

/** Something under the pointer. */
interface Target {
  /** The handle or the part of the gizmo. */
  id?: string;
  /** The thing that a press selects. */
  name?: string;
  /** The member of a group that was pressed. A click selects it if the group or another member was selected. */
  member?: string;
  /** Absent when it cannot be moved. */
  grab?(): Drag;
}

let gizmoModule: typeof import('../input/gizmo.js') | undefined;

/** Decides what the pointer and the keys act on: a handle, the gizmo, the lab, a body, a ray, or the camera. */
export class Interaction implements PointerTarget {
  /** As of the last frame. */
  handles: Handle[] = [];
  /** The thing that was last dragged, whose overlaps are shown. */
  mover: string | null = null;

  readonly editor: SceneEditor;
  private readonly pointers: Pointers;
  private active: string | null = null;
  private focused: string | null = null;
  /** The focus is being placed by a press, and so needs no ring. */
  private pressing = false;
  /** The thing that the last press took hold of, where that is known. */
  private held: string | undefined;
  private cursor = '';
  private gizmoAmount: string | null = null;

  constructor(
    private readonly figure: FigureParts,
    private readonly edits: Edits,
    signal: AbortSignal,
  ) {
    const { stage } = figure.host.shell;
    this.editor = new SceneEditor(edits);
    this.pointers = new Pointers(stage, this, signal);
    stage.addEventListener('keydown', (event) => this.key(event), { signal });
    stage.addEventListener('focusin', (event) => this.focus(event.target), { signal });
    stage.addEventListener('focusout', () => this.focus(null), { signal });
  }

  get rig(): CameraRig {
    return this.figure.host.rig;
  }

  get cameraIsFree(): boolean {
    return this.figure.defaults.camera;
  }

  get ownsGestures(): boolean {
    return ownsGestures(this.element);
  }

  private get element() {
    return this.figure.host.element;
  }

  /** Lets go of whatever is held, and puts it back. */
  cancel(): boolean {
    return this.pointers.cancel();
  }

  /** A drag goes on in a scene that the page sets, unless that scene lacks what is held. */
  letGoUnlessIn(scene: Scene): void {
    const current = this.figure.live.scene;
    if (!this.edits.inGesture || scene === current) return;
    // What a lab holds is not known, so it may need any line.
    const needed = this.held === undefined ? current.items.map(({ name }) => name) : [this.held];
    if (needed.some((name) => scene.get(name)?.kind !== current.get(name)?.kind)) this.cancel();
  }

  draw(sketch: Sketch): void {
    this.handles = this.currentHandles();
    this.gizmo()?.draw(sketch, this.active, this.gizmoAmount);
    drawHandles(sketch, this.handles, this.active ?? this.focused, this.figure.occluders);
    this.showCursor(this.cursor);
  }

  hover(pixel: Pixel | null, event: PointerEvent): void {
    const target = pixel && this.find(pixel, event);
    this.showCursor(target?.grab ? 'grab' : target?.name && this.element.editing ? 'pointer' : '');
    this.activate(target?.id ?? null);
    this.figure.lab?.hover(pixel, event);
  }

  grab(pixel: Pixel, event: PointerEvent): Drag | null {
    const { figure } = this;
    const { shell } = figure.host;
    this.rig.stop();
    shell.hint.hidden = true;
    shell.stage.classList.remove('keyed');
    const target = event.button === 0 ? this.find(pixel, event) : null;
    const button = target?.id && figure.overlay.handles.get(target.id);
    this.pressing = true;
    (button || shell.stage).focus({ preventScroll: true });
    this.pressing = false;

    this.held = undefined;
    const labDrag = target?.id ? null : figure.lab?.grab(event);
    if (labDrag) return labDrag;
    const drag = event.shiftKey && !target?.id ? null : target?.grab?.();
    // Once the reader is inside a group, a click goes straight to another member.
    const { selection } = this.element;
    const openGroup = figure.live.body(selection ?? '')?.group?.name ?? selection;
    const clicked = (target?.name === openGroup && target.member) || target?.name;
    if (target && drag) {
      if (target.name) this.select(target.name);
      return this.editing(drag, target, target.member && clicked);
    }
    return this.cameraIsFree ? new CameraDrag(this.rig, pixel, event, () => this.select(clicked ?? null)) : null;
  }

  /** Wraps a drag so that it is one change of the scene, which Escape takes back. A click selects `clicked`. */
  private editing(drag: Drag, { id, name }: Target, clicked?: string): Drag {
    const { edits } = this;
    const finish = () => {
      this.gizmoAmount = null;
      edits.snapSwapped = false;
      this.activate(null);
      this.showCursor('');
      this.figure.redraw();
    };
    edits.begin();
    this.held = name;
    this.mover = name ?? this.mover;
    this.activate(id ?? null);
    this.showCursor('grabbing');
    return {
      move: (pixel, event) => {
        edits.snapSwapped = event.ctrlKey || event.metaKey;
        drag.move(pixel, event);
        this.figure.redraw();
      },
      end: (moved) => {
        finish();
        edits.end();
        if (clicked && !moved) this.select(clicked);
      },
      cancel: () => {
        finish();
        drag.cancel?.();
        edits.cancel();
      },
    };
  }

  private currentHandles(): Handle[] {
    const { figure, element } = this;
    const own = figure.defaults.dragging ? sceneHandles(this.editor, element.selection) : [];
    const allowed = readAttribute(element, 'handles');
    return [...(figure.lab?.handles() ?? []), ...own, ...(figure.authored?.handles() ?? [])].filter(({ id }) =>
      allows(allowed, id),
    );
  }

  private canMove(thing: Thing): boolean {
    return (
      this.figure.defaults.dragging &&
      isMovable(thing) &&
      allows(readAttribute(this.element, 'handles'), `${thing.name}.at`)
    );
  }

  private gizmo(): Gizmo | null {
    const { element, figure } = this;
    if (element.editing && !gizmoModule) {
      import('../input/gizmo.js').then((module) => {
        gizmoModule = module;
        figure.redraw();
      }, figure.fail);
    }
    const thing = element.editing && findThing(figure.live, element.selection);
    if (!gizmoModule || !thing || !this.canMove(thing)) return null;
    return new gizmoModule.Gizmo(this.editor, thing, element.gizmoMode, (amount) => {
      this.gizmoAmount = amount;
    });
  }

  private find(pixel: Pixel, event: PointerEvent): Target | null {
    const { viewport } = this.rig;
    const reach = REACH[event.pointerType === 'touch' ? 'touch' : 'mouse'];
    const shrink = viewport.size.width / this.figure.host.shell.stage.getBoundingClientRect().width;
    let nearest: Handle | undefined;
    let least = reach.handle * shrink;
    for (const handle of event.type === 'pointerdown' ? this.currentHandles() : this.handles) {
      const pixels =
        handle.quiet || !viewport.sees(handle.at) ? Infinity : distance(viewport.project(handle.at), pixel);
      if (!(pixels < least)) continue;
      nearest = handle;
      least = pixels;
    }
    if (nearest) return this.handleTarget(nearest, pixel);
    const part = this.gizmo()?.pick(pixel, (reach.line + 2) * shrink);
    return part ? { ...part, name: this.element.selection ?? undefined } : this.findThing(pixel, reach.line * shrink);
  }

  private handleTarget(handle: Handle, pixel: Pixel): Target {
    const grab = (): Drag => {
      const follow = followPointer(this.rig.viewport, handle.at, pixel, handle);
      return { move: (now) => handle.move(follow(now)), cancel: () => handle.move(toVec3(handle.at)) };
    };
    return { id: handle.id, name: handle.owner, grab };
  }

  /** A body, or in the playground a ray that passes in front of it. */
  private findThing(pixel: Pixel, reach: number): Target | null {
    const { figure, element } = this;
    const { viewport } = this.rig;
    const mark = element.editing && figure.authored?.markAt(pixel, reach);
    if (mark) return mark;
    const picked = figure.pick(pixel);
    let found: { thing: Thing; point: Point } | undefined = picked ?? undefined;
    for (const query of element.editing ? figure.live.queries : []) {
      if (!isCast(query) || figure.live.shown(query, 'hidden')) continue;
      const { pixels, point } = nearLine(viewport, pixel, [
        query.origin,
        addScaled(query.origin, query.direction, drawnLength(query, viewport)),
      ]);
      if (pixels <= reach && (!found || viewport.depth(point) < viewport.depth(found.point)))
        found = { thing: query, point };
    }
    if (!found) return null;
    const { point } = found;
    // A body moves with its group, unless it has been singled out.
    const group = isBody(found.thing) && found.thing.name !== element.selection && found.thing.group;
    const thing = (group && figure.live.group(group.name)) || found.thing;
    const names = { name: thing.name, member: group ? found.thing.name : undefined };
    // A floor fills the picture, and would leave nowhere to orbit from. Its gizmo moves it.
    if (!this.canMove(thing) || (isBody(found.thing) && isEndless(found.thing.shape))) return names;
    const grab = (): Drag => {
      const follow = followPointer(viewport, point, pixel, this.editor.restraints?.constraintOf(thing.item));
      return { move: (now) => this.editor.moveThing(thing, add(anchorOf(thing), subtract(follow(now), point))) };
    };
    return { ...names, grab };
  }

  private select(name: string | null): void {
    if (!this.element.editing || this.element.selection === name) return;
    this.element.selection = name;
    this.figure.host.emit('hitlab-select', { name });
  }

  private activate(id: string | null): void {
    if (id !== this.active) this.figure.redraw();
    this.active = id;
  }

  private showCursor(cursor: string): void {
    this.cursor = cursor;
    this.figure.host.shell.stage.style.cursor = this.figure.lab?.cursor ?? cursor;
  }

  private focus(target: EventTarget | null): void {
    const id = !this.pressing && target instanceof HTMLElement ? (target.dataset.handle ?? null) : null;
    if (target && !this.pressing) this.figure.host.shell.stage.classList.add('keyed');
    const owner = this.handles.find((handle) => handle.id === id)?.owner;
    if (owner) this.select(owner);
    if (id !== this.focused) this.figure.redraw();
    this.focused = id;
  }

  private key(event: KeyboardEvent): void {
    if (!this.useKey(event)) return;
    this.figure.host.shell.hint.hidden = true;
    event.preventDefault();
    // Some hosts turn the page on an arrow, whether or not its default was prevented.
    event.stopPropagation();
  }

  private useKey(event: KeyboardEvent): boolean {
    const { figure, element } = this;
    if (event.key === 'Escape' && this.cancel()) return true;
    const target = event.target as HTMLElement;
    if (target !== figure.host.shell.stage && !target.dataset.handle) return false;
    if (figure.lab?.key(event)) return true;

    const id = target.dataset.handle ?? (element.editing && `${element.selection}.at`);
    const handle = this.currentHandles().find((each) => each.id === id);
    const to = handle && nudged(event, handle, this.rig.viewport, this.editor.stepAt(handle.at));
    if (to) {
      if (this.edits.inGesture) return true;
      this.mover = handle.owner ?? this.mover;
      this.edits.begin();
      handle.move(to);
      this.edits.end();
      figure.redraw();
      return true;
    }
    if (this.cameraIsFree && event.key === 'Home') element.resetView();
    else return this.cameraIsFree && moveCameraByKey(event, this.rig);
    return true;
  }
}
