/** A recording's timeline under a lab's picture: scrub, list a frame's calls, open one, and jump to what went wrong. */

import { effect, signal } from '@preact/signals';
import { HitlabError } from '../../core/index.js';
import { download } from '../../element/download.js';
import { hasResult, type RecordedCall, type RecordedFrames } from '../../inspect/recording/calls.js';
import { writeRecordingFile } from '../../inspect/recording/file.js';
import { Playback } from '../../inspect/recording/playback.js';
import { sceneText } from '../../inspect/scene-text.js';
import type { Sketch } from '../../render/sketch.js';
import { parseScene } from '../../scene/index.js';
import type { LabFrame } from '../lab.js';
import { CallDetail } from './call-detail.js';
import { CallList } from './call-list.js';
import { DrawnShapes } from './drawn-shapes.js';
import { IconButton } from './icon-button.js';
import { Jumps, ReplayNote } from './jumps.js';
import { drawFrame } from './picture.js';
import type { QuerySteps } from './query-steps.js';
import { type Landmark, TimelineState } from './state.js';
import { Strip } from './strip.js';

export interface TimelineOptions {
  /** How long a frame took, where that is known. The timeline then shows times. */
  frameSeconds?: number;
  /** Chooses the calls whose incidents are marked. Default: all. */
  marks?(call: RecordedCall): boolean;
  /** The name of the file that Save writes. Without one there is no such button. */
  fileName?: string;
  onJump?(landmark: Landmark): void;
  /** More keys that work while the timeline has the focus, by `KeyboardEvent.code`. */
  keys?: Record<string, () => void>;
}

const USUAL_FRAME_SECONDS = 1 / 60;

export class Timeline {
  readonly state: TimelineState;
  readonly shapes: DrawnShapes;
  private readonly isPlaying = signal(false);
  /** The steps of the open query, while they show in place of its verdicts. */
  private readonly steps = signal<QuerySteps | null>(null);
  private readonly trouble = signal('');
  private readonly life = new AbortController();

  constructor(
    private readonly frame: LabFrame,
    recorded: RecordedFrames,
    private readonly options: TimelineOptions = {},
  ) {
    const playback = new Playback(recorded);
    const state = new TimelineState(playback, options.marks);
    this.state = state;
    this.shapes = new DrawnShapes(playback);
    const stopFollowing = [
      effect(() => {
        void [state.moment.value, state.frame.value, state.part.value];
        this.closeSteps();
        this.trouble.value = '';
        frame.redraw();
      }),
      state.asked.subscribe(() => frame.redraw()),
    ];
    this.life.signal.addEventListener('abort', () => {
      for (const stop of stopFollowing) stop();
      this.closeSteps();
      playback.dispose();
    });
  }

  /** The number of the frame that shows, from the start of the recording. */
  get frameNumber(): number {
    return this.state.playback.recorded.firstFrame + this.state.frame.value;
  }

  /** What its keys do, by `KeyboardEvent.code`. */
  get keys(): Record<string, () => void> {
    const { state } = this;
    return {
      Comma: () => this.scrub(state.frame.value - 1),
      Period: () => this.scrub(state.frame.value + 1),
      BracketLeft: () => this.jump(state.landmarkBeside(-1)),
      BracketRight: () => this.jump(state.landmarkBeside(1)),
      ...this.options.keys,
    };
  }

  draw(sketch: Sketch): void {
    const steps = this.steps.value;
    drawFrame(sketch, this.state, this.shapes, !steps);
    steps?.draw(sketch);
  }

  jump(landmark: Landmark | undefined): void {
    if (!landmark) return;
    this.isPlaying.value = false;
    this.state.goTo(landmark.frame, landmark.index);
    this.options.onJump?.(landmark);
    this.frame.announce(`${this.nameOfFrame(landmark.frame)}: ${landmark.text}`);
  }

  dispose(): void {
    this.life.abort();
  }

