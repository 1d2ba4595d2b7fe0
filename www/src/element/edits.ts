import type { EditTarget } from '../input/scene-editor.js';
import type { Viewport } from '../render/viewport.js';
import { type LiveScene, type Scene, SceneError, type Values } from '../scene/index.js';
import type { Figure } from './figure.js';
import { describeResult } from './live-values.js';

const MAX_ANNOUNCED_QUERIES = 3;

/** The changes that the reader and labs make, gathered into gestures and told to the page. */
export class Edits implements EditTarget {
  private gesture: { before: Scene; names: Set<string> } | null = null;

  constructor(private readonly figure: Figure) {}

  get live(): LiveScene {
    return this.figure.live;
  }

  get viewport(): Viewport {
    return this.figure.host.rig.viewport;
  }

  get snapping(): boolean {
    return this.figure.host.element.snap !== this.figure.interaction.snapSwapped;
  }

  get colliding(): boolean {
    return this.figure.host.element.collide;
  }

  get inGesture(): boolean {
    return this.gesture !== null;
  }

  set(name: string, values: Values): void {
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
    this.figure.host.emit('hitlab-change', {
      phase: this.gesture ? 'live' : 'end',
      names,
      ...(slot !== undefined && { slot }),
    });
  }

  begin(): void {
    this.figure.host.shell.holdStage(true);
    this.gesture = { before: this.live.scene, names: new Set() };
  }

  end(): void {
    const { live, gesture } = this;
    this.close();
    if (!gesture || gesture.before === live.scene) return;
    const { host } = this.figure;
    const sentences = live.queries
      .slice(0, MAX_ANNOUNCED_QUERIES)
      .map((query) => `${query.name} ${describeResult(live, query)}.`);
    host.shell.announce(sentences.join(' ') || `Moved ${[...gesture.names].join(', ')}.`);
    host.emit('hitlab-change', { phase: 'end', names: [...gesture.names] });
  }

  cancel(): void {
    const { gesture } = this;
    this.close();
    if (!gesture || gesture.before === this.live.scene) return;
    this.figure.show(gesture.before);
    this.figure.host.emit('hitlab-change', { phase: 'cancel', names: [...gesture.names] });
  }

  private close(): void {
    this.gesture = null;
    this.figure.host.shell.holdStage(false);
  }
}
