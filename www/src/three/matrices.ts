// Which of three's matrices the trees can work with. Each function takes a matrix's `elements`.

import { determinantOf } from '../math/matrix.js';

/** Axes that span less than this share of the volume of a box with their lengths have no inverse to be trusted. */
const MIN_VOLUME = 1e-6;

export function isAffine(m: readonly number[]): boolean {
  return m[3] === 0 && m[7] === 0 && m[11] === 0 && m[15] === 1;
}

/**
 * Whether it is affine and finite, and either has an inverse or a scale of 0, with which three hits nothing. What a ray
 * does under any other matrix is left to three.
 */
export function isOrdinaryMatrix(m: readonly number[]): boolean {
  const determinant = determinantOf(m);
  const scaleX = m[0] * m[0] + m[1] * m[1] + m[2] * m[2];
  const scaleY = m[4] * m[4] + m[5] * m[5] + m[6] * m[6];
  const scaleZ = m[8] * m[8] + m[9] * m[9] + m[10] * m[10];
  const boxVolumeSquared = scaleX * scaleY * scaleZ;
  const isWellConditioned = determinant * determinant >= MIN_VOLUME * MIN_VOLUME * boxVolumeSquared;
  return isWellConditioned && isAffine(m) && Number.isFinite(boxVolumeSquared + m[12] + m[13] + m[14]);
}
