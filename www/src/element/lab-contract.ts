import type { Camera, Quat, Ray, Vec3 } from '../core/index.js';
import type { GameInput, GameInputOptions } from '../input/game-input-types.js';
import type { Handle } from '../input/handle.js';
import type { Color, Palette, Size, View } from '../render/display-list.js';
import type { Overlays } from '../render/overlays.js';
import type { BodyLook } from '../render/picture/scene-picture.js';
import type { Sketch } from '../render/sketch.js';
import type { Pixel } from '../render/viewport.js';
import type { LiveScene, Scene } from '../scene/types.js';

/** One row of the list of labs. docs/labs.md says how to add one. */
export interface LabEntry {
  /** Its address in the playground, and the value of `<hit-lab lab>`. */
  id: string;
  title: string;
  group: string;
  /** Kinds of line that only this lab draws. A figure that loads a scene with one, and names no lab, gets this one. */
  kinds?: readonly string[];
  load(): Promise<{ default: Lab }>;
}

/** What a 2D picture shows. */
export interface FlatView {
  center: readonly [x: number, y: number];
  height: number;
}

/** A lesson or a game. */
export interface Lab {
  /** Scene text. */
  scene: string;
  /**
   * Paragraphs. `{query:the ray}` is a term in a role's colour, and `{query@look:the ray}` also highlights `look`
   * when pointed at. `{=t}` is a live value, and `{hit=look.hit.distance}` a coloured one. `*stress*`, `**strong**`
   * and `` `code` `` are as in Markdown. A paragraph that starts with `$ ` is a formula, with a row for each line.
   * It says ≈ where a number is rounded, and leaves out the rows whose values do not exist. `[[…]]` does that for
   * words in a paragraph, and `{?name}` asks for a value to be true.
   */
  prose: readonly string[];
  /** Something to try, in the same markup. */
  tryThis: string;
  /** One line over the picture, until the reader first touches it. */
  hint?: string;
  /** A game's keys, which the playground lists at `?`. */
  keys?: readonly (readonly [keys: string, does: string])[];
  /** A 2D picture of the xy plane, which pans and zooms. */
  flat?: FlatView & {
    /** The first view of a scene, where it should not be the usual one. */
    fit?(scene: Scene, live: LiveScene): FlatView | undefined;
  };
  overlays?: Partial<Overlays>;
  /** Called once the scene is in the picture. Whatever it makes through `frame` is cleared away with the lab. */
  start?(frame: LabFrame): LabController | Promise<LabController>;
}

/** Numbers are rounded for show, and vectors put in parentheses. `null` shows as a dash, where it is not left out. */
export type LiveValue = string | number | boolean | readonly number[] | null | undefined;

/** A labelled value under the picture. */
export interface Readout {
  /** Its name in prose, and in the `readouts` attribute. */
  id: string;
  label: string;
  value: LiveValue;
  color?: Color;
}

/** The pointer over the picture. */
export interface LabPointer {
  type: 'down' | 'move' | 'up' | 'cancel' | 'leave';
  pixel: Pixel;
  ndc: [x: number, y: number];
  /** In a flat view, the x and y of its origin are the pointer's place. */
  ray: Ray;
  event: PointerEvent;
}

/** A lab's behaviour. Every member is optional. Within a frame the order is `update`, `draw`, `readouts`, `values`. */
export interface LabController {
  /** The game loop: called each frame while the figure is visible and `frame.playing`. `seconds` is at most 0.1. */
  update?(seconds: number): void;
  /** Adds to the picture, after the scene's own marks. Called only when something changed; see `frame.redraw`. */
  draw?(sketch: Sketch): void;
  /** A second view in a corner, of the same solids and of what its own `draw` adds. */
  inset?(): Inset | null;
  /** Points to drag, besides the scene's own. */
  handles?(): readonly Handle[];
  readouts?(): readonly Readout[];
  /** For `{=name}` in the prose, besides the readouts and paths into `results`. */
  values?(): Readonly<Record<string, LiveValue>>;
  /** Sees the pointer before bodies and the camera do, but after handles. Return true from `'down'` to keep it. */
  pointer?(pointer: LabPointer): boolean | undefined;
  /** Sees keys while the picture has the focus. Return true for those that you used. */
  key?(event: KeyboardEvent): boolean | undefined;
  /** The scene's text changed, by a drag, by the editor or by `frame.edit`. */
  sceneChanged?(): void;
  dispose?(): void;
}

export interface Inset {
  label: string;
  view: View;
  draw?(sketch: Sketch): void;
}

/** What the figure does by itself, and a lab can take over. All start true, but for `dragging` and `queries` in 2D. */
export interface Defaults {
  /** Orbit, pan and zoom. */
  camera: boolean;
  /** Dragging bodies, and the scene's own handles. */
  dragging: boolean;
  /** Drawing the scene's queries, and colouring what they hit. */
  queries: boolean;
  /** Drawing the scene's marks. */
  marks?: boolean;
}

