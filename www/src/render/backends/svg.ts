import type { DisplayList, Palette, Size, TextRun } from '../display-list.js';
import { textColor, toHex } from '../palette.js';
import { axesOverlay } from '../picture/corner-axes.js';
import { groundPaths } from '../picture/ground.js';
import {
  LABEL_FONT_PIXELS,
  LabelLayout,
  type PlacedLabel,
  SCRIPT_DROPS,
  SCRIPT_SIZE,
} from '../picture/label-layout.js';
import { markPaths } from '../picture/marks.js';
import { Occluders } from '../picture/occluders.js';
import { type Pixel, Viewport } from '../viewport.js';
import type { Path } from './paths.js';
import { solidPaths } from './svg-solids.js';

export interface SvgOptions {
  list: DisplayList;
  size: Size;
  palette: Palette;
  /** What a screen reader says for the picture. */
  title?: string;
}

/** A picture as a whole SVG file. It needs the core to be initialised, and no DOM. */
export function renderSvg({ list, size, palette, title }: SvgOptions): string {
  const viewport = new Viewport(list.view, size);
  const occluders = new Occluders();
  try {
    occluders.sync(list.solids, list.extras);
    const paths = [
      ...groundPaths(list, viewport, palette, occluders.planes),
      ...solidPaths(list, viewport, palette),
      ...markPaths(list.marks, viewport, palette, list.flat ? null : occluders),
      ...(list.axes && !list.flat ? axesOverlay(viewport, palette) : []),
    ];
    const { width, height } = size;
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
      title ? `<title>${escapeText(title)}</title>` : '',
      `<rect width="100%" height="100%" fill="${palette.paper}"/>`,
      '<g fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">',
      ...paths.map(pathElement),
      '</g>',
      `<g font-family="system-ui, sans-serif" font-size="${LABEL_FONT_PIXELS}" font-weight="500" text-anchor="middle"`,
      ` stroke="${palette.paper}" stroke-width="3" stroke-linejoin="round" paint-order="stroke">`,
      ...new LabelLayout().place(list, viewport).map((label) => textElement(label, palette)),
      '</g>',
      '</svg>\n',
    ]
      .filter(Boolean)
      .join('\n');
  } finally {
    occluders.dispose();
  }
}

const short = (value: number) => Number(value.toFixed(1));
const place = ([x, y]: Pixel) => `${short(x)} ${short(y)}`;

function pathElement(path: Path): string {
  const { circle, sheen, opacity = 1 } = path;
  const runs = path.runs.filter((run) => run.length > 1);
  if (!circle && runs.length === 0) return '';
  const [gradientId, gradient] = sheen ? gradientElement(sheen) : [];
  const attributes = Object.entries({
    cx: circle && short(circle.center[0]),
    cy: circle && short(circle.center[1]),
    r: circle?.radius,
    d: runs.map((run) => `M${run.map(place).join(' ')}${path.closed ? 'Z' : ''}`).join(''),
    fill: gradientId ? `url(#${gradientId})` : path.fill,
    stroke: path.stroke,
    'stroke-width': path.stroke && path.width,
    'stroke-dasharray': path.dash?.join(' '),
    opacity: opacity < 1 ? opacity.toFixed(3) : undefined,
  }).filter(([, value]) => value !== undefined && value !== '');
  return `${gradient ?? ''}<${circle ? 'circle' : 'path'} ${attributes.map(([name, value]) => `${name}="${value}"`).join(' ')}/>`;
}

/** The id is made of the gradient's own numbers, so that figures inlined in one page cannot take each other's. */
function gradientElement({ center, radius, colors }: NonNullable<Path['sheen']>): [id: string, element: string] {
  const id = `sheen${[...center, radius].map(Math.round).join('_')}${colors[0].slice(1)}`;
  const stops = colors.map(
    (color, index) => `<stop offset="${(index / (colors.length - 1)).toFixed(2)}" stop-color="${color}"/>`,
  );
  const circle = `cx="${short(center[0])}" cy="${short(center[1])}" r="${short(radius)}"`;
  return [id, `<radialGradient id="${id}" gradientUnits="userSpaceOnUse" ${circle}>${stops.join('')}</radialGradient>`];
}

function textElement({ label, x, y }: PlacedLabel, palette: Palette): string {
  const fill = toHex(textColor(label.color ?? 'ink'), palette);
  const opacity = (label.opacity ?? 1) < 1 ? ` opacity="${label.opacity}"` : '';
  const content = label.runs ? spanElements(label.runs) : escapeText(label.text);
  return `<text x="${short(x)}" y="${short(y + LABEL_FONT_PIXELS * 0.35)}" fill="${fill}"${opacity}>${content}</text>`;
}

/** Firefox has no `baseline-shift`, so each run steps from the last one's baseline to its own. */
function spanElements(runs: readonly TextRun[]): string {
  let drop = 0;
  const spans = runs.map(({ text, italic, script }) => {
    const step = (script ? SCRIPT_DROPS[script] * LABEL_FONT_PIXELS : 0) - drop;
    drop += step;
    const size = script ? ` font-size="${short(LABEL_FONT_PIXELS * SCRIPT_SIZE)}"` : '';
    return `<tspan dy="${short(step)}"${size}${italic ? ' font-style="italic"' : ''}>${escapeText(text)}</tspan>`;
  });
  return spans.join('');
}

/** Also replaces the characters that XML does not allow at all. */
function escapeText(text: string): string {
  const allowed = text.replace(/[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
  return allowed.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
