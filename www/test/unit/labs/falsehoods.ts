// Reads a lesson as a reader with a calculator would, knowing nothing of how its text was made.

const NUMBER = /\d+(?:,\d{3})*(?:\.\d+)?(?:e[−+]\d+)?/g;
const VECTOR = /\(([^(),]+), ([^(),]+), ([^(),]+)\)/g;

/** What a sum of plain numbers comes to, or NaN if it has words in it. `axis` picks from each vector. */
function evaluate(sum: string, axis: number): number {
  const dot = new RegExp(`${VECTOR.source} · ${VECTOR.source}`, 'g');
  const code = sum
    .replace(/(?<=\d),(?=\d{3})/g, '')
    .replace(/ (boxes|triangles|tests|frames|times fewer)\b/g, '')
    .replace(
      /the (largest|smallest) of (.*)/,
      (_, most, list) => `[${list.replaceAll(', ', ';')}]${most[0] === 'l' ? '↑' : '↓'}`,
    )
    .replace(dot, '(($1) × ($4) + ($2) × ($5) + ($3) × ($6))')
    .replace(VECTOR, (_, ...parts) => `(${parts[axis]})`);
  if (!/\d/.test(code) || /[^\d\s.e+−×÷()√²°∞[\];↑↓]/.test(code.replace('tan', ''))) return Number.NaN;
  const script = code
    .replace(/\[(.*)\](.)/, (_, list, most) => `Math.${most === '↑' ? 'max' : 'min'}(${list.replaceAll(';', ',')})`)
    .replace(/√\((.*)\)/, 'Math.sqrt(Math.max(0, $1))')
    .replace('tan', 'Math.tan')
    .replace(
      /[−×÷²°∞]/g,
      (sign) => ({ '−': '-', '×': '*', '÷': '/', '²': '**2', '°': '*Math.PI/180', '∞': 'Infinity' })[sign],
    );
  return new Function(`return ${script}`)();
}

/** How far a sum may be off because each of its numbers was rounded at its last digit. */
function slackOf(sum: string, axis: number): number {
  const value = evaluate(sum, axis);
  let slack = 0;
  for (const { 0: text, index } of sum.matchAll(NUMBER)) {
    const [digits, exponent = '0'] = text.replaceAll(',', '').replace('−', '-').split('e');
    const half = 0.5 * 10 ** (Number(exponent) - (digits.split('.')[1]?.length ?? 0));
    const shifts = [half, -half].map((shift) => {
      const moved = String(Math.abs(Number(`${digits}e${exponent}`) + shift)).replace('-', '−');
      return Math.abs(evaluate(sum.slice(0, index) + moved + sum.slice(index + text.length), axis) - value) || 0;
    });
    slack += Math.max(...shifts);
  }
  return 1.5 * slack;
}

function holds(left: string, sign: string, right: string, axis: number): boolean {
  const [one, other] = [evaluate(left, axis), evaluate(right, axis)];
  if (sign === '<') return one < other;
  if (sign === '>') return one > other;
  const slack = sign === '≈' ? slackOf(left, axis) + slackOf(right, axis) : 0;
  return one === other || (Number.isFinite(one - other) && Math.abs(one - other) <= slack + 1e-9 * Math.abs(one));
}

/** Each equation and comparison in a formula that has plain numbers on both sides. */
export function claimsIn(formula: string): { claim: string; isTrue: boolean }[] {
  const statements = formula.replace(/\n(?=[\s=≈])/g, ' ').split(/\n|: /);
  return statements.flatMap((statement) => {
    const parts = statement.split(/\s([=≈<>])\s/);
    const claims = [];
    for (let at = 1; at < parts.length; at += 2) {
      const [left, sign, right] = parts.slice(at - 1, at + 2);
      if ([left, right].some((side) => Number.isNaN(evaluate(side, 0)))) continue;
      claims.push({
        claim: `${left} ${sign} ${right}`,
        isTrue: [0, 1, 2].every((axis) => holds(left, sign, right, axis)),
      });
    }
    return claims;
  });
}

/** A dash that stands for a number, or the leavings of one. A dash between two letters, as in a–b, is fine. */
export const MISSING_NUMBER = /(?<!\p{L})–|–(?!\p{L})|NaN|undefined|Infinity|\[object/u;
