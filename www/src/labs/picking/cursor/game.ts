import {
  type BodyId,
  CycleSelector,
  NearestSelector,
  type Picking,
  type PickOptions,
  RectangleSelector,
  type Selector,
  steerCursor,
} from '../../../core/index.js';
import { orbit } from '../../../input/camera-moves.js';
import type { GameInput } from '../../../input/game-input-types.js';
import type { LabController, LabFrame, LabPointer, Readout } from '../../../lab-kit/lab.js';
import { bodyOf, castShadows, nameOf, putBack, tally, thingsIn } from '../../../lab-kit/room/bodies.js';
import { Hud } from '../../../lab-kit/room/hud.js';
import { FIXED, THINGS } from '../../../lab-kit/room/layers.js';
import { distance } from '../../../math/vector.js';
import { drawSlidingBox } from '../../../render/picture/scene-picture.js';
import { cornersAround } from '../../../render/shapes.js';
import type { Sketch } from '../../../render/sketch.js';
import { DEFAULT_FOV_Y, type Pixel, Viewport } from '../../../render/viewport.js';
import type { SceneBody } from '../../../scene/index.js';
import { Hand, type Place } from './hand.js';
import { drawLevels, levelRows } from './levels.js';
import { offerImport } from './model-import.js';

export const BUTTONS = {
  grab: { keys: ['Space', 'Enter'], gamepad: [0, 7] },
  cancel: { gamepad: [1] },
};

const HELP = {
  keyboard: 'Click or drag to carry · or the arrows and Space · I J K L orbit · Esc puts back',
  gamepad: 'Left stick moves the cursor · A picks up and drops · right stick orbits · B puts back',
  touch: 'Drag a thing, or tap it and then where it goes',
};

/** A press that strays less than this is a click. */
const CLICK_PIXELS = 6;
const ORBIT_PIXELS_PER_RADIAN = 90;
/** Slow enough to aim with the arrow keys. */
const CURSOR_SPEED = 1.1;

export class CursorGame implements LabController {
  private readonly hud: Hud;
  private readonly hand: Hand;
  private readonly controls;
  private readonly selectors = {
    nearest: new NearestSelector(),
    cycle: new CycleSelector(),
    rectangle: new RectangleSelector(),
  } satisfies Record<string, Selector>;

  /** It starts in the hole of the ring. */
  private cursor: Place;
  /** Where the button last went down, and whether it still is. */
  private pressedAt: Place = [0, 0];
  private gesture: 'none' | 'carry' | 'rectangle' = 'none';
  private selected: BodyId[] = [];
  private picking: Picking | null = null;

  constructor(
    private readonly frame: LabFrame,
    private readonly input: GameInput<keyof typeof BUTTONS>,
  ) {
    frame.defaults.dragging = false;
    this.hud = new Hud(frame, HELP);
    this.hand = new Hand(frame);
    this.controls = this.addControls();
    const [x, y] = frame.camera.project(frame.live.body('ring')?.position ?? frame.view.target);
    this.cursor = [x, y];
    this.sceneChanged();
  }

  update(seconds: number): void {
    const { frame, input } = this;
    if (input.look.some(Boolean)) {
      const turn: Pixel = [-input.look[0] * ORBIT_PIXELS_PER_RADIAN, input.look[1] * ORBIT_PIXELS_PER_RADIAN];
      frame.view = orbit(frame.view, new Viewport(frame.view, frame.size), turn);
    }
    // The input layer has taken the stick's dead zone out already.
    this.moveTo(steerCursor(frame.camera, this.cursor, input.move, seconds, { speed: CURSOR_SPEED, deadZone: 0 }));
    if (input.pressed('grab')) this.press('stick');
    if (input.released('grab')) this.release('stick');
    if (input.pressed('cancel')) this.cancel();
    this.hand.letFall(seconds);
  }

