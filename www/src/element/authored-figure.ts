// What a figure adds for a scene with marks, sliders, clocks or stages. It is loaded with the first such scene.

import { prefersReducedMotion } from '../input/camera-rig.js';
import type { Handle } from '../input/handle.js';
import { findMark, markHandles } from '../input/mark-handles.js';
import { SceneRestraints } from '../input/restraints.js';
import type { SceneEditor } from '../input/scene-editor.js';
import * as authorMarks from '../render/picture/author-marks.js';
import { markDrawing } from '../render/picture/scene-picture.js';
import type { Pixel } from '../render/viewport.js';
import { installAuthoring } from '../scene/authoring/index.js';
import { readKey, type SceneCamera, type SceneRange } from '../scene/index.js';
import { readAttribute } from './attribute-table.js';
import { AuthorControls } from './author-controls.js';
import type { Edits } from './edits.js';
import type { AuthoredParts, FigureParts } from './host.js';

installAuthoring();
markDrawing.provide(authorMarks);

interface ClockState {
  playing: boolean;
  /** The `value` and `paused` of its line, which start it afresh when they are edited. */
  start: string;
}

export class AuthoredFigure implements AuthoredParts {
  private readonly controls: AuthorControls;
  private readonly clocks = new Map<string, ClockState>();
  private camera: SceneCamera | null = null;
  private firstStage: string | undefined;

  constructor(
    private readonly figure: FigureParts,
    edits: Edits,
    private readonly editor: SceneEditor,
  ) {
    editor.restraints = new SceneRestraints(editor);
    this.controls = new AuthorControls(figure.host.shell, edits, {
      isPlaying: (name) => this.clocks.get(name)?.playing ?? false,
      togglePlaying: (clock) => this.togglePlaying(clock),
      scrub: (clock, time) => this.scrub(clock, time),
      goToStage: (stage) => this.goToStage(stage),
    });
    figure.live.playback.stage = this.writtenStage();
  }

  get step(): number | undefined {
    return this.figure.live.evaluation?.stage || undefined;
  }

  followStep(): void {
    this.figure.live.playback.stage = this.writtenStage();
    this.refresh();
  }

  sceneChanged(): void {
    const { live } = this.figure;
    const firstStage = live.scene.items.find(({ kind }) => kind === 'stage')?.name;
    const hasNewStages = this.firstStage !== undefined && firstStage !== this.firstStage;
    this.firstStage = firstStage;
    if (hasNewStages) live.playback.stage = this.writtenStage();
    if (this.followClocks() || hasNewStages) live.update(live.scene);
    this.followCamera();
  }

  advance(seconds: number): boolean {
    const { evaluation, playback } = this.figure.live;
    const playing = this.clocks.size > 0 ? evaluation?.ranges.filter(({ name }) => this.clocks.get(name)?.playing) : [];
    if (!playing?.length) return false;
    for (const { name, min, max, value, speed = 1, loop } of playing) {
      const time = value + speed * seconds;
      playback.times.set(name, loop ? min + ((time - min) % (max - min)) : time);
      if (!loop && time >= max) this.setPlaying(name, false);
    }
    this.refresh();
    return true;
  }

  handles(): Handle[] {
    return markHandles(this.editor, this.figure.live.evaluation?.marks ?? [], this.figure.host.element.selection);
  }

  markAt(pixel: Pixel, reach: number): ReturnType<typeof findMark> {
    return findMark(this.editor, this.figure.live.evaluation?.marks ?? [], pixel, reach);
  }

  showControls(): void {
    this.controls.show(this.figure.live.evaluation);
  }

  dispose(): void {
    const { playback } = this.figure.live;
    this.controls.remove();
    this.editor.restraints = undefined;
    playback.times.clear();
  }

  /** The stage that `step` names. In a lab that attribute is the lab's, except in `polygons`, which draws any 2D scene. */
  private writtenStage(): number {
    const { element } = this.figure.host;
    return ((element.lab ?? 'polygons') === 'polygons' && readAttribute(element, 'step')) || 0;
  }

  /** Evaluates the scene again, after a change that is not in its text. */
  private refresh(): void {
    const { live, host, lab } = this.figure;
    live.update(live.scene);
    lab?.sceneChanged();
    this.followCamera();
    this.figure.redraw();
    host.emit('hitlab-results', null);
  }

  /** True if a clock went back to its start. */
  private followClocks(): boolean {
    const { scene, playback } = this.figure.live;
    const timeCount = playback.times.size;
    for (const name of this.clocks.keys()) {
      if (scene.get(name)?.kind === 'clock') continue;
      this.clocks.delete(name);
      playback.times.delete(name);
    }
    for (const item of scene.items.filter(({ kind }) => kind === 'clock')) {
      const start = `${readKey(item, 'value')} ${readKey(item, 'paused')}`;
      if (this.clocks.get(item.name)?.start === start) continue;
      const isPaused = this.figure.live.evaluation?.read(item.name, 'paused');
      this.clocks.set(item.name, { start, playing: !isPaused && !prefersReducedMotion() });
      playback.times.delete(item.name);
    }
    return playback.times.size < timeCount;
  }

  /** A camera whose keys are expressions moves with them. */
  private followCamera(): void {
    const { live, host } = this.figure;
    const isComputed = live.scene.get('')?.fields.some(({ expression }) => expression);
    if (isComputed && live.camera && this.camera && live.camera !== this.camera) host.rig.view = live.camera;
    this.camera = live.camera;
  }

  private setPlaying(name: string, playing: boolean): void {
    const clock = this.clocks.get(name);
    if (clock) clock.playing = playing;
  }

  private togglePlaying({ name, min, max, value }: SceneRange): void {
    const playing = !this.clocks.get(name)?.playing;
    if (playing && value >= max) this.figure.live.playback.times.set(name, min);
    this.setPlaying(name, playing);
    this.refresh();
  }

  private scrub({ name }: SceneRange, time: number): void {
    this.setPlaying(name, false);
    this.figure.live.playback.times.set(name, time);
    this.refresh();
  }

  private goToStage(stage: number): void {
    this.figure.live.playback.stage = stage;
    this.refresh();
  }
}
