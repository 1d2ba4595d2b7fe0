export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** Rounded to this many significant digits. */
export function toDigits(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

/** What the last of this many significant digits of `size` is worth. */
export function lastDigitOf(size: number, digits: number): number {
  return 10 ** (Math.floor(Math.log10(size)) - digits + 1);
}

/** The nearest multiple of `step`, without the stray digits that binary fractions leave. */
export function roundTo(value: number, step: number): number {
  return toDigits(Math.round(value / step) * step, 15);
}

/** The largest of 1, 2, 5, 10, 20... (and their tenths) that is at most `value`. */
export function roundStep(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([5, 2].find((digit) => digit * power <= value) ?? 1);
}
