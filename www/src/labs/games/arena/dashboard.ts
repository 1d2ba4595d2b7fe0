import { make, setHidden, setText } from '../../../element/dom.js';
import { type Run, STEPS_A_SECOND } from './run.js';

const KMH_PER_METRE_A_SECOND = 3.6;

/** What lies over the picture: the speed, the clock, the level's message, and a way to start. */
export class Dashboard {
  readonly #speed = make('span', { class: 'chip speed' });
  readonly #clock = make('span', { class: 'chip clock' });
  readonly #status = make('span', { class: 'chip state' });
  readonly #banner = make('div', { class: 'chip banner', role: 'status' });
  readonly #start = make('button', { type: 'button', class: 'button run start' }, 'Run the script');

  constructor(hud: HTMLElement, start: () => void) {
    this.#start.onclick = start;
    hud.append(make('div', { class: 'dash' }, this.#speed, this.#clock, this.#status), this.#banner, this.#start);
  }

  show(run: Run | null): void {
    const frame = run?.mirror?.frame;
    const { outcome, message = '' } = frame ?? {};
    const states = { starting: 'Starting Python…', running: frame?.car.onRoad ? '' : 'Off the road', ended: 'Stopped' };
    setText(this.#speed, frame ? `${Math.round(Math.abs(frame.car.speed) * KMH_PER_METRE_A_SECOND)} km/h` : '');
    setText(this.#clock, frame ? `${(frame.step / STEPS_A_SECOND).toFixed(2)} s` : '');
    setText(this.#status, run ? states[run.state] : '');
    setText(this.#banner, outcome ? `${outcome.message} · ${outcome.time.toFixed(2)} s` : message);
    this.#banner.classList.toggle('won', outcome?.won === true);
    this.#banner.classList.toggle('lost', outcome?.won === false);
    setHidden(this.#start, run !== null && run.state !== 'ended');
  }
}
