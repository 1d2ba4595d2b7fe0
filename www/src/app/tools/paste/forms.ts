/**
 * Capsules, box casts and capsule casts. Their words (centre, radius, rotation) are those of other things too, so each
 * is read as a whole: a form, whose slots the values that follow its name fill.
 */

import type { Engine } from './axes.js';
import type { Subject } from './labels.js';
import type { Logged } from './read-log.js';
import { ROLES, type Role } from './roles.js';
import type { Term } from './terms.js';

/** What a value fills in. Only `ends` is filled twice. */
type Slot = 'place' | 'ends' | 'size' | 'height' | 'aim' | 'turn' | 'range';

interface Field {
  slot: Slot;
  /** What the value is called: one of these terms, or a phrase like this. */
  named: Term[] | RegExp;
  /** Several make it a question. */
  roles: Role[] | ((engine: Engine | undefined) => Role[]);
}

interface Form {
  fields: Field[];
  /** The roles of values that have no label, in the order of Unity's arguments. */
  positional: Role[];
  /** It is whole once it has these, and a place. */
  needs: Slot[];
}

const END_POINT = /\b(?:(?:point|p|end) ?[012ab]|top|bottom)$/;
const HALF_HEIGHT = /\bhalf ?(?:height|length)$/;
const HEIGHT = /\bheight$/;

/** Unreal's half height takes in a cap. Those of hitlab, Bevy and Rapier are of the straight part alone. */
const halfHeightRoles = (whole: Role, straight: Role) => (engine: Engine | undefined) => {
  if (engine === 'Unreal') return [whole];
  return engine === 'hitlab' || engine === 'glam or Bevy' ? [straight] : [straight, whole];
};

const CAST_FIELDS: Field[] = [
  { slot: 'place', named: ['start', 'center', 'position'], roles: ['start'] },
  { slot: 'aim', named: ['direction'], roles: ['direction'] },
  { slot: 'aim', named: ['end'], roles: ['end'] },
  { slot: 'range', named: ['range', 'distance'], roles: ['range'] },
  { slot: 'turn', named: ['rotator'], roles: ['sweepRotator'] },
  { slot: 'turn', named: ['angles', 'degrees'], roles: ['sweepDegrees'] },
  { slot: 'turn', named: /rot|quat|orient/, roles: ['sweepRotation'] },
];

const FORMS: Partial<Record<Subject, Form>> = {
  boxCast: {
    fields: [
      { slot: 'size', named: ['halfSize'], roles: ['sweepHalfSize'] },
      { slot: 'size', named: ['size'], roles: ['sweepSize'] },
      ...CAST_FIELDS,
    ],
    positional: ['start', 'sweepHalfSize', 'direction', 'sweepRotation', 'range'],
    needs: ['size', 'aim'],
  },
  capsuleCast: {
    fields: [
      { slot: 'ends', named: END_POINT, roles: ['sweepEnd'] },
      { slot: 'size', named: ['radius', 'sweepRadius'], roles: ['sweepRadius'] },
      { slot: 'height', named: HALF_HEIGHT, roles: halfHeightRoles('sweepHalfWhole', 'sweepHalfHeight') },
      { slot: 'height', named: HEIGHT, roles: ['sweepHeight'] },
      ...CAST_FIELDS,
    ],
    positional: ['sweepEnd', 'sweepRadius', 'direction', 'range'],
    needs: ['size', 'height', 'aim'],
  },
  capsule: {
    fields: [
      { slot: 'ends', named: END_POINT, roles: ['capsuleEnd'] },
      { slot: 'ends', named: ['start', 'end'], roles: ['capsuleEnd'] },
      { slot: 'place', named: ['center'], roles: ['capsule'] },
      { slot: 'size', named: ['radius'], roles: ['capsuleRadius'] },
      { slot: 'height', named: HALF_HEIGHT, roles: halfHeightRoles('halfWhole', 'halfHeight') },
      // Unity and Godot measure from tip to tip, and three.js the straight part.
      {
        slot: 'height',
        named: /\b(?:height|length)$/,
        roles: (engine) => [engine === 'three.js' ? 'straight' : 'height'],
      },
      { slot: 'turn', named: /\b(?:direction|axis)$/, roles: ['axis'] },
    ],
    positional: [],
    needs: ['size', 'height'],
  },
};

