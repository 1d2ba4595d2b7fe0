import { isWorldLoaded } from '../core/on-demand.js';
import type { EditTarget } from '../input/scene-editor.js';
import type { Viewport } from '../render/viewport.js';
import { type LiveScene, type Scene, SceneError, type Values } from '../scene/index.js';
import type { ChangeDetail } from './api.js';
import type { FigureParts } from './host.js';
import { describeResult } from './live-values.js';

const MAX_ANNOUNCED_QUERIES = 3;

/** The changes that the reader and labs make, gathered into gestures and told to the page. */
export class Edits implements EditTarget {
  /** Ctrl is down, which turns snapping on or off for now. */
  snapSwapped = false;

  private gesture: { before: Scene; names: Set<string>; changed: boolean } | null = null;
  private awaitsAnswer = false;

  constructor(private readonly figure: FigureParts) {}

  get live(): LiveScene {
    return this.figure.live;
  }

  get viewport(): Viewport {
    return this.figure.host.rig.viewport;
  }

  get snapping(): boolean {
    return this.figure.host.element.snap !== this.snapSwapped;
  }

  get colliding(): boolean {
    return this.figure.host.element.collide && isWorldLoaded();
  }

  get inGesture(): boolean {
    return this.gesture !== null;
  }

  /** Whether the next scene that the page sets may only be the reader's own change, written back. */
  get isEcho(): boolean {
    return this.inGesture || this.awaitsAnswer;
  }

  /** The page has set a scene. */
  answered(): void {
    this.awaitsAnswer = false;
  }

  set(name: string, values: Values): void {
    // Until the code for sliding has come, a drag could only pass through things.
    if (this.figure.host.element.collide && !isWorldLoaded()) return;
    try {
      this.change(this.live.scene.set(name, values), [name]);
    } catch (error) {
      if (!(error instanceof SceneError)) throw error;
    }
  }

  change(scene: Scene, names: readonly string[] = [], slot?: string): void {
    if (scene === this.live.scene) return;
    this.figure.show(scene);
    for (const name of names) this.gesture?.names.add(name);
    if (this.gesture) this.gesture.changed = true;
    this.tell({ phase: this.gesture ? 'live' : 'end', names, ...(slot !== undefined && { slot }) });
  }

  begin(): void {
    this.figure.host.shell.holdStage(true);
    this.gesture = { before: this.live.scene, names: new Set(), changed: false };
  }

  end(): void {
    const { live, gesture } = this;
    this.close();
    if (!gesture?.changed) return;
    const sentences = live.queries
      .slice(0, MAX_ANNOUNCED_QUERIES)
      .map((query) => `${query.name} ${describeResult(live, query)}.`);
    const names = [...gesture.names];
    if (sentences.length === 0 && names.length > 0) sentences.push(`Moved ${names.join(', ')}.`);
    if (sentences.length > 0) this.figure.host.shell.announce(sentences.join(' '));
    this.tell({ phase: 'end', names });
  }

  cancel(): void {
    const { gesture } = this;
    this.close();
    if (!gesture?.changed) return;
    this.figure.show(gesture.before);
    this.tell({ phase: 'cancel', names: [...gesture.names] });
  }

  private tell(change: ChangeDetail): void {
    this.awaitsAnswer = true;
    this.figure.host.emit('hitlab-change', change);
  }

  private close(): void {
    this.gesture = null;
    this.figure.host.shell.holdStage(false);
  }
}
