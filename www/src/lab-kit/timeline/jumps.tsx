import { counted } from '../words.js';
import { IconButton } from './icon-button.js';
import type { Landmark, TimelineState } from './state.js';

/** The list has this many landmarks on each side of the frame that shows. */
const REACH = 150;

interface JumpsProps {
  state: TimelineState;
  nameOfFrame(frame: number): string;
  onJump(landmark: Landmark | undefined): void;
}

/** The ways to go to a landmark. */
export function Jumps({ state, nameOfFrame, onJump }: JumpsProps) {
  const { landmarks } = state;
  const next = state.landmarkBeside(1);
  const middle = next ? landmarks.indexOf(next) : landmarks.length;
  const first = Math.max(middle - REACH, 0);
  const isEmpty = landmarks.length === 0;
  return (
    <>
      <IconButton
        label="Previous event"
        icon="earlier"
        disabled={isEmpty}
        onPress={() => onJump(state.landmarkBeside(-1))}
      />
      <IconButton label="Next event" icon="later" disabled={isEmpty} onPress={() => onJump(next)} />
      <select
        aria-label="Jump to"
        disabled={isEmpty}
        value={landmarks.indexOf(state.landmarksOfCall.value[0])}
        onChange={(event) => onJump(landmarks[Number(event.currentTarget.value)])}
      >
        <option value={-1}>
          {isEmpty ? 'Nothing went through or was stopped' : `Jump to an event (${landmarks.length})`}
        </option>
        {landmarks.slice(first, middle + REACH).map(({ kind, frame, text }, at) => (
          <option key={first + at} value={first + at}>
            {nameOfFrame(frame)}: {kind === 'differs' ? 'the replay differs' : text}
          </option>
        ))}
      </select>
    </>
  );
}

/** How the replay went, unless there is some `trouble` to tell of. */
export function ReplayNote({ state, trouble }: { state: TimelineState; trouble: string }) {
  const { replay, recorded } = state.playback;
  const { length: differing } = replay.differences;
  const results = counted(replay.checked, 'result');
  const outcome =
    differing > 0 ? `Replay: ${differing} of ${results} not the same` : `Replay: ${results}, the same bits`;
  const cut = recorded.isCut ? '. Only the end of one long frame was kept: call recording.frame() once a frame.' : '';
  return (
    <p class={differing > 0 || trouble ? 'replay differs' : 'replay'} role="status">
      {trouble || outcome + cut}
    </p>
  );
}
