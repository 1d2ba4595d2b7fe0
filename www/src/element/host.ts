import type { CameraRig } from '../input/camera-rig.js';
import type { Drag } from '../input/drag.js';
import type { Handle } from '../input/handle.js';
import type { Point } from '../math/vector.js';
import { messageOf } from '../platform/message.js';
import type { Occluders } from '../render/picture/occluders.js';
import type { Pixel } from '../render/viewport.js';
import type { LiveScene, Scene, SceneBody } from '../scene/index.js';
import type { ErrorDetail, HitLabApi, HitLabEventMap, Overlays } from './api.js';
import { readAttribute } from './attribute-table.js';
import type { Defaults } from './lab-contract.js';
import type { Overlay } from './overlay.js';
import type { RunningLab } from './running-lab.js';
import type { Shell } from './shell.js';

/** What a running figure needs of its element. These outlive it: an element can leave the page and come back. */
export interface FigureHost {
  readonly element: HTMLElement & HitLabApi;
  readonly shell: Shell;
  readonly rig: CameraRig;
  /** The overlays that were set by the property, which win over the attribute and a lab's. */
  readonly chosenOverlays: Partial<Overlays>;
  /** What a mesh's `src` is relative to. */
  readonly baseUrl: string;
  emit<Type extends keyof HitLabEventMap>(type: Type, detail: HitLabEventMap[Type]['detail']): void;
  /** Shows an error and fires `hitlab-error`. With the scene's text, the faulty line is quoted. */
  fail(error: unknown, text?: string): void;
  clearError(): void;
  /** A frame was drawn; `whole` if nothing that belongs in it is still loading. */
  drawn(whole: boolean): void;
}

/** What a figure has while its scene is authored. */
export interface AuthoredParts {
  /** The stage that is showing, from 0, unless it is the first. */
  readonly step: number | undefined;
  followStep(): void;
  sceneChanged(): void;
  /** Moves the clocks on. True while any is playing. */
  advance(seconds: number): boolean;
  handles(): Handle[];
  markAt(pixel: Pixel, reach: number): { name: string; grab?(): Drag } | null;
  showControls(): void;
  dispose(): void;
}

/** What the parts of a running figure share. `Figure` documents the members. */
export interface FigureParts {
  readonly host: FigureHost;
  readonly live: LiveScene;
  readonly occluders: Occluders;
  readonly overlay: Overlay;
  readonly lab: RunningLab | null;
  readonly authored: AuthoredParts | null;
  readonly defaults: Readonly<Defaults>;
  show(scene: Scene): void;
  pick(pixel: Pixel): { thing: SceneBody; point: Point } | null;
  redraw(): void;
  fail(error: unknown): void;
}

/** Whether the figure takes every wheel turn and touch, and leaves none for scrolling the page. */
export function ownsGestures(element: Element): boolean {
  return readAttribute(element, 'editing') || readAttribute(element, 'fill');
}

export function describeError(error: unknown): ErrorDetail {
  const message = messageOf(error);
  const isSceneError = error instanceof Error && error.name === 'SceneError';
  const { line, column } = (isSceneError ? error : {}) as Partial<ErrorDetail>;
  return { message, line, column, error };
}
