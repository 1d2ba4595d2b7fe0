/** Says what a log calls each of its values, from the words and the brackets round them. */

import { type Found, TAKEN } from './find-values.js';

/** The things that a log can speak of. The last of them in a phrase is its subject. */
const SUBJECTS = {
  boxCast: /\bbox ?(?:cast|trace)\b/,
  capsuleCast: /\bcapsule ?(?:cast|trace)\b/,
  capsule: /\b(?:capsule|character controller)\b/,
  unread: /\b(?:shape ?(?:cast|trace)|cylinder|cone|quad)\b/,
  sweep: /\b(?:sphere ?(?:cast|trace)|sweep|swept)\b/,
  ray: /\b(?:ray(?: ?cast(?:er)?)?|line ?(?:cast|trace)|trace)\b/,
  sphere: /\b(?:sphere|ball)\b/,
  box: /\b(?:box|cube|cuboid|aabb|obb|bounds)\b/,
  plane: /\bplane\b/,
  triangle: /\b(?:tri|triangle|vertices|verts)\b/,
  hit: /\b(?:hit|impact|intersection|contact)s?\b/,
  camera: /\b(?:cam|camera)\b/,
};

export type Subject = keyof typeof SUBJECTS;

const ANY_SUBJECT = new RegExp(
  Object.entries(SUBJECTS)
    .map(([subject, { source }]) => `(?<${subject}>${source})`)
    .join('|'),
  'g',
);

/** Words that stand between a label and its numbers. */
const FILLER =
  /^(?:_?(?:[dfi]?vec(?:tor)?\d?[adf]?|dir3a?|float[34]?|f(?:32|64)|float\d+array|array|object)|new|three|glm|splat|is(?:vector|euler|quat|matrix)\w*|is|was|of|true|some|mathf?|[XYZ]{3})$/i;
/** Types that are a label only where there is no other. */
const TYPE_NAME = /^_?(?:d?f?quat(?:ernion)?|euler|mat(?:rix)?[34]a?|affine3a?|point3?)$/i;
/** Fields that only the result of a query has. */
const HIT_FIELD = /^(?:collider_id|face_?index|frontFace|barycoord)$/i;
const TOKEN = new RegExp(`[\\p{L}_][\\p{L}\\d_]*(?:\\.[\\p{L}_][\\p{L}\\d_]*)*|[()[\\]{},;|\\n]|${TAKEN}`, 'gu');
const MAX_WORDS = 8;

/** What lies between a pair of brackets. */
export interface Scope {
  parent?: Scope;
  /** The words before the opening bracket. */
  words: string[];
  /** What was last spoken of in it. */
  subject?: Subject;
  /** It holds the result of a query. */
  isHit?: boolean;
  hasValue?: boolean;
}

export interface Labelled extends Found {
  /** The word before it, as it was written. Empty if there is none. */
  label: string;
  /** The phrase before it in lower case, with `maxDist` as `max dist`. */
  phrase: string;
  /** What that phrase speaks of. */
  ownSubject?: Subject;
  /** The same, or else what its line or its brackets speak of. */
  subject?: Subject;
  scope: Scope;
}

export function phraseOf(words: readonly string[]): string {
  const parted = words.join(' ').replace(/([a-z])([A-Z])/g, '$1 $2');
  return parted
    .toLowerCase()
    .replace(/[\s._]+/g, ' ')
    .replace(/ ?[23] ?d\b/g, '')
    .trim();
}

function subjectOf(words: readonly string[]): Subject | undefined {
  const groups = [...phraseOf(words).matchAll(ANY_SUBJECT)].at(-1)?.groups ?? {};
  return Object.keys(groups).find((subject) => groups[subject]) as Subject | undefined;
}

/** `rest` is the text with each value blanked out. */
export function labelValues(found: readonly Found[], rest: string): Labelled[] {
  const byStart = new Map(found.map((value) => [value.start, value]));
  const labelled: Labelled[] = [];
  let scope: Scope = { words: [] };
  let words: string[] = [];
  /** A line with no value is a heading, whose words label a value that starts the next line. */
  let heading: string[] = [];
  let lineHasValue = false;

  for (const { 0: token, index } of rest.matchAll(TOKEN)) {
    if (token === TAKEN) {
      const value = byStart.get(index);
      if (!value) continue;
      labelled.push(labelValue(value, words.length > 0 ? words : heading, scope));
      lineHasValue = true;
    } else if ('([{'.includes(token)) {
      scope = { parent: scope, words: words.length > 0 ? words : heading, subject: scope.subject };
    } else if (')]}'.includes(token)) {
      scope = scope.parent ?? scope;
    } else if (token === '\n') {
      if (lineHasValue && !scope.parent) scope.subject = undefined;
      if (words.length > 0) heading = lineHasValue || words.length > 3 ? [] : words;
      words = [];
      lineHasValue = false;
      continue;
    } else if (!',;|'.includes(token)) {
      const parts = token.split('.').filter((part) => !FILLER.test(part));
      const word = parts.join('.');
      const followsLabel = words.length > 0 && /[:=]\s*(new )?$/.test(rest.slice(Math.max(index - 8, 0), index));
      if (word && !(followsLabel && TYPE_NAME.test(word))) words = [...words.slice(1 - MAX_WORDS), word];
      // The argument `out hit` of a call does not make the later ones fields of a hit.
      if (words[0] !== 'out') scope.subject = subjectOf(words) ?? scope.subject;
      scope.isHit ||= HIT_FIELD.test(token);
      continue;
    }
    words = [];
    heading = [];
  }
  return labelled;
}

/** In `origin: Dir3(Vec3(…))` the brackets only wrap the value, so its label is found outside them. */
function labelValue(value: Found, ownWords: string[], innermost: Scope): Labelled {
  let words = ownWords;
  let scope = innermost;
  while (words.length === 0 && scope.parent && !scope.hasValue) {
    scope.hasValue = true;
    words = scope.words;
    scope = scope.parent;
  }
  scope.hasValue = true;
  if (value.impliedLabel) words = [...words, value.impliedLabel];
  const ownSubject = subjectOf(words);
  const subject = ownSubject ?? innermost.subject;
  return { ...value, label: words.at(-1) ?? '', phrase: phraseOf(words), ownSubject, subject, scope };
}
