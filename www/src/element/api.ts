import type { Hit, Mesh, Vec3 } from '../core/index.js';
import type { GizmoMode } from '../input/handle.js';
import type { Point } from '../math/vector.js';
import type { Color, DisplayList, Palette, Size, View } from '../render/display-list.js';
import type { Overlays } from '../render/overlays.js';
import type { Viewport } from '../render/viewport.js';
import type { SharedScene } from '../scene/shared-scene.js';
import type { LiveScene, Named, Results, Scene } from '../scene/types.js';
import type { Lab, LabEntry } from './lab-contract.js';

export type { GizmoMode, Overlays };
export type Theme = 'auto' | 'light' | 'dark';

/** The detail of `hitlab-change`, which fires when the reader or a lab changes the scene, and not when you set `text`. */
export interface ChangeDetail {
  /**
   * A drag sends many `'live'` steps and then one `'end'`, or one `'cancel'` with the scene put back.
   * Any other change is a lone `'end'`. Take one undo step for each `'end'`.
   */
  phase: 'live' | 'end' | 'cancel';
  /** The things that changed, where that is known. */
  names: readonly string[];
  /** Present when a lab has put another scene in place of the last, such as a level: the name of its slot. */
  slot?: string;
}

/** The detail of `hitlab-error`. The last good scene stays in the picture. */
export interface ErrorDetail {
  message: string;
  line?: number;
  column?: number;
  error: unknown;
}

/** Triangles for a mesh's `src`, or `undefined` to let the figure fetch it. Each `src` is asked for once. */
export type MeshProvider = (src: string) => Promise<MeshArrays | undefined> | MeshArrays | undefined;

export interface MeshArrays {
  positions: Float32Array;
  indices: Uint32Array;
  /** Their mesh, if it is built already. The figure takes it over, and disposes of it. */
  mesh?: Mesh;
  /** What was wrong with their file. The figure shows these under the picture. */
  warnings?: readonly string[];
}

/** Everything that `renderSvg` needs to draw what the figure shows now. */
export interface Snapshot {
  list: DisplayList;
  size: Size;
  palette: Palette;
}

/** How a line or an outline looks. Widths are in CSS pixels. */
export interface Stroke {
  color: Color;
  width?: number;
  dashed?: boolean;
  opacity?: number;
  /** What becomes of the part that is behind a body. Default `'faint'`. */
  hidden?: 'faint' | 'hide' | 'show';
}

/** What annotations draw with. Points are in the world, and have three numbers or two. */
export interface Drawing {
  line(points: readonly Point[], style: Stroke & { closed?: boolean }): void;
  arrow(from: Point, to: Point, style: Stroke): void;
  dot(at: Point, style: Pick<Stroke, 'color' | 'opacity' | 'hidden'> & { radius?: number }): void;
  /** Rings after the first are holes. `fill` is the opacity of the inside. */
  polygon(rings: readonly (readonly Point[])[], style: Stroke & { fill?: number }): void;
  circle(center: Point, radius: number, style: Stroke & { fill?: number }, normal?: Point): void;
  /** `key` names the label from frame to frame, so that it keeps its place. */
  label(key: string, at: Point, text: string, color?: Color): void;
  /** The length in the world that looks `count` pixels long at a point. */
  pixels(count: number, at: Point): number;
}

/** What a page adds to a figure's picture. */
export interface Annotations {
  /** Whether the figure still draws the scene's queries itself. Default true. */
  readonly queries?: boolean;
  /** Adds marks, after the scene's and a lab's. */
  draw?(drawing: Drawing): void;
  /** Paints over the finished picture, in CSS pixels. */
  paint?(context: CanvasRenderingContext2D, viewport: Viewport, palette: Palette): void;
}

/** All are composed, and bubble. */
export interface HitLabEventMap {
  'hitlab-change': CustomEvent<ChangeDetail>;
  'hitlab-error': CustomEvent<ErrorDetail>;
  /** The reader selected something, or nothing. */
  'hitlab-select': CustomEvent<{ name: string | null }>;
  /** `results` are new, whatever the cause: a drag, new `text`, a mesh that arrived, a lab's motion. */
  'hitlab-results': CustomEvent<null>;
  /** The reader stopped moving the camera. */
  'hitlab-view': CustomEvent<{ view: View }>;
  /** A lab asks for a scene to be shown in another lab, or in an editor. Call `preventDefault` if you show it. */
  'hitlab-open': CustomEvent<{ text: string; lab: string | null }>;
  /** A lab's controls or its step changed, so `share()` has other `settings` or another `step`. */
  'hitlab-settings': CustomEvent<{ settings?: string; step?: string }>;
  /** A lab offers the mesh files that the reader chose. Call `preventDefault` if you import them into the scene. */
  'hitlab-files': CustomEvent<{ files: File[] }>;
  /** `loadedLab` changed. */
  'hitlab-lab': CustomEvent<null>;
}