/** Changing any member shows at the next frame. The reader's change also redraws. */
export interface Control<Value> {
  value: Value;
  label: string;
  hidden: boolean;
  disabled: boolean;
}

export interface ControlOptions<Value> {
  /** Its name in the `controls` and `settings` attributes, and in prose. */
  id: string;
  label: string;
  /** The figure's `settings` attribute wins over this, without a call of `onChange`. */
  value: Value;
  /** False keeps it out of `settings` and links: for a value that follows from the scene, or lasts only a moment. */
  shared?: boolean;
  /** The reader changed it. */
  onChange?(value: Value): void;
}

export interface SliderOptions extends ControlOptions<number> {
  min: number;
  max: number;
  /** Default: a hundredth of the range. */
  step?: number;
  color?: Color;
  format?(value: number): string;
}

export interface ChoiceOptions<Value extends string> extends ControlOptions<NoInfer<Value>> {
  /** The label of each value. */
  options: Readonly<Record<Value, string>>;
}

export interface StepsOptions extends Omit<ControlOptions<number>, 'value' | 'shared'> {
  count: number;
  /** From 0. The figure's `step` attribute, which counts from 1, wins over this. */
  value?: number;
  /** Says what happens at a step. */
  describe?(step: number): string;
}

/** Each call adds a control under the picture. */
export interface Controls {
  slider(options: SliderOptions): Control<number> & { min: number; max: number };
  toggle(options: ControlOptions<boolean>): Control<boolean>;
  choice<Value extends string>(options: ChoiceOptions<Value>): Control<Value>;
  button(options: { id: string; label: string; onPress(): void }): Omit<Control<never>, 'value'>;
  /** A slider over an algorithm's steps, with buttons for back and next. */
  steps(options: StepsOptions): Control<number> & { count: number };
}

/** What the figure gives a lab. */
export interface LabFrame {
  /** The scene, its `world`, `bodies`, `queries` and `results`, and `body(name).id` and `nameOf(id)`. */
  readonly live: LiveScene;
  /** Changes the scene's text, as one undo step: `frame.edit(frame.live.scene.set('ball', { radius: 2 }))`. */
  edit(scene: Scene | string): void;
  /**
   * Shows another scene in place of this one, such as a level or a case. The playground keeps the reader's edits to
   * the one before. A `slot` says that the new one is the reader's own, so that it ends a visit to a link's scene.
   */
  load(text: string, slot?: string): void;
  /**
   * Asks the page to show a scene in another lab, or with `null` as a new scene of the reader's own. The playground
   * does. On a page that does not, this is false.
   */
  open(text: string, lab: string | null): boolean;
  /** Changes a body's look without touching the text. Looks add up; `null` takes them all away. */
  look(name: string, look: BodyLook | null): void;
  /** Moves a body, in the world and the picture, without touching the text. `null` puts it back. */
  move(name: string, pose: { position?: Readonly<Vec3>; rotation?: Readonly<Quat> } | null): void;
  /** The name of the body that shows at a pixel. */
  bodyAt(pixel: Pixel): string | null;
  /** The selected thing, in the playground. */
  readonly selection: string | null;
  /** The names of the things that the page has highlighted. */
  readonly highlight: readonly string[];
  readonly overlays: Overlays;

  readonly defaults: Defaults;
  /** Set it each frame for a first-person or following camera, with the target a few metres ahead. */
  view: View;
  /** The core's camera for `view` and `size`. */
  readonly camera: Camera;
  readonly size: Size;
  readonly palette: Palette;

  readonly controls: Controls;
  /** A layer over the picture, for crosshairs, popups and scores. Its children with the class `chip` are styled. */
  readonly hud: HTMLElement;
  /** A block under the controls, for an editor, a listing or a chart. */
  readonly panel: HTMLElement;
  /** CSS for what the lab puts in `hud` and `panel`. The roles are `var(--query)`, `var(--ink)` and so on. */
  addStyle(css: string): void;
  /** The CSS cursor over the picture, or `null` for the usual ones. */
  cursor: string | null;
  /** Gives the picture the focus, so that a game hears the keys. */
  focus(): void;
  /** Says something to a screen reader. */
  announce(text: string): void;
  /** Shows an error in the figure and fires `hitlab-error`, as also happens when a controller throws. */
  fail(error: unknown): void;

  /** Whether `update` is called. A lab with `update` gets a pause button, and starts paused under reduced motion. */
  playing: boolean;
  /** Set false while there is nothing to animate, and the loop rests, with no pause button, until it is set true. */
  animating: boolean;
  /** Loads the game input layer. */
  input<Name extends string = never>(options?: GameInputOptions<Name>): Promise<GameInput<Name>>;
  /** Asks for a frame, after a change that the figure cannot know of. */
  redraw(): void;
  /** Aborted when the lab is left: pass it to `addEventListener`. */
  readonly signal: AbortSignal;
}