/** The form that a value begins: by its subject, or else by labels that only that form has. */
function subjectBegunAt(values: readonly Logged[], terms: readonly Term[], index: number): Subject | undefined {
  const { subject, phrase } = values[index];
  if (subject && subject in FORMS) return subject;
  if (subject && subject !== 'hit') return undefined;
  const isAimedFromNowhere = terms.includes('direction') && !terms.includes('start');
  if (/\bpoint ?1$/.test(phrase) && terms[index + 2] === 'radius') {
    return terms[index + 3] === 'direction' ? 'capsuleCast' : 'capsule';
  }
  const isBoxCast = terms[index] === 'center' && terms[index + 1] === 'halfSize' && terms[index + 2] === 'direction';
  return isBoxCast && isAimedFromNowhere ? 'boxCast' : undefined;
}

/** One form, as it is being filled. */
class FormReader {
  private readonly filled: Slot[] = [];
  private hasPosition = false;

  constructor(
    readonly subject: Subject,
    private readonly form: Form,
    private readonly engine: Engine | undefined,
  ) {}

  /** The value's roles; none if it is not of this form; `undefined` if it shows that the form has ended. */
  take(value: Logged, term: Term): Role[] | undefined {
    const isOwn = value.subject === this.subject;
    if (value.subject === 'hit' && ['point', 'position', 'normal', 'distance'].includes(term)) return [];
    if (!isOwn && value.subject && value.subject !== 'hit') return undefined;
    const field = this.namedField(value, term) ?? this.positionalField(value, term);
    if (!field) {
      this.hasPosition ||= term === 'position' || term === 'rotator' || value.numbers.length > 4;
      return [];
    }
    // On later lines, a whole form takes only its options. Unity's ray is never a capsule's ends.
    const isOption = field.slot === 'turn' || (field.slot === 'range' && term === 'range');
    const isRay = this.subject === 'capsule' && (term === 'start' || term === 'end');
    if (!this.hasRoomFor(field.slot) || (!isOwn && (isRay || (this.isWhole && !isOption)))) return undefined;
    this.filled.push(field.slot);
    return this.rolesOf(field);
  }

  private get isWhole(): boolean {
    const lacksRoom = (slot: Slot) => !this.hasRoomFor(slot);
    const isPlaced = this.hasPosition || (lacksRoom('place') && lacksRoom('ends'));
    return isPlaced && this.form.needs.every(lacksRoom);
  }

  /** Two ends stand for a place and a height. */
  private hasRoomFor(slot: Slot): boolean {
    const count = (wanted: Slot) => this.filled.filter((each) => each === wanted).length;
    if (slot === 'ends') return count('ends') < 2 && count('place') === 0;
    return count(slot) === 0 && !((slot === 'place' || slot === 'height') && count('ends') > 0);
  }

  private rolesOf({ roles }: Field): Role[] {
    return Array.isArray(roles) ? roles : roles(this.engine);
  }

  private fits(field: Field, { numbers }: Logged): boolean {
    return ROLES[this.rolesOf(field)[0]].some((entry) => entry === numbers.length);
  }

  private namedField(value: Logged, term: Term): Field | undefined {
    const isNamed = ({ named }: Field) => (Array.isArray(named) ? named.includes(term) : named.test(value.phrase));
    return this.form.fields.find((field) => isNamed(field) && this.fits(field, value));
  }

  private positionalField(value: Logged, term: Term): Field | undefined {
    const hasNoLabel = term === 'unknown' && (value.phrase === '' || value.ownSubject === this.subject);
    if (!hasNoLabel || value.subject !== this.subject) return undefined;
    const fields = this.form.positional.flatMap((role) =>
      this.form.fields.filter((field) => this.rolesOf(field)[0] === role),
    );
    return fields.find((field) => this.hasRoomFor(field.slot) && this.fits(field, value));
  }
}

/** The likely roles of the values that are part of a form, by their places. */
export function rolesByForm(values: readonly Logged[], terms: readonly Term[], engine?: Engine): Map<number, Role[]> {
  const found = new Map<number, Role[]>();
  let filling: FormReader | undefined;
  values.forEach((value, index) => {
    let roles = terms[index] === 'ignore' ? [] : filling?.take(value, terms[index]);
    if (!roles || (!filling && value.subject)) {
      const subject = subjectBegunAt(values, terms, index);
      const form = subject && FORMS[subject];
      filling = form ? new FormReader(subject, form, engine) : undefined;
      roles ??= filling?.take(value, terms[index]);
    }
    if (roles?.length) found.set(index, roles);
  });
  return found;
}
