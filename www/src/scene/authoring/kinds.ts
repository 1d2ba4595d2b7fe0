// The lines that an author draws and computes with.

import type { KeySpec, Keys, ReadKey } from '../../shapes/keys.js';
import { checkNotZero, flagKey, notNegativeKey, numberKey, ORIGIN, positiveKey, vectorKey } from '../../shapes/keys.js';
import type { MarkKind, ValueKind } from '../authoring-slot.js';
import { COLOR, LOCKED, OPACITY, RESTRAINT_KEYS, shareKey } from '../common-keys.js';
import { EXPRESSION_LIMITS } from '../expressions/limits.js';
import type { KindSpec } from '../types.js';

/** A point of a mark, which may have two numbers, so that the same line works in a 2D scene. */
const pointKey = (help: string, value?: number[]): KeySpec => ({ ...vectorKey(help, value), planar: true });
const labelKey = (help: string): KeySpec => ({ type: 'label', help });
const namesKey = (help: string): KeySpec => ({
  type: 'names',
  help,
  mentions: ['body', 'query', 'mark', 'slider', 'clock', 'polygon', 'disc', 'point', 'ray2d'],
});

const STYLE_KEYS: Keys = {
  label: labelKey('Text beside it'),
  toward: pointKey('The direction in which its label prefers to lie'),
  color: COLOR,
  width: notNegativeKey('How thick its lines are, or how wide a dot is, in pixels'),
  dashed: { ...flagKey('Draw its lines dashed'), aliases: ['dashes'] },
  opacity: OPACITY,
  when: flagKey('Draw it only while this is true', true),
  behind: {
    type: 'choice',
    help: 'What becomes of the part that is behind a body',
    choices: ['show', 'faint', 'hide'],
    default: 'show',
  },
  copies: {
    ...numberKey('How many times it is drawn, rounded down', 1),
    rule: [`from 0 to ${EXPRESSION_LIMITS.copies}`, (count) => count >= 0 && count <= EXPRESSION_LIMITS.copies],
  },
  spacing: pointKey('From one copy to the next', [1, 0, 0]),
  locked: LOCKED,
  ...RESTRAINT_KEYS,
};

const ENDS: Keys = { from: pointKey('Start', ORIGIN), to: pointKey('End', [1, 0, 0]) };
const fillKey = (value: number) => shareKey('The opacity of its inside', value);

function mark(help: string, own: Keys, check?: KindSpec['check']): KindSpec {
  const hasText = 'text' in own;
  const style = Object.entries(STYLE_KEYS).filter(([key]) => !(hasText && key === 'label'));
  return { role: 'mark', help, keys: { ...own, ...Object.fromEntries(style) }, check };
}

function checkFace(read: ReadKey): ReturnType<NonNullable<KindSpec['check']>> {
  const count = read<number[][] | undefined>('points')?.length;
  // A list that is worked out is empty until it is evaluated.
  return count && count < 3 ? ['points', 'a face needs 3 points or more'] : undefined;
}

const MARK_KINDS: Record<MarkKind, KindSpec> = {
  dot: mark('A point, which the reader can drag', {
    at: { ...pointKey('Position', ORIGIN), aliases: ['position'] },
    marker: {
      type: 'choice',
      help: 'Its form',
      choices: ['disc', 'ring', 'square', 'diamond', 'cross'],
      default: 'disc',
    },
  }),
  segment: mark('A straight line between two points', ENDS),
  arrow: mark('An arrow', {
    from: ENDS.from,
    to: { ...ENDS.to, group: 'tip' },
    direction: { ...pointKey('The vector from its start to its tip'), group: 'tip', aliases: ['by'] },
  }),
  label: mark('Text beside a point', {
    at: { ...pointKey('The point', ORIGIN), aliases: ['position'] },
    text: { ...labelKey('The text'), aliases: ['label'] },
    centered: { ...flagKey('On the point itself, where it never moves aside'), aliases: ['centred'] },
  }),
  angle: mark('The angle at a corner: an arc, or a square when it is a right angle', {
    at: pointKey('The corner', ORIGIN),
    from: pointKey('A point on one arm', [1, 0, 0]),
    to: pointKey('A point on the other arm', [0, 1, 0]),
    size: positiveKey('The radius of the arc, in pixels', 28),
    fill: fillKey(0.14),
  }),
  dimension: mark('A length, drawn beside what it measures as on a plan', {
    ...ENDS,
    offset: numberKey('How far to the side it is drawn, in pixels. `toward` chooses the side', 30),
  }),
  face: mark(
    'A flat polygon',
    {
      a: pointKey('First corner', ORIGIN),
      b: pointKey('Second corner', [1, 0, 0]),
      c: pointKey('Third corner', [0, 1, 0]),
      d: pointKey('Fourth corner, if it has one'),
      points: { type: 'corners', help: 'Any number of corners, in place of a, b, c and d' },
      fill: fillKey(0.2),
    },
    checkFace,
  ),
  circle: mark(
    'A circle',
    {
      at: { ...pointKey('Its centre', ORIGIN), aliases: ['position', 'center', 'centre'] },
      radius: notNegativeKey('Radius', 1),
      normal: vectorKey('The direction that it faces', [0, 0, 1]),
      fill: fillKey(0),
    },
    (read) => checkNotZero(read, 'normal'),
  ),
};

function range(help: string, max: number, own: Keys): KindSpec {
  const keys: Keys = {
    min: { ...numberKey('Its least value', 0), aliases: ['from'] },
    max: { ...numberKey('Its greatest value', max), aliases: ['to'] },
    value: numberKey('Its value at first, which is kept between min and max', 0),
    ...own,
    label: labelKey('What the reader sees it called, if not its name'),
  };
  const check = (read: ReadKey) =>
    read<number>('min') >= read<number>('max') ? (['max', 'max must be above min'] as const) : undefined;
  return { role: 'value', help, keys, check };
}

const VALUE_KINDS: Record<ValueKind, KindSpec> = {
  let: {
    role: 'value',
    help: 'A name for a value',
    keys: { is: { type: 'any', help: 'The value', aliases: ['=', 'value'] } },
    check: (read) => (read('is') === undefined ? ['', 'a let needs a value, like "let half is {r / 2}"'] : undefined),
  },
  slider: range('A number that the reader sets', 1, { step: positiveKey('The step that it moves by') }),
  clock: range('A time that plays, and that the reader can pause and scrub', 4, {
    speed: positiveKey('How much it gains in a second', 1),
    loop: { ...flagKey('Start again at the end', true), opposite: 'once' },
    paused: flagKey('Wait for the reader to start it'),
  }),
  stage: {
    role: 'value',
    help: 'One step of a construction, which the reader pages through',
    keys: {
      caption: { ...labelKey('What this step says'), aliases: ['text', 'label'] },
      show: namesKey('What first appears at this step'),
      hide: namesKey('What goes away at this step'),
    },
  },
};

export const AUTHORING_KINDS = { ...MARK_KINDS, ...VALUE_KINDS };
