/** What a timeline is showing. It knows nothing of the page. */

import { batch, computed, signal } from '@preact/signals';
import { type BodyId, type ExplainQuery, HitlabError, type Vec3, type Verdict } from '../../core/index.js';
import type { CaseQuery } from '../../inspect/queries.js';
import { hasResult, isMove, type RecordedCall } from '../../inspect/recording/calls.js';
import { caseOf } from '../../inspect/recording/case-of.js';
import type { Incident } from '../../inspect/recording/incidents.js';
import type { Playback } from '../../inspect/recording/playback.js';
import { clamp } from '../../math/numbers.js';
import { byNearness } from '../verdicts/order.js';
import { describeIncident } from './call-words.js';

/** A call that the timeline can jump to. `frame` counts from the first that was kept. */
export interface Landmark {
  kind: Incident['kind'] | 'differs';
  frame: number;
  index: number;
  text: string;
  incident?: Incident;
}

/** What a call moves: a body's id, or minus a marble's number. */
export function moverOf(call: RecordedCall | undefined): number | undefined {
  if (call?.type === 'step' || call?.type === 'placeMarble') return -call.marble;
  return call && (isMove(call) || call.type === 'update') ? call.body : undefined;
}

export function positionAfter(call: RecordedCall): Vec3 | undefined {
  if (call.type === 'placeMarble') return call.state.position;
  if (call.type === 'update') return call.fields.position ?? (call.fields.matrix?.slice(12, 15) as Vec3 | undefined);
  return isMove(call) ? call.result.position : undefined;
}

function hasVerdicts(query: CaseQuery | undefined): query is ExplainQuery {
  if (query?.type === 'overlaps') return typeof query.probe === 'number' || 'shape' in query.probe;
  return query !== undefined && /cast/i.test(query.type);
}

export class TimelineState {
  readonly frame = signal(0);
  /** The call that is open, or −1 in a frame with none. */
  readonly index = signal(-1);
  /** Of a batch: the ray that is open. */
  readonly part = signal(0);
  /** The body whose verdict is drawn. */
  readonly asked = signal<BodyId | null>(null);
  readonly landmarks: readonly Landmark[];

  readonly calls = computed(() => this.frames[this.frame.value]);
  readonly call = computed<RecordedCall | undefined>(() => this.calls.value[this.index.value]);
  /** Just before the open call. */
  readonly moment = computed(() => this.playback.momentOf(this.frame.value, Math.max(this.index.value, 0)));
  readonly landmarksOfFrame = computed(() => this.landmarks.filter(({ frame }) => frame === this.frame.value));
  readonly landmarksOfCall = computed(() =>
    this.landmarksOfFrame.value.filter(({ index }) => index === this.index.value),
  );

  /** The hits first, and then the nearest misses. */
  readonly verdicts = computed<Verdict[] | undefined>(() => {
    const { world, query } = this.openCase();
    try {
      return hasVerdicts(query) ? world().explain(query).verdicts.sort(byNearness) : undefined;
    } catch (error) {
      // Three answers rays that the core refuses, such as one with no direction.
      if (error instanceof HitlabError && error.code === 'invalid-argument') return undefined;
      throw error;
    }
  });

  /** `keeps` chooses the incidents that are worth a mark. */
  constructor(
    readonly playback: Playback,
    keeps: (call: RecordedCall) => boolean = () => true,
  ) {
    const { firstFrame } = playback.recorded;
    const { incidents, differences } = playback.replay;
    const all: Landmark[] = [
      ...incidents.map((incident) => ({ ...incident, text: describeIncident(incident, playback), incident })),
      ...differences.map(({ message, ...place }) => ({ ...place, kind: 'differs', text: message }) as const),
    ];
    this.landmarks = all
      .map((landmark) => ({ ...landmark, frame: landmark.frame - firstFrame }))
      .filter(({ kind, frame, index }) => kind === 'differs' || keeps(this.frames[frame][index]))
      .sort((a, b) => a.frame - b.frame || a.index - b.index);
    this.goTo(this.frames.length - 1);
  }

  get frames(): readonly RecordedCall[][] {
    return this.playback.recorded.frames;
  }

  /** Without an `index`, it opens the call that is most like the one that is open. */
  goTo(wanted: number, index?: number): void {
    const frame = clamp(Math.round(wanted), 0, this.frames.length - 1);
    const opened = index ?? this.likeliest(this.frames[frame]);
    batch(() => {
      if (this.frames[frame][opened]?.type !== this.call.peek()?.type || index !== undefined) {
        this.asked.value = null;
        this.part.value = 0;
      }
      this.frame.value = frame;
      this.index.value = opened;
    });
  }

  /** The nearest landmark before or after the open call. */
  landmarkBeside(side: -1 | 1): Landmark | undefined {
    const order = ({ frame, index }: Landmark) => frame - this.frame.value || index - this.index.value;
    return side > 0
      ? this.landmarks.find((each) => order(each) > 0)
      : this.landmarks.findLast((each) => order(each) < 0);
  }

  /** The open call as a query, and the world that it was put to. */
  openCase() {
    const { playback } = this;
    const call = this.call.value;
    const moment = this.moment.value;
    playback.turnTo(moment);
    return { world: () => playback.worldAt(moment), query: call && caseOf(call, playback.standIns, this.part.value) };
  }

  private likeliest(calls: readonly RecordedCall[]): number {
    const open = this.call.peek();
    const isLike = (call: RecordedCall) => call.type === open?.type && moverOf(call) === moverOf(open);
    const alike = [...calls.keys()].filter((index) => isLike(calls[index]));
    const turn = this.calls.peek().slice(0, this.index.peek()).filter(isLike).length;
    // The placing of a character or a marble is opened only if the frame has no better call.
    if (alike.length > 0 && open?.type !== 'placeMarble') return alike[Math.min(turn, alike.length - 1)];
    const choices = [calls.findIndex(isMove), calls.findIndex(hasResult), calls.length - 1];
    return choices.find((index) => index >= 0) ?? -1;
  }
}
