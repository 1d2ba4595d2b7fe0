import type { ReadonlySignal, Signal } from '@preact/signals';
import { type Run, STEPS_A_SECOND } from './run.js';

const KMH_PER_METRE_A_SECOND = 3.6;

export interface Notice {
  tone: 'plain' | 'fault';
  text: string;
}

/** What the dashboard says of a run. */
export function gaugesOf(run: Run | null) {
  const frame = run?.levelCopy?.frame;
  const { outcome, message = '' } = frame ?? {};
  const states = { starting: 'Starting Python…', running: frame?.car.onRoad ? '' : 'Off the road', ended: 'Stopped' };
  return {
    speed: frame ? `${Math.round(Math.abs(frame.car.speed) * KMH_PER_METRE_A_SECOND)} km/h` : '',
    clock: frame ? `${(frame.step / STEPS_A_SECOND).toFixed(2)} s` : '',
    state: run ? states[run.state] : '',
    banner: outcome ? `${outcome.message} · ${outcome.time.toFixed(2)} s` : message,
    result: outcome ? (outcome.won ? 'won' : 'lost') : '',
    canStart: run === null || run.state === 'ended',
  };
}

interface DashboardProps {
  gauges: ReadonlySignal<ReturnType<typeof gaugesOf>>;
  notice: Signal<Notice | null>;
  onStart(): void;
}

/** What lies over the picture. Errors are here, since on a phone the editor may be out of sight. */
export function Dashboard({ gauges, notice, onStart }: DashboardProps) {
  const { speed, clock, state, banner, result, canStart } = gauges.value;
  const close = () => {
    notice.value = null;
  };
  return (
    <>
      <div class="dash">
        <span class="chip speed">{speed}</span>
        <span class="chip clock">{clock}</span>
        <span class="chip state">{state}</span>
      </div>
      <div class={`chip banner ${result}`} role="status">
        {banner}
      </div>
      <div class="prompt">
        <div role="status">
          {notice.value && (
            <div class={`notice ${notice.value.tone}`}>
              <p>{notice.value.text}</p>
              <button type="button" aria-label="Dismiss" onClick={close}>
                ×
              </button>
            </div>
          )}
        </div>
        <button type="button" class="button run start" hidden={!canStart} onClick={onStart}>
          Run the script
        </button>
      </div>
    </>
  );
}
