/** Lays out a body's `matrix`, or the `shear` that one leaves. */

import { HitlabError } from './errors.js';
import { BODY_MATRIX, BODY_SHEAR } from './generated/figure-table.js';
import { isList, readNumber, refuse, writeVec3 } from './runtime/arguments.js';
import { wholeBindings } from './runtime/instances.js';
import type { BodyOptions } from './types.js';

const SET_BY_MATRIX = ['position', 'rotation', 'scale', 'shear'] as const;

export function stageMatrix(out: Float64Array, body: Partial<BodyOptions>): void {
  wholeBindings('a matrix or a shear');
  const { matrix, shear } = body;
  if (shear !== undefined) writeVec3(out, BODY_SHEAR, shear, 'shear');
  if (matrix === undefined) return;

  const clash = SET_BY_MATRIX.find((key) => body[key] !== undefined);
  if (clash) throw new HitlabError('invalid-argument', `matrix takes the place of ${clash}: give one or the other`);
  const numbers: unknown = isList(matrix) ? matrix : matrix?.elements;
  if (!isList(numbers) || numbers.length !== 16) refuse('matrix', '16 numbers, by columns', matrix);
  for (let at = 0; at < 16; at++) {
    const number = numbers[at];
    out[BODY_MATRIX + at] = Number.isFinite(number) ? (number as number) : readNumber(number, `matrix[${at}]`);
  }
}
