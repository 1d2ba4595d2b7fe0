import { effect, signal, untracked } from '@preact/signals';
import type { Vec3 } from '../../core/index.js';
import { isMove, type RecordedCall, type RecordedFrames } from '../../inspect/recording/calls.js';
import type { Recording } from '../../inspect/recording/recording.js';
import { add, subtract } from '../../math/vector.js';
import type { View } from '../../render/display-list.js';
import type { Control, LabFrame } from '../lab.js';
import { mountTimeline } from './mount-timeline.js';
import { positionAfter } from './state.js';
import { Timeline } from './timeline.js';

/** What a game tells its X-ray. */
export interface Played {
  /** It names the file that is saved. */
  name: string;
  /** The length of a frame of the recording. */
  tickSeconds: number;
  recording(): Recording;
  /** Puts whatever moves where it was then. */
  show(seconds: number): void;
  /** Where the last frame is first seen from. */
  view(): View;
  onToggle?(isOn: boolean): void;
}

/** A game's X-ray: it pauses the game, and shows its recording's timeline with a free camera. */
export class GameTimeline {
  private readonly toggle: Control<boolean>;
  private readonly shown = signal<Timeline | null>(null);
  private stopFollowing: (() => void) | undefined;

  constructor(
    private readonly frame: LabFrame,
    private readonly game: Played,
  ) {
    const onChange = (isOn: boolean) => this.set(isOn);
    this.toggle = frame.controls.toggle({ id: 'xray', label: 'X-ray', value: false, shared: false, onChange });
    mountTimeline(frame, this.shown);
  }

  /** `null` while the game runs. */
  get timeline(): Timeline | null {
    return this.shown.peek();
  }

  /** The time of the frame that shows. */
  get seconds(): number {
    return (this.timeline?.frameNumber ?? 0) * this.game.tickSeconds;
  }

  /** The player's move: the open call if it is one, and else the frame's last. */
  get move(): RecordedCall | undefined {
    const isPlayers = (call: RecordedCall | undefined) => call && (isMove(call) || call.type === 'placeMarble');
    const state = this.timeline?.state;
    return isPlayers(state?.call.value) ? state?.call.value : state?.calls.value.findLast(isPlayers);
  }

  /** What its keys do, by `KeyboardEvent.code`. */
  get keys(): Record<string, () => void> {
    return { KeyX: () => this.set(!this.timeline), ...this.timeline?.keys };
  }

  set(isOn: boolean): void {
    const { frame, game } = this;
    this.stopFollowing?.();
    this.timeline?.dispose();
    this.shown.value = isOn ? this.open() : null;
    this.toggle.value = isOn;
    frame.defaults.camera = isOn;
    frame.playing = !isOn;
    game.onToggle?.(isOn);
    if (!isOn) return;
    frame.view = game.view();
    this.stopFollowing = effect(() => {
      const { move, seconds } = this;
      untracked(() => this.follow(seconds, move && positionAfter(move)));
    });
  }

  private open(): Timeline {
    const { frame, game } = this;
    const leave = () => {
      this.set(false);
      frame.focus();
    };
    const options = { frameSeconds: game.tickSeconds, fileName: game.name, marks: isMove, keys: { KeyX: leave } };
    return new Timeline(frame, this.named(game.recording().read()), options);
  }

  /** Names are in the scene and not in the recorded world. The one body that the scene lacks is the player. */
  private named(recorded: RecordedFrames): RecordedFrames {
    for (const call of [recorded.start, ...recorded.frames].flat()) {
      if ('fields' in call && call.fields.shape) call.fields.name = this.frame.live.nameOf(call.body) ?? this.game.name;
    }
    return recorded;
  }

  /** The view keeps its angle, and goes with the player. */
  private follow(seconds: number, place: Vec3 | undefined): void {
    const { frame } = this;
    this.game.show(seconds);
    const { position, target, fovY } = frame.view;
    if (place) frame.view = { position: add(place, subtract(position, target)), target: place, fovY };
  }
}