  readonly View = () => {
    const { state } = this;
    const now = state.frame.value;
    const steps = this.steps.value;
    const isPlaying = this.isPlaying.value;
    return (
      // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the controls in it.
      <div class="timeline" onKeyDown={(event) => this.hear(event)}>
        <div class="steps transport">
          <IconButton
            label={`${isPlaying ? 'Pause' : 'Play'} the recording`}
            icon={isPlaying ? 'pause' : 'play'}
            onPress={() => this.play()}
          />
          <IconButton label="Previous frame" icon="back" onPress={() => this.scrub(now - 1)} />
          <IconButton label="Next frame" icon="forward" onPress={() => this.scrub(now + 1)} />
          <Strip
            state={state}
            text={this.nameOfFrame(now)}
            onScrub={(to) => this.scrub(to)}
            onJump={(to) => this.jump(to)}
          />
          <output
            class="amount"
            aria-hidden="true"
            style={{ minWidth: `${this.nameOfFrame(state.frames.length).length + 1}ch` }}
          >
            {this.nameOfFrame(now)}
          </output>
        </div>
        <div class="jumps">
          <Jumps state={state} nameOfFrame={(frame) => this.nameOfFrame(frame)} onJump={(to) => this.jump(to)} />
          <ReplayNote state={state} trouble={this.trouble.value} />
          {this.options.fileName && (
            <button type="button" class="button" onClick={() => this.attempt(() => this.save())}>
              Save recording
            </button>
          )}
        </div>
        <div class="columns">
          <CallList state={state} />
          <CallDetail
            state={state}
            actions={this.actions()}
            steps={steps && <steps.View onChange={() => this.frame.redraw()} />}
          />
        </div>
      </div>
    );
  };

  private actions() {
    const call = this.state.call.value;
    const query = call && hasResult(call) && this.state.openCase().query;
    if (!query) return null;
    const hasSteps = query.type !== 'moveAndSlide' && query.type !== 'closestPoint';
    return (
      <span class="actions">
        {hasSteps && (
          <button
            type="button"
            class="button"
            aria-pressed={this.steps.value !== null}
            onClick={() => this.attempt(() => this.toggleSteps())}
          >
            Steps
          </button>
        )}
        <button type="button" class="button" onClick={() => this.attempt(() => this.openAsScene())}>
          Open as a scene
        </button>
      </span>
    );
  }

  private nameOfFrame(frame: number): string {
    const number = this.state.playback.recorded.firstFrame + frame;
    const { frameSeconds } = this.options;
    return frameSeconds ? `${(number * frameSeconds).toFixed(frameSeconds < 0.01 ? 3 : 2)} s` : `Frame ${number}`;
  }

  private hear(event: KeyboardEvent): void {
    // Some hosts turn the page on an arrow, which here belongs to the slider.
    if (/^(Arrow|Page|Home|End)/.test(event.key)) event.stopPropagation();
    const action = !(event.ctrlKey || event.metaKey || event.altKey) && this.keys[event.code];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  private scrub(frame: number): void {
    this.isPlaying.value = false;
    this.state.goTo(frame);
  }

  private play(): void {
    const { state, isPlaying } = this;
    isPlaying.value = !isPlaying.value;
    const last = state.frames.length - 1;
    const from = state.frame.value === last ? 0 : state.frame.value;
    const began = performance.now();
    const advance = () => {
      if (!isPlaying.value || this.life.signal.aborted) return;
      state.goTo(from + (performance.now() - began) / 1000 / (this.options.frameSeconds ?? USUAL_FRAME_SECONDS));
      if (state.frame.value === last) isPlaying.value = false;
      else requestAnimationFrame(advance);
    };
    advance();
  }

  /** Some queries cannot be written as scene text. That is said here, and the timeline goes on. */
  private attempt(work: () => Promise<void> | void): void {
    this.isPlaying.value = false;
    (async () => work())().catch((error) => {
      if (error instanceof HitlabError) this.trouble.value = `${error.message}.`;
      else this.frame.fail(error);
    });
  }

  private async toggleSteps(): Promise<void> {
    if (this.steps.value) return this.closeSteps();
    const { QuerySteps, STEP_CSS } = await import('./query-steps.js');
    const { world, query } = this.state.openCase();
    if (!query || this.life.signal.aborted) return;
    this.frame.addStyle(STEP_CSS);
    this.closeSteps();
    const steps = new QuerySteps();
    steps.show(world(), query);
    this.steps.value = steps;
    this.frame.redraw();
  }

  private closeSteps(): void {
    this.steps.peek()?.dispose();
    this.steps.value = null;
    this.frame.redraw();
  }

  /** On a page with no playground, the scene is a file to take to one. */
  private openAsScene(): void {
    const { world, query } = this.state.openCase();
    if (!query) return;
    const { position, target } = this.frame.view;
    const { text } = parseScene(sceneText(world(), { query })).add('camera', '', { at: position, target });
    if (!this.frame.open(text, null)) download('query.hitlab', text);
  }

  private async save(): Promise<void> {
    download(`${this.options.fileName}.hitlab`, await writeRecordingFile(this.state.playback.recorded));
  }
}
