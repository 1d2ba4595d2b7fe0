/** What a value's own label says that it is, before its neighbours are considered. */

import { phraseOf, type Scope } from './labels.js';
import type { Logged } from './read-log.js';
import type { Role } from './roles.js';

/** A role, or a word that has several meanings. */
export type Term = Role | 'center' | 'point' | 'target' | 'angles' | 'distance' | 'unknown';

/** `startPos` and `end location` say no more than `start` and `end`. */
const PLACE = '(?: (?:pos|position|point|loc|location|corner))?';
const ending = (words: string) => new RegExp(`(?:^| )(?:${words})(?: (?:world|ws|vector|vec|value))?$`);

/** The first pattern that a phrase matches gives its term. */
const VECTOR_TERMS: [RegExp, Term][] = [
  [ending('recip|inv(?:erse)? dir(?:ection)?|barycentric|barycoord|colou?r|up|gravity'), 'ignore'],
  [ending('rotator'), 'rotator'],
  [ending('euler angles|deg(?:rees)?'), 'degrees'],
  [ending('rad(?:ians)?'), 'radians'],
  [ending('rot|rotation|euler|angles|orientation'), 'angles'],
  [ending('dir|direction|forward|fwd|heading|^d|rd'), 'direction'],
  [ending(`(?:origin|orig|start|from|source|src)${PLACE}|^o|ro`), 'start'],
  [ending('cast to|delta|motion|displacement'), 'delta'],
  [ending(`(?:end|to|dest|destination)${PLACE}`), 'end'],
  [ending(`target${PLACE}`), 'target'],
  [ending('extents?|half ?(?:size|extents?|widths?|lengths?)|half'), 'halfSize'],
  [ending('size|dimensions|^s'), 'size'],
  [ending('scale|scaling'), 'scale'],
  [ending(`(?:min|mins|minimum|lower)${PLACE}`), 'min'],
  [ending(`(?:max|maxs|maximum|upper)${PLACE}`), 'max'],
  [ending('normal|^n'), 'normal'],
  [ending(`(?:center|centre)${PLACE}`), 'center'],
  [ending('[abc]|(?:v|p|vertex|vert|corner) ?\\d'), 'corner'],
  [ending('pos|position|translation|loc|location|at|^p'), 'position'],
  [ending('point'), 'point'],
];

const SCALAR_TERMS: [RegExp, Term][] = [
  [/\b(?:sqr?|squared?|inv|inverse)\b/, 'unknown'],
  [ending('id|index|idx|frame|tick|line|count|version|name|entity|fps|threshold|mass|friction|restitution'), 'ignore'],
  [ending('layer(?: ?mask)?|collision mask|exclude'), 'ignore'],
  [ending('(?:raycast|sphere ?cast) ?all'), 'all'],
  [ending('back faces'), 'backFaces'],
  [ending('solid'), 'solid'],
  [ending('mask'), 'mask'],
  [ending('layers'), 'layers'],
  [ending('(?:cast|sweep|trace|probe) ?(?:radius|r)'), 'sweepRadius'],
  [ending('\\w*radius|rad|r'), 'radius'],
  [ending('diameter'), 'diameter'],
  [ending('max (?:toi|time of impact)'), 'maxTime'],
  [ending('min ?(?:dist|distance|range|t)|t ?min|near'), 'minDistance'],
  [ending('max ?(?:dist|distance|len|length|t)?|maximum distance|t ?max|far|range|reach'), 'range'],
  [ending('(?:ray|cast|trace|sweep) ?(?:len|length|dist|distance)'), 'range'],
  [ending('dist|distance|len|length|d|t|toi|time|fraction'), 'distance'],
  [ending('constant'), 'constant'],
  [ending('half ?(?:size|extents?)'), 'halfSize'],
  [ending('scale'), 'scale'],
];

/** Parts of an object that do not describe the case. */
const OTHER_SCOPE = /^(?:params|layers|metadata|expect|material|user data|uv1?|exclude)\b/;
const CAMERA_SCOPE = /\bcamera$/;
const NOT_A_LENGTH = /^(?:ms|s|us|ns|fps|hz|px|[kmg]b)$/;

/** No log nests deeper, and looking farther would let one that did hold up the page. */
const MAX_DEPTH = 16;

function isWithin(scope: Scope | undefined, test: (scope: Scope) => boolean | undefined, depth = 0): boolean {
  return scope !== undefined && depth < MAX_DEPTH && (test(scope) || isWithin(scope.parent, test, depth + 1));
}

const isWithinNamed = ({ scope }: Logged, name: RegExp) => isWithin(scope, ({ words }) => name.test(phraseOf(words)));

function ownTerm(value: Logged): Term {
  const { numbers, phrase, scope, unit } = value;
  if (isWithinNamed(value, OTHER_SCOPE) || (phrase !== 'layers' && OTHER_SCOPE.test(phrase))) return 'ignore';
  if (isWithin(scope, ({ isHit, parent }) => parent && isHit) || NOT_A_LENGTH.test(unit ?? '')) return 'ignore';
  if (numbers.length === 3 && /^(?:°|deg)/.test(unit ?? '')) return 'degrees';
  const table = { 1: SCALAR_TERMS, 3: VECTOR_TERMS }[numbers.length];
  return table?.find(([pattern]) => pattern.test(phrase))?.[1] ?? 'unknown';
}

export function termsOf(values: readonly Logged[]): Term[] {
  const terms = values.map(ownTerm);
  // A camera matters only when the ray is known by nothing else.
  const isCamera = values.map((value) => value.ownSubject === 'camera' || isWithinNamed(value, CAMERA_SCOPE));
  const hasOwnRay = terms.some((term, index) => term === 'start' && !isCamera[index]);
  const hasOwnAim = terms.some((term, index) => (term === 'direction' || term === 'end') && !isCamera[index]);
  return terms.map((term, index) => (hasOwnRay && hasOwnAim && isCamera[index] ? 'ignore' : term));
}
