import type { TestId } from './tests.js';

const HELPERS = {
  sub: 'const sub = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];',
  dot: 'const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];',
  cross: `const cross = (a, b) =>
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];`,
};

function withHelpers(code: string): string {
  const used = Object.entries(HELPERS).filter(([name]) => code.includes(`${name}(`));
  return [code, used.map(([, helper]) => helper).join('\n')].join('\n\n').trimEnd();
}

/** What the editor starts with: each test as tutorials often print it, with the faults that they often have. */
export const STARTERS: Record<TestId, string> = {
  raySphere: withHelpers(`function raySphere(origin, direction, center, radius) {
    const offset = sub(origin, center);
    const b = dot(offset, direction);
    const c = dot(offset, offset) - radius * radius;
    if (b * b - c < 0) return null;
    const t = -b - Math.sqrt(b * b - c);
    return t >= 0 ? t : null;
}`),
  rayTriangle: withHelpers(`function rayTriangle(origin, direction, a, b, c) {
    const ab = sub(b, a), ac = sub(c, a), offset = sub(origin, a);
    const p = cross(direction, ac), q = cross(offset, ab);
    const det = dot(ab, p);
    if (Math.abs(det) < 1e-6) return null;
    const u = dot(offset, p) / det, v = dot(direction, q) / det;
    if (u < 0 || v < 0 || u + v > 1) return null;
    const t = dot(ac, q) / det;
    return t >= 0 ? t : null;
}`),
  rayBox: withHelpers(`function rayBox(origin, direction, min, max) {
    let enter = 0, exit = Infinity;
    for (let axis = 0; axis < 3; axis++) {
        const first = (min[axis] - origin[axis]) / direction[axis];
        const second = (max[axis] - origin[axis]) / direction[axis];
        enter = Math.max(enter, Math.min(first, second));
        exit = Math.min(exit, Math.max(first, second));
    }
    return enter <= exit ? enter : null;
}`),
  sweepSphere: withHelpers(`function sweepSphere(origin, direction, sweepRadius, center, radius) {
    const reach = sweepRadius + radius;
    const toCenter = sub(center, origin);
    const along = dot(toCenter, direction);
    const gapSquared = dot(toCenter, toCenter) - along * along;
    if (along < 0 || gapSquared > reach * reach) return null;
    return Math.max(along - Math.sqrt(reach * reach - gapSquared), 0);
}`),
  sweepTriangle: withHelpers(`function sweepTriangle(origin, direction, radius, a, b, c) {
    const area = cross(sub(b, a), sub(c, a));
    const normal = area.map((value) => value / Math.hypot(...area));
    const height = dot(sub(origin, a), normal);
    const t = (Math.sign(height) * radius - height) / dot(direction, normal);
    if (!(t >= 0 && t < Infinity)) return null;
    const center = origin.map((value, axis) => value + t * direction[axis]);
    const isInside = (p, q) => dot(cross(sub(q, p), sub(center, p)), normal) >= 0;
    return isInside(a, b) && isInside(b, c) && isInside(c, a) ? t : null;
}`),
};
