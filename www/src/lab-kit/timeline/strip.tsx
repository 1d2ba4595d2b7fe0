import { useMemo } from 'preact/hooks';
import type { Landmark, TimelineState } from './state.js';

const MAX_BARS = 160;

/** A bar for each few frames, as high as their busiest. */
function barsOf({ frames }: TimelineState): string {
  const count = Math.min(frames.length, MAX_BARS);
  const heights = Array<number>(count).fill(0);
  for (const [frame, calls] of frames.entries()) {
    const bar = Math.floor((frame * count) / frames.length);
    heights[bar] = Math.max(heights[bar], calls.length);
  }
  // An even load fills half the height, which leaves the marks to stand out.
  const top = Math.max(...heights, 2 * Math.min(...heights), 1);
  const width = 100 / count;
  const gap = Math.min(0.15 * width, 0.2);
  const drawn = width - 2 * gap;
  return heights.map((height, bar) => `M${bar * width + gap} 1h${drawn}v${-height / top}h${-drawn}z`).join('');
}

/** One of each kind for each bar. */
function marksOf({ frames, landmarks }: TimelineState): Landmark[] {
  const keyOf = ({ kind, frame }: Landmark) => `${kind} ${Math.floor((frame * MAX_BARS) / frames.length)}`;
  return [...new Map(landmarks.toReversed().map((landmark) => [keyOf(landmark), landmark])).values()];
}

interface StripProps {
  state: TimelineState;
  /** What a screen reader says for the frame. */
  text: string;
  onScrub(frame: number): void;
  onJump(landmark: Landmark): void;
}

/** The slider over the frames, on a chart of how many calls each has, under a mark for each landmark. */
export function Strip({ state, text, onScrub, onJump }: StripProps) {
  const bars = useMemo(() => barsOf(state), [state]);
  const marks = useMemo(() => marksOf(state), [state]);
  const last = state.frames.length - 1;
  const percent = (frame: number) => `${(100 * (frame + 0.5)) / (last + 1)}%`;
  const chart = (name: string) => (
    <svg class={name} viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">
      <path d={bars} />
    </svg>
  );
  return (
    <div class="strip" style={{ '--now': percent(state.frame.value) }}>
      {chart('bars')}
      {chart('bars past')}
      <i class="playhead" />
      <input
        type="range"
        min={0}
        max={last}
        value={state.frame.value}
        aria-label="Frame"
        aria-valuetext={text}
        onInput={(event) => onScrub(event.currentTarget.valueAsNumber)}
      />
      {/* The list under the strip has the same places, for the keyboard. */}
      <div aria-hidden="true">
        {marks.map((landmark) => (
          <i
            key={landmark}
            class={`landmark ${landmark.kind}`}
            style={{ left: percent(landmark.frame) }}
            title={landmark.text}
            onPointerDown={() => onJump(landmark)}
          />
        ))}
      </div>
    </div>
  );
}
