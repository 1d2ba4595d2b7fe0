import type { LabEntry } from '../lab-kit/lab.js';

/** Every lab, in the order that the playground lists them. */
export const LABS: readonly LabEntry[] = [
  {
    id: 'rays',
    title: 'Rays: start and direction, or start and end',
    group: 'Lessons',
    load: () => import('./lessons/rays/index.js'),
  },
  { id: 'ray-sphere', title: 'Ray and sphere', group: 'Lessons', load: () => import('./lessons/ray-sphere/index.js') },
  { id: 'ray-plane', title: 'Ray and plane', group: 'Lessons', load: () => import('./lessons/ray-plane/index.js') },
  { id: 'ray-box', title: 'Ray and box', group: 'Lessons', load: () => import('./lessons/ray-box/index.js') },
  {
    id: 'ray-triangle',
    title: 'Ray and triangle, with weights',
    group: 'Lessons',
    load: () => import('./lessons/ray-triangle/index.js'),
  },
  {
    id: 'pixel-to-ray',
    title: 'From a pixel to a ray',
    group: 'Lessons',
    load: () => import('./lessons/pixel-to-ray/index.js'),
  },
  {
    id: 'bounding-volumes',
    title: 'Bounding volumes, and trees of them',
    group: 'Lessons',
    load: () => import('./lessons/bounding-volumes/index.js'),
  },
  {
    id: 'sphere-triangle',
    title: 'Sphere against face, edge and corner',
    group: 'Lessons',
    load: () => import('./lessons/sphere-triangle/index.js'),
  },
  {
    id: 'tunnelling',
    title: 'Tunnelling, and sweeps',
    group: 'Lessons',
    load: () => import('./lessons/tunnelling/index.js'),
  },
  {
    id: 'separating-axes',
    title: 'Separating axes',
    group: 'Lessons',
    load: () => import('./lessons/separating-axes/index.js'),
  },
  {
    id: 'gjk',
    title: 'The Minkowski difference, and GJK',
    group: 'Lessons',
    load: () => import('./lessons/gjk/index.js'),
  },
  {
    id: 'race',
    title: 'The race: brute force, tree and SIMD',
    group: 'Lessons',
    load: () => import('./lessons/race/index.js'),
  },
  { id: 'steps', title: 'A query, step by step', group: 'Lessons', load: () => import('./lessons/steps/index.js') },
  {
    id: 'crosshair',
    title: 'Crosshair and gravity gun',
    group: 'Picking',
    load: () => import('./picking/crosshair/index.js'),
  },
  { id: 'aim-assist', title: 'Aim assist', group: 'Picking', load: () => import('./picking/aim-assist/index.js') },
  { id: 'cursor', title: 'Cursor: pick and carry', group: 'Picking', load: () => import('./picking/cursor/index.js') },
  { id: 'brush', title: 'Brush and lasso', group: 'Picking', load: () => import('./picking/brush/index.js') },
  {
    id: 'marble',
    title: 'Marble run',
    group: 'Games',
    kinds: ['marble'],
    load: () => import('./games/marble/index.js'),
  },
  {
    id: 'polygons',
    title: 'Polygons: points, rays and overlaps',
    group: '2D',
    kinds: ['polygon', 'disc', 'point', 'ray2d'],
    load: () => import('./planar/polygons.js'),
  },
  {
    id: 'point-in-triangle',
    title: 'Point in triangle, three ways',
    group: '2D',
    load: () => import('./planar/point-in-triangle/index.js'),
  },
  {
    id: 'polygon-overlap',
    title: 'From boxes to polygons',
    group: '2D',
    load: () => import('./planar/polygon-overlap.js'),
  },
  { id: 'arena', title: 'Car arena, in Python', group: '2D', load: () => import('./games/arena/index.js') },
];
