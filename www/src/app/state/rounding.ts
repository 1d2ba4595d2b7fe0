import { roundTo, toDigits } from '../../math/numbers.js';

/** Rounds to the largest power of ten that is at most `step`, so that scene text stays short. */
export function shorten(value: number, step: number): number {
  return roundTo(value, 10 ** Math.floor(Math.log10(step)));
}

export function roundAll(values: readonly number[], step: number): number[] {
  return values.map((value) => shorten(value, step));
}

/** A number for reading: five figures, and a true minus. What is only rounding beside `scale` shows as 0. */
export function formatPrecise(value: number, scale = 0): string {
  const size = Math.abs(value);
  if (size <= scale * 1e-12) return '0';
  const digits = size >= 1e5 && size < 1e12 ? value.toFixed(1) : value.toPrecision(size < 0.1 ? 4 : 5);
  const rounded = Number(digits);
  return (size < 1e-4 ? toDigits(value, 3).toExponential() : String(rounded)).replaceAll('-', '−');
}
