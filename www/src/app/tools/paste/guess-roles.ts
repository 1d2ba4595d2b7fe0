/** Works out what each logged value is from its label and its neighbours, and says so when it cannot tell. */

import type { Engine } from './axes.js';
import { rolesByForm } from './forms.js';
import { isPose, transposed } from './orientation.js';
import type { Logged } from './read-log.js';
import { ROLES, type Role } from './roles.js';
import { type Term, termsOf } from './terms.js';

export interface Guess {
  /** Likeliest first. */
  roles: Role[];
  /** The reader must choose, or agree to leave it out. */
  isQuestion: boolean;
}

interface Surroundings {
  value: Logged;
  term: Term;
  engine: Engine | undefined;
  /** The role of the last value that was not left out. */
  before: Role | undefined;
  /** The terms of the next values that are not left out. */
  after: Term[];
  /** The value before it was a field of a hit, in the same object. */
  followsHit: boolean;
  /** The log speaks of a swept sphere. */
  hasSweep: boolean;
  /** How many values have one of these terms or, once it is known, roles. */
  count(...terms: Term[]): number;
}

const sure = (role: Role): Guess => ({ roles: [role], isQuestion: false });
const ask = (...roles: Role[]): Guess => ({ roles, isQuestion: true });
const isRole = (term: Term): term is Role => term in ROLES;
const isBoxSize = (term: Term | undefined) => term === 'halfSize' || term === 'size';
const KNOWN_UNIT = /^(?:|[ckm]?m|met(?:er|re)s?|ft|in|uu?|units?|°|deg(?:rees)?|rad(?:ians)?)$/;
const HIT_TERMS: Term[] = ['point', 'position', 'normal', 'distance'];

/** `chosen` are the reader's answers so far, by the place of the value. They may settle later values too. */
export function guessRoles(values: readonly Logged[], chosen: ReadonlyMap<number, Role>, engine?: Engine): Guess[] {
  const labelled = termsOf(values);
  const formed = rolesByForm(values, labelled, engine);
  const terms = labelled.map((term, index) => chosen.get(index) ?? formed.get(index)?.[0] ?? term);
  const hasSweep = values.some(({ subject, scope }) => subject === 'sweep' || scope.subject === 'sweep');
  const count = (...wanted: Term[]) => terms.filter((term) => wanted.includes(term)).length;
  let before: Role | undefined;
  let lastOfHit: Logged | undefined;

  return values.map((value, index) => {
    const term = terms[index];
    if (term === 'ignore') return sure(term);
    const after = terms.slice(index + 1).filter((each) => each !== 'ignore');
    const followsHit = lastOfHit?.scope === value.scope;
    const around = { value, term, engine, before, after, followsHit, hasSweep, count };
    const known = formed.get(index);
    const isOfHit = !chosen.has(index) && !known && isFieldOfHit(around);
    const guess = isOfHit ? sure('ignore') : chosen.has(index) ? sure(term as Role) : guessRole(around, known);
    lastOfHit = isOfHit ? value : undefined;
    terms[index] = guess.roles[0];
    if (guess.roles[0] !== 'ignore') before = guess.roles[0];
    return guess;
  });
}

/** What the engine answered is no part of the question. */
function isFieldOfHit({ value, term, after, followsHit }: Surroundings): boolean {
  if (!HIT_TERMS.includes(term)) return /^hit(?: at)?$/.test(value.phrase);
  if (value.ownSubject === 'hit') return !/\bno hit\b/.test(value.phrase);
  if (value.ownSubject || value.subject === 'plane') return false;
  if (followsHit) return term !== 'position' || value.subject === 'hit';
  if (value.subject === 'hit') return term !== 'distance' || after[0] === 'point';
  return term === 'point' && after[0] === 'normal' && after[1] === 'distance';
}

/** `known` are the roles that a form has given it. */
function guessRole(around: Surroundings, known: Role[] | undefined): Guess {
  const guess = known ? { roles: known, isQuestion: known.length > 1 } : guessByCount(around);
  const { subject, unit } = around.value;
  const isOfRay = ['start', 'direction', 'end', 'range'].includes(around.term);
  // Read as a sphere or a box, a cylinder's numbers would give a false verdict.
  const isAmbiguous = (subject === 'unread' && !isOfRay) || !KNOWN_UNIT.test(unit ?? '');
  return isAmbiguous ? ask('ignore', ...guess.roles.filter((role) => role !== 'ignore')) : guess;
}

