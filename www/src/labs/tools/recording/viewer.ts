import { signal } from '@preact/signals';
import type { BodyId, Vec3 } from '../../../core/index.js';
import { isMove, type RecordedFrames } from '../../../inspect/recording/calls.js';
import { placesOf } from '../../../inspect/recording/extent.js';
import { readRecordingLine, recordingLineOf } from '../../../inspect/recording/file.js';
import type { Control, LabController, LabFrame } from '../../../lab-kit/lab.js';
import { mountTimeline } from '../../../lab-kit/timeline/mount-timeline.js';
import { type Landmark, moverOf, positionAfter } from '../../../lab-kit/timeline/state.js';
import { Timeline } from '../../../lab-kit/timeline/timeline.js';
import { IDENTITY_POSE } from '../../../math/pose.js';
import { add, subtract } from '../../../math/vector.js';
import { blend } from '../../../render/palette.js';
import { meshLookOf } from '../../../render/shapes.js';
import type { Sketch } from '../../../render/sketch.js';
import { readKey } from '../../../scene/index.js';
import { recordExample } from './example.js';

/** The frame is stored with the whole recording, so only once the slider has rested this long. */
const REST_MS = 500;
/** A jump moves the view if its place is nearer the edge than this, in normalised device coordinates. */
const WELL_IN_VIEW = 0.7;

/** Shows the scene's recording, which brings its own bodies. */
export class Viewer implements LabController {
  private readonly shown = signal<Timeline | null>(null);
  /** The `frame` setting, which a link or a reload brings back. −1 is wherever the timeline opens by itself. */
  private readonly keptFrame: Control<number>;
  private movers = new Set<BodyId>();
  /** The data that is showing, or is being read. */
  private data: string | undefined | null = null;
  private stopKeeping: (() => void) | undefined;

  constructor(private readonly frame: LabFrame) {
    Object.assign(frame.defaults, { dragging: false, queries: false });
    const range = { min: -1, max: Number.MAX_SAFE_INTEGER, step: 1 };
    this.keptFrame = frame.controls.slider({ id: 'frame', label: 'Frame', value: -1, ...range });
    this.keptFrame.hidden = true;
    mountTimeline(frame, this.shown);
  }

  /** Rejects if the recording is damaged. */
  async load(): Promise<void> {
    const line = recordingLineOf(this.frame.live.scene);
    const data = line && readKey<string>(line, 'data');
    if (data === this.data) return;
    this.data = data;
    this.dispose();
    const recorded = line ? await readRecordingLine(line) : recordExample();
    if (data === this.data && !this.frame.signal.aborted) this.show(recorded, !line);
  }

  sceneChanged(): void {
    this.load().catch((error) => this.frame.fail(error));
  }

  draw(sketch: Sketch): void {
    const timeline = this.shown.peek();
    if (!timeline) return;
    const { call, calls, moment } = timeline.state;
    // Show the world just after the open call. For a query, that is the same as just before it.
    const { solids, byId } = timeline.shapes.solidsAt(moment.value + (call.value ? 1 : 0), this.movers);
    const own = sketch.list.solids;
    sketch.list.solids = own.length > 0 ? [...own, ...solids] : solids;
    const result = call.value && 'result' in call.value ? call.value.result : null;
    for (const found of [result].flat()) {
      const solid = byId.get(typeof found === 'number' ? found : Reflect.get(Object(found), 'body'));
      if (solid?.color === 'body' && call.value?.type !== 'trianglesIn')
        sketch.list.tints.set(solid, blend('hit', meshLookOf(solid.shape) ? 0.2 : 0.5, 'lit'));
    }
    const marbles = new Map(calls.value.flatMap((each) => ('marble' in each ? [[moverOf(each), each] as const] : [])));
    for (const marble of marbles.values()) {
      const shape = { type: 'sphere', radius: marble.settings.radius } as const;
      const { rotation } = marble.type === 'step' ? marble.result : marble.state;
      sketch.solid({
        ...IDENTITY_POSE,
        shape,
        position: positionAfter(marble),
        rotation,
        color: 'query',
        checker: true,
        opacity: 0.7,
      });
    }
    timeline.draw(sketch);
  }

  key(event: KeyboardEvent): boolean {
    const action = !(event.ctrlKey || event.metaKey || event.altKey) && this.shown.peek()?.keys[event.code];
    if (action) action();
    return Boolean(action);
  }

  values() {
    return { frame: this.shown.peek()?.frameNumber };
  }

  dispose(): void {
    this.stopKeeping?.();
    this.shown.peek()?.dispose();
    this.shown.value = null;
  }

  private show(recorded: RecordedFrames, isExample: boolean): void {
    const { frame, keptFrame } = this;
    const moves = recorded.frames.flat().filter(isMove);
    this.movers = new Set(moves.flatMap((move) => ('body' in move ? move.body : [])));
    const timeline = new Timeline(frame, recorded, { onJump: (landmark) => this.bringIntoView(landmark) });
    const { state } = timeline;
    if (keptFrame.value >= 0) state.goTo(keptFrame.value - recorded.firstFrame);
    else if (isExample) state.goTo(state.landmarks[0].frame, state.landmarks[0].index);
    this.shown.value = timeline;
    frame.redraw();

    const first = state.frame.value;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = state.frame.subscribe((now) => {
      clearTimeout(timer);
      if (now === first && keptFrame.value < 0) return;
      timer = setTimeout(() => Object.assign(keptFrame, { value: timeline.frameNumber }), REST_MS);
    });
    this.stopKeeping = () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }

  private bringIntoView({ incident }: Landmark): void {
    const { frame } = this;
    const call = this.shown.peek()?.state.call.value;
    const place: Vec3 | undefined = incident?.point ?? (call && placesOf(call).at(-1));
    if (!place) return;
    const [x, y, depth] = frame.camera.project(place);
    if (depth > 0 && Math.max(Math.abs(x), Math.abs(y)) < WELL_IN_VIEW) return;
    const { position, target } = frame.view;
    frame.view = { ...frame.view, position: add(place, subtract(position, target)), target: place };
  }
}