  pointer({ type, ndc, event }: LabPointer): boolean {
    if (type === 'cancel') this.cancel();
    if (type === 'leave' || type === 'cancel') return false;
    this.moveTo(ndc);
    if (type === 'up') this.release('pointer');
    return type === 'down' && event.button === 0 && this.press('pointer');
  }

  key({ key }: KeyboardEvent): boolean {
    const isBusy = this.hand.bodies.length + this.selected.length > 0 || this.gesture !== 'none';
    if (key === 'Escape') this.cancel();
    return key === 'Escape' && isBusy;
  }

  draw(sketch: Sketch): void {
    const { frame, hud } = this;
    const carried = this.hand.bodies;
    const picking = this.pick();
    this.picking = picking;
    if (carried.length === 0 && this.gesture === 'none') drawLevels(frame, sketch, picking);
    if (this.gesture === 'rectangle') this.drawRectangle(sketch);
    for (const body of this.selected.flatMap((id) => bodyOf(frame, id) ?? [])) {
      sketch.boxEdges(cornersAround(body.shape, body), { color: 'selection', width: 1.25 });
    }
    if (carried.length > 0 && this.controls.collide.value) drawSlidingBox(sketch, bodyOf(frame, carried[0]));

    const note = 'carried at its depth';
    const carriedRows = carried.map((id) => ({ name: nameOf(frame, id) ?? '', note, role: 'selection' as const }));
    const rows = carried.length > 0 ? carriedRows : levelRows(frame, picking);
    hud.show(rows, picking.body !== null, this.input.device, this.pixelOf(this.cursor));
    frame.cursor = carried.length > 0 ? 'grabbing' : picking.body ? 'grab' : null;
    this.controls.view.value = frame.view.orthographic ? 'orthographic' : 'perspective';
  }

  readouts(): Readout[] {
    const { frame, picking } = this;
    const mugs = thingsIn(frame).filter(({ name }) => name.endsWith(' mug'));
    return [
      { id: 'placed', label: 'On mats', value: tally(mugs, (mug) => this.isOnItsMat(mug)) },
      { id: 'reached', label: 'Reached', value: picking?.reached, color: 'bounds' },
      { id: 'spheres', label: 'Sphere tests', value: String(picking?.tests.spheres ?? 0) },
      { id: 'triangles', label: 'Triangle tests', value: String(picking?.tests.triangles ?? 0) },
    ];
  }

  values() {
    const names = (ids: readonly BodyId[]) => ids.flatMap((id) => nameOf(this.frame, id) ?? []).join(', ') || null;
    return {
      boxes: String(this.picking?.tests.boxes ?? 0),
      picked: nameOf(this.frame, this.picking?.body),
      selected: names(this.selected),
      carried: names(this.hand.bodies),
    };
  }

  sceneChanged(): void {
    castShadows(this.frame, thingsIn(this.frame));
  }

  dispose(): void {
    this.hand.dispose();
  }

  private addControls() {
    const { controls } = this.frame;
    const levels = { sphere: 'Spheres', triangles: 'Triangles' };
    const selectors = { nearest: 'Nearest', cycle: 'Cycle', rectangle: 'Rectangle' };
    const views = { perspective: 'Perspective', orthographic: 'Orthographic' };
    const onChange = (view: string) => this.setOrthographic(view === 'orthographic');
    const added = {
      level: controls.choice({ id: 'level', label: 'Pick by', value: 'triangles', options: levels }),
      selector: controls.choice({ id: 'selector', label: 'Select', value: 'nearest', options: selectors }),
      view: controls.choice({ id: 'view', label: 'View', value: 'perspective', options: views, onChange }),
      collide: controls.toggle({ id: 'collide', label: 'Collide', value: true }),
    };
    if (added.view.value === 'orthographic') this.setOrthographic(true);
    offerImport(this.frame);
    controls.button({ id: 'restart', label: 'Start again', onPress: () => this.restart() });
    return added;
  }

  private get options(): PickOptions {
    return { level: this.controls.level.value, selectable: THINGS, blockers: FIXED };
  }

