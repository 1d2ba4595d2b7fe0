/** Puts verdicts into words that a person can act on. */

import type { BodyState, QueryOptions } from '../types.js';
import type { Gap, TriangleVerdict, Verdict } from './types.js';

/** What a sentence needs to know besides the verdict. */
export interface Circumstances {
  body: BodyState;
  options: QueryOptions;
  isSweep: boolean;
  /** The length of a `linecast`, and otherwise `Infinity`. */
  lineLength: number;
  /** The query was `raycastAny`. */
  stopsAtFirst: boolean;
}

export function sentenceFor(verdict: Verdict, circumstances: Circumstances): string {
  const { outcome, margin, hit, gap } = verdict;
  const { body, options, isSweep, stopsAtFirst, lineLength } = circumstances;
  const distance = hit?.distance ?? 0;
  const range = rangeOf(circumstances);
  const otherwise = hit
    ? `; ${distance <= range ? 'otherwise it would be hit' : 'it is also out of range,'} at ${brief(distance)}`
    : '';
  switch (outcome) {
    case 'excluded':
      return `left out by ${excluderOf(options)}${otherwise}`;
    case 'sensor':
      return `a sensor, which a query sees only with sensors: true${otherwise}`;
    case 'masked':
      return `${layersOf(body.layers)}${otherwise}`;
    case 'missed':
      return gap ? missBy(margin, gap, circumstances) : 'missed';
    case 'behind':
      return distance > 0
        ? `ends at ${apart(distance, distance + margin)}, before the minimum distance of ${apart(distance + margin, distance)}`
        : `lies ${brief(margin - (options.minDistance ?? 0))} behind the start; the direction points away from it`;
    case 'back-face':
      return `hit from behind, and back faces are off${otherwise}`;
    case 'beyond-range': {
      const limit = range === lineLength ? 'the line ends at' : 'the range is';
      return `would hit at ${apart(distance, range)}, but ${limit} ${apart(range, distance)}`;
    }
    case 'occluded':
      if (stopsAtFirst) return `would hit at ${brief(distance)}, but the query stopped at the first hit that it found`;
      if (margin === 0) return `would hit at ${brief(distance)}, but loses the tie to another hit there`;
      return `would hit at ${apart(distance, distance - margin)}, but something is in the way at ${apart(distance - margin, distance)}`;
    case 'hit':
      if (hit?.inside) return `${isSweep ? 'starts in overlap' : 'starts inside'}, ${brief(hit.depth)} deep`;
      return `hit ${hit?.frontFace ? '' : 'from behind '}at ${brief(distance)}${onTriangle(hit?.triangle, body)}`;
  }
}

export function sentenceForTriangle(verdict: TriangleVerdict, circumstances: Circumstances): string {
  // The triangle's number leads the sentence, so the rest speaks of it as a lone triangle.
  const why = sentenceFor(verdict, { ...circumstances, body: { ...circumstances.body, type: 'triangle' } });
  const subject = `triangle ${verdict.triangle}`;
  if (verdict.outcome === 'hit') return `${subject}: ${why}`;
  if (verdict.stage === 'body') return `${subject} was never tested, since its whole body was passed over: ${why}`;
  if (verdict.box) return `${subject} was skipped with its box, at depth ${verdict.box.depth} of the tree: ${why}`;
  return `${subject} was tested: ${why}`;
}

function excluderOf({ filter, exclude }: QueryOptions): string {
  if (!filter) return 'the exclude list';
  return exclude ? 'the exclude list or the filter' : 'the filter';
}

function rangeOf({ options, lineLength }: Circumstances): number {
  return Math.min(options.maxDistance ?? Number.POSITIVE_INFINITY, lineLength);
}

function missBy(margin: number, gap: Gap, circumstances: Circumstances): string {
  const { body, options, isSweep } = circumstances;
  const part = `${partOf(gap)}${hasManyTriangles(body) ? ` of triangle ${gap.triangle}` : ''}`;
  const start = options.minDistance ?? 0;
  const isAtStart = gap.distance - start <= 1e-9 * (start + margin);
  const scale = Math.max(...gap.to.map(Math.abs), gap.distance);
  if (margin > 1e-11 * scale) {
    if (isAtStart) return `starts ${brief(margin)} from ${part}, and never gets nearer`;
    const isAtEnd = gap.distance >= rangeOf(circumstances) * (1 - 1e-9);
    return isAtEnd
      ? `ends ${brief(margin)} from ${part}, and going farther would not hit it`
      : `passes ${brief(margin)} from ${part}`;
  }
  const isSurface = hasManyTriangles(body) || body.type === 'triangle' || body.type === 'quad';
  if (!isSurface && options.solid === false) return 'starts in it and never comes out, or only touches it';
  if (isAtStart) return `starts on ${part}, and does not move into it`;
  return isSweep || !isSurface ? `only grazes ${part}` : "runs in a triangle's own plane, which never counts as a hit";
}

function partOf({ feature, name }: Gap): string {
  if (name) return `the ${feature} ${name}`;
  return { surface: 'the surface', edge: 'an edge', corner: 'a corner' }[feature];
}

function onTriangle(triangle: number | undefined, body: BodyState): string {
  return hasManyTriangles(body) ? `, on triangle ${triangle}` : '';
}

function hasManyTriangles({ type }: BodyState): boolean {
  return type === 'mesh' || type === 'heightfield';
}

function layersOf(layers: number): string {
  const bits = Array.from({ length: 32 }, (_, bit) => bit).filter((bit) => (layers >>> bit) & 1);
  if (bits.length === 0) return 'on no layer, so no mask can see it';
  return `on ${bits.length > 1 ? 'layers' : 'layer'} ${bits.join(', ')}, which the mask leaves out`;
}

/** Four digits, or all of those before the point. */
export function brief(value: number, digits = 4): string {
  const whole = Math.ceil(Math.log10(Math.abs(value) + 1));
  return String(Number(value.toPrecision(Math.min(Math.max(digits, whole), 17))));
}

/** `value`, with as many digits as it takes to tell it from `other`. */
function apart(value: number, other: number): string {
  let digits = 4;
  while (digits < 17 && brief(value, digits) === brief(other, digits)) digits++;
  return brief(value, digits);
}
