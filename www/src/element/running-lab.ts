import type { Drag } from '../input/drag.js';
import type { Handle } from '../input/handle.js';
import type { DisplayList } from '../render/display-list.js';
import type { Sketch } from '../render/sketch.js';
import type { Pixel } from '../render/viewport.js';
import type { Defaults, Lab, LabEntry, LiveValue, Readout } from './lab-contract.js';
import type { Tool } from './overlay.js';

/** What a figure asks of the lab that runs in it. The lab kit's `LabHost` is one, and a basic figure never loads it. */
export interface RunningLab {
  readonly lab: Lab & LabEntry;
  readonly defaults: Defaults;
  readonly cursor: string | null;
  /** As of the last frame. */
  readonly readouts: readonly Readout[];
  /** The step that is showing, from 0, unless it is the one that the lab would choose by itself. */
  readonly step: number | undefined;
  /** `text` is the `settings` attribute that would bring the controls back as they are now. */
  readonly settings: { readonly text: string | undefined };

  start(): Promise<void>;
  dispose(): void;
  /** One turn of the game loop. True if it wants another. */
  update(seconds: number): boolean;
  draw(sketch: Sketch): void;
  /** The rest of a frame: the inset, the values, the controls and the prose. */
  paint(context: CanvasRenderingContext2D, list: DisplayList, ratio: number): void;
  mountProse(container: HTMLElement): () => void;
  value(id: string): LiveValue;
  handles(): readonly Handle[];
  tools(): Tool[];
  followStep(): void;
  sceneChanged(): void;
  key(event: KeyboardEvent): boolean;
  hover(pixel: Pixel | null, event: PointerEvent): void;
  grab(event: PointerEvent): Drag | null;
}
