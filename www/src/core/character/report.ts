/** Puts the steps of a move into words that a person can act on. */

import { toDegrees } from '../../math/angles.js';
import type { MoveStep as RawStep } from '../generated/world-table.js';
import type { MoveOutcome, MoveReport } from './types.js';

const MAX_DECIMALS = 12;

/** The steps that Rust gave, with their sentences. */
export function toReport({
  outcome,
  steps,
  truncated,
}: {
  outcome: RawStep;
  steps: RawStep[];
  truncated: boolean;
}): MoveReport {
  return {
    // Every move ends in a decision, and any decision outranks the casts and planes.
    outcome: outcome.kind as MoveOutcome,
    message: sentenceFor(outcome),
    steps: steps.map((step) => ({ ...step, message: sentenceFor(step) })),
    truncated,
  };
}

function sentenceFor({ kind, value, limit, contact, from, goal }: RawStep): string {
  const moved = length(value);
  switch (kind) {
    case 'squeezed':
      return 'a body that moves has pinned it against another, and there is no way out nearby';
    case 'step-too-high':
      return `the step is ${length(value, limit)} high, and stepHeight is ${length(limit, value)}`;
    case 'no-headroom':
      return `the step is ${moved} high, but there is no headroom above it for a body ${length(limit)} tall`;
    case 'too-steep':
      return `the slope is ${angle(value, limit)}, and maxSlope is ${angle(limit, value)}`;
    case 'wall':
      return 'a wall is in the way';
    case 'ceiling':
      return `a ceiling ends the way up after ${moved}`;
    case 'stopped':
      return `an obstacle leaves it ${moved} short of its target, at the nearest place that it can slide to`;
    case 'stepped':
      return `it goes up a step that is ${moved} high`;
    case 'freed':
      return `it starts ${length(contact?.depth ?? 0)} deep in another body, and is moved by ${moved} to get free`;
    case 'pushed':
      return `a body that moved pushes it by ${moved}`;
    case 'carried':
      return `its ground has moved, and carries it by ${moved}`;
    case 'snapped':
      return `it is brought down by ${moved} to stay on the ground`;
    case 'grounded':
      return angle(value) === '0°' ? 'it stands on level ground' : `it stands on a slope of ${angle(value)}`;
    case 'airborne':
      return 'it is in the air';
    case 'arrived':
      return 'it gets to its target';
    case 'cast': {
      const whole = Math.hypot(goal[0] - from[0], goal[1] - from[1], goal[2] - from[2]);
      return contact ? `a cast of ${length(whole)} hits after ${moved}` : `a cast of ${moved} hits nothing`;
    }
    case 'plane':
      return `a plane with the normal (${contact?.normal.map((part) => Number(part.toFixed(2))).join(', ')}) limits the move`;
    case 'release':
      return 'an obstacle has been passed, and its plane is forgotten';
  }
}

/** A length with at least two decimals and two digits, and enough to tell it from `other`. */
function length(value: number, other = Number.NaN): string {
  const decimals = value > 1e-9 ? Math.max(2, 1 - Math.floor(Math.log10(value))) : 2;
  return apart(value, other, decimals);
}

function angle(radians: number, other = Number.NaN): string {
  return `${apart(toDegrees(radians), toDegrees(other), 0)}°`;
}

function apart(value: number, other: number, leastDecimals: number): string {
  let decimals = leastDecimals;
  while (decimals < MAX_DECIMALS && value.toFixed(decimals) === other.toFixed(decimals)) decimals++;
  return value.toFixed(decimals);
}
