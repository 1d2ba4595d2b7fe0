/** A 4 × 4 affine matrix by columns, as glTF and three.js write it. */
export type Matrix = readonly number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** The matrix that applies `inner`, then `outer`. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  const product = [...IDENTITY];
  for (let column = 0; column < 16; column += 4) {
    for (let row = 0; row < 3; row++) {
      product[column + row] =
        outer[row] * inner[column] + outer[4 + row] * inner[column + 1] + outer[8 + row] * inner[column + 2];
      if (column === 12) product[column + row] += outer[12 + row];
    }
  }
  return product;
}

/** Scales, rotates, then moves. The quaternion need not have unit length, since files round it. */
export function composeMatrix(
  translation: readonly number[],
  rotation: readonly number[],
  scale: readonly number[],
): Matrix {
  const [x, y, z, w] = rotation;
  const twice = 2 / (x * x + y * y + z * z + w * w || 1);
  const axes = [
    [1 - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)],
    [twice * (x * y - z * w), 1 - twice * (x * x + z * z), twice * (y * z + x * w)],
    [twice * (x * z + y * w), twice * (y * z - x * w), 1 - twice * (x * x + y * y)],
  ];
  const matrix = [...IDENTITY];
  for (let row = 0; row < 3; row++) {
    for (let axis = 0; axis < 3; axis++) matrix[4 * axis + row] = axes[axis][row] * scale[axis];
    matrix[12 + row] = translation[row];
  }
  return matrix;
}

/** Of the three axes. */
export function determinantOf(m: Matrix): number {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);
}

/** Whether the matrix turns a shape inside out. */
export function mirrors(matrix: Matrix): boolean {
  return determinantOf(matrix) < 0;
}