/** The members of `<hit-lab>`. docs/embedding.md lists its attributes. */
export interface HitLabApi {
  /** Resolves after the first picture of the current `lab`, `src` or `text`, or after its error is shown. */
  readonly ready: Promise<void>;
  /** The scene. Setting it keeps the camera where it is, unless the `camera` line changed. A drag goes on. */
  text: string;
  /** The same scene as a model. Setting it is quicker than setting `text`, and also fires no `hitlab-change`. */
  scene: Scene;
  /** The scene's world, bodies and queries; `null` until the core has loaded. */
  readonly live: LiveScene | null;
  /**
   * Loads the whole 3D core. A basic figure comes with a subset, so call this, or `init` from `hitlab`, before you use
   * `live.world` for picking, falling or the shapes and queries that the figure itself has not needed.
   */
  init(): Promise<void>;
  /** By the query's name. */
  readonly results: Results;
  /** The present value of each slider, clock and `let`, by its name. One that does not exist just now is `null`. */
  readonly values: Record<string, unknown>;
  /** What is wrong with the last scene given, or `null`. */
  readonly error: ErrorDetail | null;
  /** The lab that is running. */
  readonly loadedLab: (Lab & LabEntry) | null;
  /** The id of a lab, or `null`. Reflects the attribute. Setting `text` afterwards edits the lab's scene. */
  lab: string | null;
  /** The address of a scene file, or `null`. Reflects the attribute. */
  src: string | null;
  theme: Theme;
  /** A live value as text: a readout's id, a path into `results` such as `look.hit.distance`, or any expression. */
  value(path: string, decimals?: number): string;
  /** `[clientX, clientY]` of a point in the world. */
  project(point: ArrayLike<number>): [clientX: number, clientY: number];
  /** The body that shows at a point of the window, and where. */
  pick(clientX: number, clientY: number): Named<Hit> | null;
  /** Setting it, even to the same object, draws the picture again. */
  annotations: Annotations | null;

  /** Whether a click selects, and the selection gets a gizmo. Reflects the attribute. */
  editing: boolean;
  /** The name of the selected body or query. */
  selection: string | null;
  gizmoMode: GizmoMode;
  /** Whether drags go by steps: a round length, 15° and a tenth of the scale. Holding Ctrl turns this round. */
  snap: boolean;
  /** Whether a dragged body slides along the others. Reflects the attribute. */
  collide: boolean;
  /** The names of the things to emphasise, as when the reader points at a word in the prose. */
  highlight: readonly string[];
  /** Setting some leaves the others as they are. */
  get overlays(): Overlays;
  set overlays(changes: Partial<Overlays>);

  /** Asked for every mesh `src` before the network is. */
  meshProvider: MeshProvider | null;
  /** Forgets a loaded or failed `src`, so that it is asked for again. */
  reloadMesh(src: string): void;
  /** Decides whether a mesh may come from another origin. Without it, the `allow-origins` attribute decides. */
  allowOrigin: ((url: URL) => boolean | Promise<boolean>) | null;

  view: View;
  orthographic: boolean;
  /** Glides to fit the named things in the picture, or everything. Waits for meshes that are on their way. */
  frame(names?: readonly string[]): Promise<void>;
  /** Glides to look along a ray or sweep, from just behind its start. */
  lookAlong(name: string): void;
  /** Glides back to the scene's `camera` line. */
  resetView(): void;
  /** A point near the middle of the view and a length that looks modest there: where to put a new thing. */
  readonly focusPoint: { at: Vec3; size: number };

  snapshot(): Snapshot;
  /** The picture with its labels, on the theme's background. */
  toPng(): Promise<Blob>;
  /** The attributes that would make another figure show what this one does now: its scene, lab, view, step and settings. */
  share(): Promise<SharedScene>;
  /** Writes the current lab's prose into `container` and keeps it live, until the returned function is called. */
  mountProse(container: HTMLElement): () => void;
}
