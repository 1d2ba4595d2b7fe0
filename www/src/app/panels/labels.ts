/** Where a word of scene text is too terse for a label. */
const LABELS = new Map([
  ['spherecast', 'Sphere cast'],
  ['shapecast', 'Shape cast'],
  ['heightfield', 'Height field'],
  ['sensors', 'Sees sensors'],
  ['ray2d', 'Ray'],
  ['closest', 'Closest point'],
  ['let', 'Named value'],
  ['is', 'Value'],
  ['d', 'Corner d'],
  ['centered', 'Centred'],
  ['at', 'Position'],
  ['rotate', 'Rotation'],
  ['quat', 'Quaternion'],
  ['a', 'Corner a'],
  ['b', 'Corner b'],
  ['c', 'Corner c'],
  ['src', 'File'],
  ['builtin', 'Shape'],
  ['color', 'Colour'],
  ['all', 'All hits'],
  ['fov', 'Field of view'],
  ['colliderHalfExtents', 'Collider extents'],
]);

/** A kind or a key as a label: `halfExtents` is "Half extents". */
export function labelOf(word: string): string {
  return LABELS.get(word) ?? word[0].toUpperCase() + word.slice(1).replace(/[A-Z]/g, ' $&').toLowerCase();
}