function guessByCount(around: Surroundings): Guess {
  const { numbers, phrase } = around.value;
  if (numbers.length === 1) return guessScalar(around);
  if (numbers.length === 3) return guessVector(around);
  if (numbers.length === 9 || numbers.length === 16) return guessMatrix(around.value);
  if (numbers.length !== 4) return ask('ignore');
  const hasBody = around.count('halfSize', 'size', 'scale', 'position', 'min', 'capsuleRadius') > 0;
  return /rot|quat|orient/.test(phrase) && hasBody ? sure('rotation') : ask('rotation', 'ignore');
}

/** The place of the translation tells the layout. A pure rotation could be either, unless its labels say. */
function guessMatrix({ numbers, phrase }: Logged): Guess {
  const byRows = transposed(numbers);
  if (/inverse|projection|view|to local/.test(phrase)) return ask('ignore', 'matrixByAxes', 'matrixByRows');
  if (numbers.length === 16 && !isPose(byRows)) return sure('matrixByAxes');
  if (numbers.length === 16 && !isPose(numbers)) return sure('matrixByRows');
  const isSettled = /\b(elements|x|x axis)$/.test(phrase) || numbers.every((value, at) => value === byRows[at]);
  return isSettled ? sure('matrixByAxes') : ask('matrixByRows', 'matrixByAxes', 'ignore');
}

/** Only three.js logs the order beside the angles, and it uses radians. */
function guessAngles({ numbers, order, text }: Logged): Guess {
  if ((order && text.includes('_x')) || numbers.every((angle) => angle === 0)) return sure('radians');
  return numbers.some((angle) => Math.abs(angle) > 2 * Math.PI) ? sure('degrees') : ask('radians', 'degrees', 'ignore');
}

function guessVector(around: Surroundings): Guess {
  const { value, term, before, after, count } = around;
  const { subject } = value;
  if (subject === 'plane' && ['start', 'point', 'position', 'center'].includes(term)) return sure('planePoint');
  if (subject === 'triangle' && (term === 'unknown' || term === 'point')) return sure('corner');
  if (term === 'angles' || (term === 'unknown' && value.order)) return guessAngles(value);
  switch (term) {
    case 'start':
      // Unreal calls the middle of a box its origin, and Godot the position of a transform.
      if (after[0] === 'halfSize') return sure('box');
      if (value.ownSubject === 'sphere' && after[0] === 'radius' && count('start') > 1) return sure('sphere');
      return before === 'matrixByAxes' && after[0] !== 'direction' && after[0] !== 'end'
        ? sure('position')
        : sure(term);
    case 'delta':
      return count('direction', 'end') > 0 ? ask('ignore', term) : sure(term);
    case 'target':
      if (after[0] === 'radius' && count('direction', 'end') > 0) return sure('sphere');
      return count('direction', 'end') > 0 ? ask('position', 'sphere', 'ignore') : ask('end', 'delta', 'position');
    case 'normal':
      return isPlane(around) ? sure(term) : ask(term, 'ignore');
    case 'center':
      return guessCenter(around);
    case 'position':
      return guessPosition(around);
    case 'corner':
      return after[0] === 'radius' && count('corner') < 3 ? sure('sphere') : sure(term);
    case 'point':
      return before === 'normal' ? ask('planePoint', 'ignore') : ask('ignore', 'planePoint', 'sphere');
    default:
      return isRole(term) ? sure(term) : guessUnnamed(around);
  }
}

/** A normal and a distance may as well be those of a hit. Unity and Godot put a plane's in brackets of their own. */
function isPlane({ value, after }: Surroundings): boolean {
  const isBracketed = value.scope.parent !== undefined && after[0] === 'distance' && after[1] !== 'point';
  return value.subject === 'plane' || after[0] === 'constant' || isBracketed;
}

