/** Chooses what to tell the player of a move. */

import type { Contact, MoveOutcome, MoveReport } from '../../../core/index.js';
import { asSentence } from '../../../lab-kit/words.js';
import type { LiveScene } from '../../../scene/index.js';
import type { Moment } from './run.js';

export interface Reason {
  title: string;
  text: string;
  /** Whether something kept the character from its wish. */
  isStop: boolean;
  contact?: Contact;
}

const STOPS: Partial<Record<MoveOutcome, string>> = {
  squeezed: 'Squeezed',
  'step-too-high': 'Step too high',
  'no-headroom': 'No headroom',
  'too-steep': 'Too steep',
  wall: 'Blocked',
  ceiling: 'Ceiling',
};

const EVENTS: Partial<Record<MoveOutcome, string>> = {
  stepped: 'Stepping up',
  freed: 'Freed',
  pushed: 'Pushed',
  carried: 'Carried',
  snapped: 'Keeping to the ground',
  airborne: 'In the air',
};

/** A stop is told for this long after it, so that there is time to read it. */
const STOP_SECONDS = 1.5;
/** A step up takes one tick. */
const STEP_SECONDS = 0.5;

export function reasonOf({ outcome, message, steps }: MoveReport, live: LiveScene): Reason {
  const contact = steps.findLast(({ kind }) => kind === outcome)?.contact;
  const name = contact && live.nameOf(contact.body);
  const title = STOPS[outcome] ?? EVENTS[outcome] ?? 'On the ground';
  return { title: name ? `${title} · ${name}` : title, text: asSentence(message), isStop: outcome in STOPS, contact };
}

/** The moment that is most worth telling just now: the last stop or step, if it was lately, and otherwise the last. */
export function noteworthy(moments: readonly Moment[]): Moment {
  const now = moments[moments.length - 1];
  for (let index = moments.length - 1; index >= 0; index--) {
    const { outcome, seconds } = moments[index];
    const age = now.seconds - seconds;
    if (age > STOP_SECONDS) break;
    if (outcome in STOPS) return moments[index];
    if (outcome === 'stepped') return age < STEP_SECONDS ? moments[index] : now;
  }
  return now;
}
