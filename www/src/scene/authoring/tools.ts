// The icons and first values of marks and values. Only the playground imports this.

import type { LineTools } from '../../shapes/kind.js';
import type { MarkKind, ValueKind } from '../authoring-slot.js';

export const AUTHORING_TOOLS: Record<MarkKind | ValueKind, LineTools> = {
  dot: { icon: 'M7.5 10a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0', firstValues: ({ point }) => ({ at: point(0) }) },
  segment: {
    icon: 'M4 16 16 4M2.5 14.5l3 3M14.5 2.5l3 3',
    firstValues: ({ point }) => ({ from: point(-1.5), to: point(1.5) }),
  },
  arrow: {
    icon: 'M3 10h14M12.5 5.5 17 10l-4.5 4.5',
    firstValues: ({ point }) => ({ from: point(-1, -0.5), to: point(1, 0.5) }),
  },
  label: { icon: 'M5 6V4h10v2M10 4v12M8 16h4', firstValues: ({ point }) => ({ at: point(0), text: 'A label' }) },
  angle: {
    icon: 'M13 4 3 16h14M7.5 10.6A7 7 0 0 1 10 16',
    firstValues: ({ point }) => ({ at: point(-1), from: point(1), to: point(0.4, 1.4) }),
  },
  dimension: {
    icon: 'M3 5v10M17 5v10M3 10h14M6 8l-3 2 3 2M14 8l3 2-3 2',
    firstValues: ({ point }) => ({ from: point(-1.5), to: point(1.5) }),
  },
  face: {
    icon: 'M3 16 8 4l9 9zM7 12l3-3M10 13l2-2',
    firstValues: ({ point }) => ({ a: point(-1, -0.7), b: point(1, -0.7), c: point(0, 1) }),
  },
  circle: {
    icon: 'M3 10a7 7 0 1 0 14 0a7 7 0 1 0-14 0M10 10v.01',
    firstValues: ({ point, length }) => ({ at: point(0), radius: length(1) }),
  },
  let: { icon: 'M4 7.5h12M4 12.5h12', firstValues: () => ({ is: '{1}' }) },
  slider: {
    icon: 'M3 10h7M14 10h3M10 10a2 2 0 1 0 4 0a2 2 0 1 0-4 0',
    firstValues: () => ({ min: 0, max: 2, value: 1 }),
  },
  clock: { icon: 'M3 10a7 7 0 1 0 14 0a7 7 0 1 0-14 0M10 6v4l2.5 2', firstValues: () => ({ max: 4 }) },
  stage: { icon: 'M3 16h4.5v-4H12V8h5V4', firstValues: () => ({ caption: 'What this step says' }) },
};
