import type { LabFrame } from '../../../lab-kit/lab.js';
import { mount } from '../../../lab-kit/mount.js';

/** Additions and subtractions, multiplications, divisions, and calls of sin, cos, tan or atan2. */
type Cost = readonly [adds: number, multiplies: number, divides: number, trigonometry: number];

const KINDS = ['add', 'multiply', 'divide', 'trig'];

const scaled = (cost: Cost, count: number): Cost => [
  cost[0] * count,
  cost[1] * count,
  cost[2] * count,
  cost[3] * count,
];
const SUBTRACT: Cost = [1, 0, 0, 0];
const MULTIPLY: Cost = [0, 1, 0, 0];
const DIVIDE: Cost = [0, 0, 1, 0];
const TRIG: Cost = [0, 0, 0, 1];
const DIFFERENCE: Cost = [2, 0, 0, 0];
const CROSS: Cost = [1, 2, 0, 0];
const ROTATE: Cost = [2, 4, 0, 0];

/** The formulas of each way, term by term. Comparisons are left out: each way makes three or four. */
const WAYS: { name: string; once: Cost[]; each: Cost[] }[] = [
  { name: 'Edge signs', once: [scaled(DIFFERENCE, 3)], each: [scaled(DIFFERENCE, 3), scaled(CROSS, 3)] },
  {
    name: 'Weights',
    once: [scaled(DIFFERENCE, 2), CROSS],
    each: [DIFFERENCE, scaled(CROSS, 2), scaled(DIVIDE, 2), scaled(SUBTRACT, 2)],
  },
  {
    name: 'Trigonometry',
    // The move of v2 and v3; the angle, its sine and its cosine; α₁ and α₂; and tan(90° − α) of each.
    once: [
      scaled(DIFFERENCE, 2),
      scaled(ROTATE, 2),
      scaled(TRIG, 3),
      SUBTRACT,
      scaled(TRIG, 2),
      scaled(SUBTRACT, 2),
      scaled(TRIG, 2),
    ],
    each: [DIFFERENCE, ROTATE, scaled(MULTIPLY, 2), SUBTRACT],
  },
];

function inWords(terms: Cost[]): string {
  const counts = KINDS.map((_, kind) => terms.reduce((sum, term) => sum + term[kind], 0));
  return counts.flatMap((count, kind) => (count > 0 ? [`${count}\u00a0${KINDS[kind]}`] : [])).join(', ');
}

const CSS = `
.costs { width: 100%; border-collapse: collapse; font-size: 0.9em; font-variant-numeric: tabular-nums; }
.costs th, .costs td { padding: 0.3em 0.8em 0.3em 0; text-align: left; }
.costs thead th { color: var(--muted); font-weight: 400; }
.costs tbody tr { border-top: 1px solid color-mix(in srgb, var(--muted) 25%, transparent); }
.costs tbody th { font-weight: 600; }
`;

/** What each way costs: once for a triangle that stays still, and then for each point. */
export function showCosts(frame: LabFrame): void {
  frame.addStyle(CSS);
  mount(
    frame,
    'panel',
    <table class="costs">
      <thead>
        <tr>
          <th>Operations</th>
          <th>Once, for a still triangle</th>
          <th>For each point</th>
        </tr>
      </thead>
      <tbody>
        {WAYS.map(({ name, once, each }) => (
          <tr key={name}>
            <th>{name}</th>
            <td>{inWords(once)}</td>
            <td>{inWords(each)}</td>
          </tr>
        ))}
      </tbody>
    </table>,
  );
}
