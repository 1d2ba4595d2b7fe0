import type { QueryType } from '../../scene/queries/index.js';
import { LINE_TOOLS } from '../../scene/tools.js';
import type { ShapeType } from '../../shapes/index.js';

const circle = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const TRAY = 'M3.5 12.5v2a2 2 0 0 0 2 2h9a2 2 0 0 0 2-2v-2';

/** Strokes on a 20 by 20 grid. A kind of scene line has the icon of its name, or else `dot`. */
const PATHS = {
  add: 'M10 4v12M4 10h12',
  import: `M10 12.5v-9M6.5 7 10 3.5 13.5 7${TRAY}`,
  save: `M10 3.5v9M6.5 9l3.5 3.5L13.5 9${TRAY}`,
  open: 'M2.5 14.5v-9A1.5 1.5 0 0 1 4 4h3.5l2 2H16a1.5 1.5 0 0 1 1.5 1.5v7A1.5 1.5 0 0 1 16 16H4a1.5 1.5 0 0 1-1.5-1.5z',
  share: `${circle(5, 10, 2.2)}${circle(14.5, 4.8, 2.2)}${circle(14.5, 15.2, 2.2)}M7 8.9l5.5-3M7 11.1l5.5 3`,
  file: 'M11.5 2.5h-7v15h11v-11zM11.5 2.5v4h4',
  clock: `${circle(10, 10, 7)}M10 6v4l2.5 2`,
  play: 'M6.5 4v12l9.5-6z',
  character: `${circle(10, 4.5, 2)}M10 7.5v5M5.5 10.5 10 8l4.5 2.5M7 17.5l3-5 3 5`,
  undo: 'M7 4 3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8',
  redo: 'M13 4l3.5 3.5L13 11M16 7.5H8A4.25 4.25 0 0 0 8 16h4',
  theme: 'M16.5 12A7 7 0 1 1 8 3.5a6 6 0 0 0 8.5 8.5z',
  help: `${circle(10, 10, 7.5)}M7.8 8a2.2 2.2 0 1 1 3.3 1.9c-.7.4-1.1.8-1.1 1.5M10 14v.01`,
  more: `${circle(4.5, 10, 0.6)}${circle(10, 10, 0.6)}${circle(15.5, 10, 0.6)}`,
  close: 'M5.5 5.5l9 9M14.5 5.5l-9 9',
  check: 'M4.5 10.5 8 14l7.5-8',
  chevron: 'M8 5.5l4.5 4.5L8 14.5',
  warning: 'M10 3.2 17.5 16h-15zM10 8.3v3.2M10 13.8v.01',
  group: 'M10 3l7 3.5-7 3.5-7-3.5zM3 10l7 3.5 7-3.5M3 13.5l7 3.5 7-3.5',
  duplicate: 'M7 7h10v10H7zM4 13H3V3h10v1',
  delete: 'M3.5 5.5h13M7.5 5.5v-2h5v2M5 5.5l.8 11.4h8.4L15 5.5M8.5 9v4.5M11.5 9v4.5',
  translate: 'M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2M8 15.5l2 2 2-2M4.5 8l-2 2 2 2M15.5 8l2 2-2 2',
  rotate: 'M16.3 11.5a6.5 6.5 0 1 1-1.2-5.5l1.4 1.5M16.5 3.5v4h-4',
  scale: 'M3.5 11H9v5.5H3.5zM9 11l7.5-7.5M11.5 3.5h5v5',
  snap: 'M4 3.5h4V10a2 2 0 0 0 4 0V3.5h4V10a6 6 0 0 1-12 0zM4 7h4M12 7h4',
  collide: `${circle(8.5, 10, 4.5)}M13.5 3v14M13.5 7.5l3-2M13.5 11.5l3-2M13.5 15.5l3-2`,
  frame: `M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4${circle(10, 10, 2.2)}`,
  eye: `M2 10s2.8-5.5 8-5.5S18 10 18 10s-2.8 5.5-8 5.5S2 10 2 10z${circle(10, 10, 2.3)}`,
  labs: 'M7.5 3h5M8.5 3v5L4 15.2A1.2 1.2 0 0 0 5 17h10a1.2 1.2 0 0 0 1-1.8L11.5 8V3M6 12.5h8',
  lesson: 'M10 5.5C8.5 4 6 3.8 3 4v11c3-.2 5.5 0 7 1.5 1.5-1.5 4-1.7 7-1.5V4c-3-.2-5.5 0-7 1.5zv11',
  controls: `M3 6h2M9 6h8M3 14h8M15 14h2${circle(7, 6, 2)}${circle(13, 14, 2)}`,
  code: 'M7 6l-4 4 4 4M13 6l4 4-4 4',
  select: 'M4.5 3.5 16 9l-5 2-2 5z',
  results: `${circle(10, 10, 6)}${circle(10, 10, 1)}M10 2v3M10 15v3M2 10h3M15 10h3`,
  text: 'M3.5 5h13M3.5 10h9M3.5 15h11',
  dot: circle(10, 10, 2.5),
  camera: 'M2.5 5.5H13v9H2.5zM13 9l4.5-2.5v7L13 11',
  disc: `${circle(10, 10, 7)}M6 12l6-6M8 14l6-6`,
  polygon: 'M3 6l7 2.5L16 3l1 13-11 1z',
};

/** One of the icons above, or that of a kind of scene line. */
export type IconName = keyof typeof PATHS | ShapeType | QueryType;

const pathOf = (name: string): string | undefined =>
  Object.hasOwn(PATHS, name) ? PATHS[name as keyof typeof PATHS] : LINE_TOOLS[name]?.icon;

export function iconOfKind(kind: string): IconName {
  if (kind === 'ray2d') return 'ray';
  return pathOf(kind) ? (kind as IconName) : 'dot';
}

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={pathOf(name)} />
    </svg>
  );
}