  private pick(): Picking {
    return this.frame.live.world.pick(this.frame.camera.ray(this.cursor), this.options);
  }

  private select(from: Place): BodyId[] {
    const { live, camera } = this.frame;
    return this.selectors[this.controls.selector.value].select(
      live.world,
      camera,
      { from, to: this.cursor },
      this.options,
    );
  }

  private moveTo(cursor: Place): void {
    this.cursor = cursor;
    this.hand.follow(cursor, this.controls.collide.value);
    if (this.gesture === 'rectangle') this.selected = this.hasStrayed() ? this.select(this.pressedAt) : [];
  }

  /** False if there is nothing to do here, which leaves the press to the camera. */
  private press(by: 'pointer' | 'stick'): boolean {
    const selector = this.controls.selector.value;
    const { body, bodies } = this.pick();
    const goesDeeper = selector === 'cycle' && bodies.length > 1 && !this.hasStrayed();
    if (this.hand.bodies.length > 0 && !goesDeeper) {
      this.drop(by);
      return true;
    }

    this.pressedAt = this.cursor;
    if (body === null) {
      this.selected = [];
      this.gesture = selector === 'rectangle' ? 'rectangle' : 'none';
      return selector === 'rectangle';
    }
    // A press on one of a rectangle's bodies takes them all.
    if (selector !== 'rectangle' || !this.selected.includes(body)) this.selected = this.select(this.cursor);
    this.selected = this.selected.filter((id) => this.frame.live.world.has(id));
    this.hand.take(this.selected, this.cursor);
    this.gesture = 'carry';
    this.frame.announce(`Carrying ${this.values().carried}`);
    return true;
  }

  /** After a drag this drops what is carried. After a click, the next click does. */
  private release(by: 'pointer' | 'stick'): void {
    if (this.gesture === 'carry' && this.hasStrayed()) this.drop(by);
    this.gesture = 'none';
  }

  private drop(by: 'pointer' | 'stick'): void {
    const center = this.hand.drop();
    // A page cannot move the mouse, but a stick's cursor is its own.
    if (by === 'stick' && center) this.cursor = center;
    this.selected = [];
    this.frame.announce('Dropped');
    // While the game is paused, things land at once.
    for (let step = 0; step < 40 && !this.frame.playing; step++) this.hand.letFall(0.05);
  }

  private cancel(): void {
    this.hand.cancel();
    this.selected = [];
    this.gesture = 'none';
  }

  private restart(): void {
    this.cancel();
    putBack(this.frame);
  }

  private setOrthographic(on: boolean): void {
    const { view } = this.frame;
    const height = 2 * distance(view.position, view.target) * Math.tan((view.fovY ?? DEFAULT_FOV_Y) / 2);
    this.frame.view = { ...view, orthographic: on ? { height } : null };
  }

  private pixelOf([x, y]: Place): Pixel {
    const { width, height } = this.frame.size;
    return [((1 + x) * width) / 2, ((1 - y) * height) / 2];
  }

  private hasStrayed(): boolean {
    return distance(this.pixelOf(this.cursor), this.pixelOf(this.pressedAt)) > CLICK_PIXELS;
  }

  private drawRectangle(sketch: Sketch): void {
    const [left, top] = this.pixelOf(this.pressedAt);
    const [right, bottom] = this.pixelOf(this.cursor);
    const corner = (x: number, y: number) => sketch.viewport.unproject([x, y], sketch.viewport.reach);
    const ring = [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)];
    sketch.polygon([ring], { color: 'selection', fill: 0.12, dashed: true, hidden: 'show' });
  }

  private isOnItsMat({ name, id, position }: SceneBody): boolean {
    const mat = this.frame.live.body(name.replace(/mug$/, 'mat'));
    if (!mat || this.hand.bodies.includes(id)) return false;
    const [across, up, deep] = position.map((value, axis) => value - mat.position[axis]);
    return Math.abs(across) < 0.5 && up > 0 && up < 0.4 && Math.abs(deep) < 1;
  }
}