function guessCenter({ value, before, after, count }: Surroundings): Guess {
  if (isBoxSize(after[0])) return sure('box');
  if (after[0] === 'radius' || after[0] === 'diameter') return sure('sphere');
  if (value.subject === 'box' || value.subject === 'sphere') return sure(value.subject);
  const hasBox = count('halfSize', 'size', 'scale') > 0;
  const hasSphere = count('radius', 'diameter') > 0;
  if (hasBox !== hasSphere) return sure(hasBox ? 'box' : 'sphere');
  return isBoxSize(before) ? ask('box', 'sphere') : ask('sphere', 'box');
}

function guessPosition({ value, after, count }: Surroundings): Guess {
  const isOfRay = value.ownSubject === 'ray' || after[0] === 'direction' || after[0] === 'end';
  if (isOfRay && count('start') === 0) return sure('start');
  // The position of Godot's AABB is its lowest corner.
  if (after[0] === 'size') return value.label === 'P' ? sure('min') : ask('box', 'min');
  const bodies = count('halfSize', 'size', 'radius', 'diameter', 'min', 'capsuleRadius') || count('scale');
  const places = count('position', 'center', 'sphere', 'box', 'min');
  if (places <= bodies) return sure('position');
  return count('start') === 0 ? ask('start', 'position', 'ignore') : ask('position', 'ignore');
}

function guessUnnamed({ value, before, after, count }: Surroundings): Guess {
  const { ownSubject } = value;
  if (ownSubject === 'sphere' && after[0] === 'radius') return sure('sphere');
  if (isBoxSize(after[0])) return after[0] === 'halfSize' && ownSubject === 'box' ? sure('box') : ask('box', 'min');
  if (count('start') === 0) return ask('start', 'sphere', 'corner');
  if (count('direction', 'end', 'delta') === 0) {
    return Math.abs(Math.hypot(...value.numbers) - 1) < 0.02 ? ask('direction', 'end') : ask('end', 'direction');
  }
  if (before === 'normal') return ask('planePoint', 'ignore');
  if (before === 'box') return ask('halfSize', 'size');
  if (after[0] === 'radius') return ask('sphere', 'ignore');
  return before === 'corner' ? ask('corner', 'sphere', 'ignore') : ask('sphere', 'corner', 'box', 'ignore');
}

function guessScalar(around: Surroundings): Guess {
  const { value, term, engine, before, count } = around;
  if (before === 'normal' && (term === 'distance' || term === 'unknown')) {
    // Godot's D is the plane's distance along its normal. Unity's distance has the opposite sign.
    if (value.label === 'D') return sure('offset');
    return engine === 'Unity' && term === 'distance' ? sure('constant') : ask('constant', 'offset', 'ignore');
  }
  if (term === 'radius') return guessRadius(around);
  if (term === 'distance') return count('range') > 0 ? ask('ignore', 'range') : ask('range', 'ignore');
  // Other engines have layers too, but their logs do not say which of them a body is on.
  if ((term === 'mask' || term === 'layers') && engine !== 'hitlab') return sure('ignore');
  if (term === 'range' && count('range') > Math.max(count('start'), 1)) return ask('range', 'ignore');
  if (isRole(term)) return sure(term);
  if (/\bheight$/.test(value.phrase)) return ask('ignore', 'height');
  if (/\b(size|side|edge)$/.test(value.phrase)) return ask('size', 'halfSize', 'ignore');
  const lacksRadius = count('sphere') > count('radius', 'diameter');
  return lacksRadius ? ask('radius', 'range', 'ignore') : ask('ignore', 'range', 'sweepRadius');
}

function guessRadius({ value, before, after, hasSweep, count }: Surroundings): Guess {
  if (before === 'sphere' || before === 'position') return sure('radius');
  const places = count('sphere', 'center', 'position') - count('halfSize', 'size');
  if (value.subject === 'sweep' || (hasSweep && count('radius') > places && count('sweepRadius') === 0)) {
    return sure('sweepRadius');
  }
  const isOfSphere = value.subject === 'sphere' || after[0] === 'center' || after[0] === 'position';
  return isOfSphere && count('radius') <= places ? sure('radius') : ask('sweepRadius', 'radius', 'ignore');
}
