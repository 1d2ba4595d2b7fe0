/**
 * A lesson whose picture is the marks of its scene text. A scene that has no marks, such as an author's own or one
 * that a reader stored, gets the lesson's marks all the same, on its first ray and its first body of the right shape.
 */

import { authoredFigure } from '../../element/authored-loading.js';
import { markDrawing } from '../../render/picture/scene-picture.js';
import type { Sketch } from '../../render/sketch.js';
import {
  createLiveScene,
  type Item,
  KINDS,
  type LiveScene,
  parseScene,
  type Scene,
  type SceneMark,
  type Values,
} from '../../scene/index.js';
import type { LabFrame } from '../lab.js';

const SMALL_DOT_PIXELS = 4;

/** The keys that say where a line is and how large, and none that mention other lines. */
function geometryOf({ kind, fields }: Item): Values {
  const { keys } = KINDS[kind];
  const own = fields.filter(({ key }) => ['number', 'vector'].includes(keys[key].type) && !keys[key].display);
  return Object.fromEntries(own.map(({ key, value }) => [key, value]));
}

export class LessonFigure {
  private readonly written: Scene;
  /** The lesson's own scene, with the reader's numbers in it. */
  private readonly standIn = createLiveScene();
  private followed: LiveScene['lines'] | undefined;
  private hasSubject = false;

  /** `subject` names the lines of `text` that its marks are about. */
  static async start(frame: LabFrame, text: string, subject: readonly string[]): Promise<LessonFigure> {
    await authoredFigure.load();
    return new LessonFigure(frame, text, subject);
  }

  private constructor(
    private readonly frame: LabFrame,
    text: string,
    private readonly subject: readonly string[],
  ) {
    this.written = parseScene(text);
    frame.signal.addEventListener('abort', () => this.standIn.dispose());
  }

  /** Whether the scene has marks of its own, which the figure draws. */
  private get isInScene(): boolean {
    return this.frame.live.scene.items.some(({ kind }) => KINDS[kind].role === 'mark');
  }

  private get marks(): readonly SceneMark[] {
    if (this.isInScene) return this.frame.live.evaluation?.marks ?? [];
    this.follow();
    return (this.hasSubject && this.standIn.evaluation?.marks) || [];
  }

  readonly draw = (sketch: Sketch): void => {
    if (!this.isInScene) markDrawing.get().drawMarks(sketch, this.marks, []);
  };

  /** The same marks for an inset, which has no room for labels or large dots. */
  readonly drawSmall = (sketch: Sketch): void => {
    const { list } = sketch;
    markDrawing.get().drawMarks(sketch, this.marks, []);
    list.labels.length = 0;
    for (const mark of list.marks) if (mark.kind === 'dot') mark.radius = Math.min(mark.radius ?? 0, SMALL_DOT_PIXELS);
  };

  /** Lets a control of the lab stand for one of the text's sliders. */
  hold(slider: string, value: number): void {
    const { live, signal } = this.frame;
    if (this.standIn.playback.times.get(slider) !== value) this.followed = undefined;
    this.standIn.playback.times.set(slider, value);
    if (live.scene.get(slider)?.kind !== 'slider' || live.playback.times.get(slider) === value) return;
    if (!live.playback.times.has(slider)) signal.addEventListener('abort', () => live.playback.times.delete(slider));
    live.playback.times.set(slider, value);
    live.update(live.scene);
  }

  private follow(): void {
    const { lines, bodies, queries } = this.frame.live;
    if (lines === this.followed) return;
    this.followed = lines;
    const candidates = [...bodies.filter(({ collider }) => !collider), ...queries].map(({ item }) => item);
    let scene = this.written;
    this.hasSubject = false;
    for (const name of this.subject) {
      const own = scene.get(name) as Item;
      const line = candidates.find(({ kind }) => kind === own.kind);
      if (!line) return;
      const cleared = Object.keys(geometryOf(own)).map((key) => [key, undefined]);
      scene = scene.set(name, { ...Object.fromEntries(cleared), ...geometryOf(line) });
    }
    this.standIn.update(scene);
    this.hasSubject = true;
  }
}
