// Reads a plain decimal number from bytes. Text formats spend much of their time here.

/** The powers of ten that a double holds exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** A double holds any whole number with this many digits. */
const EXACT_DIGITS = 15;
const MAX_DIGITS = 39;

/**
 * Puts the number at `start` in `into[slot]`, which spares the engine from boxing it, and gives where it ends. Gives
 * −1 for anything unusual, and for a number that this arithmetic might round to the wrong 32-bit float.
 */
export function readDecimal(
  bytes: Uint8Array,
  start: number,
  commaIsDecimal: boolean,
  into: Float64Array,
  slot: number,
): number {
  // Bundlers turn a module's constants into variables, which would be loaded again for each byte.
  const HASH = 0x23;
  const PLUS = 0x2b;
  const COMMA = 0x2c;
  const MINUS = 0x2d;
  const POINT = 0x2e;
  const ZERO = 0x30;
  const NINE = 0x39;
  const LOWER_E = 0x65;
  const LOWER_CASE_BIT = 0x20;

  // Past the end, `| 0` gives a zero byte, which ends a number.
  let at = start;
  let byte = bytes[at] | 0;
  const sign = byte === MINUS ? -1 : 1;
  if (byte === MINUS || byte === PLUS) byte = bytes[++at] | 0;

  const firstDigit = at;
  let mantissa = 0;
  for (; byte >= ZERO && byte <= NINE; byte = bytes[++at] | 0) mantissa = mantissa * 10 + (byte - ZERO);
  let digits = at - firstDigit;
  let power = 0;

  if (byte === POINT || (byte === COMMA && commaIsDecimal && bytes[at + 1] >= ZERO && bytes[at + 1] <= NINE)) {
    const firstDecimal = at + 1;
    for (byte = bytes[++at] | 0; byte >= ZERO && byte <= NINE; byte = bytes[++at] | 0)
      mantissa = mantissa * 10 + (byte - ZERO);
    power = firstDecimal - at;
    digits -= power;
    // Old Windows programs write `1.#INF`.
    if (byte === HASH && power === 0) return -1;
  }

  if ((byte | LOWER_CASE_BIT) === LOWER_E) {
    byte = bytes[++at] | 0;
    const exponentSign = byte === MINUS ? -1 : 1;
    if (byte === MINUS || byte === PLUS) byte = bytes[++at] | 0;
    const firstOfExponent = at;
    let exponent = 0;
    for (; byte >= ZERO && byte <= NINE; byte = bytes[++at] | 0) exponent = exponent * 10 + (byte - ZERO);
    if (at === firstOfExponent) return -1;
    power = exponentSign < 0 ? power - exponent : power + exponent;
  }

  if (digits === 0 || digits > MAX_DIGITS || Math.abs(power) >= POWERS_OF_TEN.length) return -1;
  const size = power < 0 ? mantissa / POWERS_OF_TEN[-power] : mantissa * POWERS_OF_TEN[power];
  if (digits > EXACT_DIGITS && isNearF32Tie(size)) return -1;
  into[slot] = sign * size;
  return at;
}

/** Whether the last few bits of a double decide which 32-bit float it rounds to. */
function isNearF32Tie(size: number): boolean {
  return Math.fround(size * (1 - 1e-14)) !== Math.fround(size * (1 + 1e-14));
}
