import { clamp } from '../math/numbers.js';
import type { Color, Palette } from './display-list.js';

export const LIGHT_PALETTE: Palette = {
  query: '#2470d6',
  hit: '#e8790c',
  miss: '#cf3f6b',
  normal: '#14946a',
  bounds: '#8a63d2',
  selection: '#0b9bb5',
  body: '#ccd3dd',
  ground: '#eceae4',
  ink: '#23272f',
  muted: '#666e7b',
  paper: '#faf9f6',
  x: '#d9534f',
  y: '#3f9d4e',
  z: '#3f7fe0',
};

export const DARK_PALETTE: Palette = {
  query: '#6cabff',
  hit: '#ffa94d',
  miss: '#ff7fa3',
  normal: '#4fd6a5',
  bounds: '#b79bf5',
  selection: '#4fd3ea',
  body: '#8d98aa',
  ground: '#262a32',
  ink: '#e8eaee',
  muted: '#9aa3b2',
  paper: '#191c22',
  x: '#f2766f',
  y: '#6cc77a',
  z: '#6ea5f7',
};

/** Softer than CSS's colours of the same names, and readable on both papers. */
const COLOR_WORDS = new Map([
  ['red', '#e0625a'],
  ['orange', '#ee9a4d'],
  ['yellow', '#ecc94f'],
  ['gold', '#dfb03c'],
  ['green', '#6dba78'],
  ['teal', '#4db6ac'],
  ['cyan', '#5cc3dd'],
  ['blue', '#6499e3'],
  ['purple', '#a084dc'],
  ['pink', '#e88bb4'],
  ['brown', '#a9825f'],
  ['grey', '#9aa1ab'],
  ['gray', '#9aa1ab'],
  ['white', '#f7f7f5'],
  ['black', '#33373e'],
]);

/** Red, green and blue, each from 0 to 1. */
export type Rgb = [red: number, green: number, blue: number];

/** A colour as `#rrggbb`. One that is not known looks like any body. */
export function toHex(color: Color, palette: Palette): string {
  if (Object.hasOwn(palette, color)) return palette[color as keyof Palette];
  if (/^#[\da-f]{6}$/i.test(color)) return color;
  if (/^#[\da-f]{3}$/i.test(color)) return color.replace(/\w/g, '$&$&');
  // A grey body mixed with a colour turns muddy, so a tint starts from a paler one.
  if (color === 'lit') return toHex(blend('#fff3dc', 0.55, 'body'), palette);
  const parts = /^(.+) (\d+)% (\S+)$/.exec(color);
  if (!parts) return COLOR_WORDS.get(color.toLowerCase()) ?? palette.body;
  return rgbToHex(mixRgb(toRgb(parts[3], palette), toRgb(parts[1], palette), Number(parts[2]) / 100));
}

/** A colour that is `share` of `color` and the rest of `base`, in whatever theme it is drawn. */
export function blend(color: Color, share: number, base: Color): Color {
  return `${color} ${Math.round(share * 100)}% ${base}`;
}

export function toRgb(color: Color, palette: Palette): Rgb {
  const bits = Number.parseInt(toHex(color, palette).slice(1), 16);
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255];
}

export function rgbToHex(rgb: readonly number[]): string {
  const bytes = rgb.map((channel) => Math.round(clamp(channel, 0, 1) * 255));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

export function mixRgb(from: Rgb, to: Rgb, share: number): Rgb {
  return from.map((channel, index) => channel + (to[index] - channel) * share) as Rgb;
}

/** The colours that are bright enough for lines are too pale for small text, so text leans toward the ink. */
export function textColor(color: Color): Color {
  return color === 'ink' || color === 'muted' ? color : blend(color, 0.62, 'ink');
}
