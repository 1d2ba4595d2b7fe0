import { type CaseData, dataOf, isList, type NamedData, numberRows } from './shared-data.js';
import { type CaseBody, type CaseHit, type CaseShape, type TestCase, usesIds, usesNear } from './test-case.js';

const NEAR = `/** Within a billionth, or that share of a number above 1. */
const near = (value: number) => expect.closeTo(value, 9 - Math.log10(Math.max(Math.abs(value), 1)));`;

/** A string that can also stand in a comment, which these two separators would end. */
function quoted(text: string): string {
  return JSON.stringify(text).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
}

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  return typeof value === 'string' ? quoted(value) : String(value);
}

function object(fields: object, ...more: string[]): string {
  const written = Object.entries(fields).map(([key, value]) => `${key}: ${literal(value)}`);
  return `{ ${[...more, ...written].join(', ')} }`;
}

const idOf = (place: number) => `ids[${place}]`;

/** A Vitest file. */
export function writeTypeScript(testCase: TestCase): string {
  const { name, bodies, remarks } = testCase;
  const data = dataOf(testCase);
  const shared = [...data.values()];
  const classes = [...new Set(shared.map(({ className }) => className)), 'World'].sort();
  const addBody = ({ name, ...body }: CaseBody) => `    // ${quoted(name)}\n    world.add(${placed(body, data)}),`;
  return [
    `import { init, ${classes.join(', ')} } from "hitlab";`,
    'import { expect, test } from "vitest";',
    '',
    ...(usesNear(testCase) ? [NEAR, ''] : []),
    `test(${quoted(name)}, async () => {`,
    '  await init();',
    '  const world = new World();',
    ...shared.map(({ variable, className, number }) => `  const ${variable} = make${className}${number}();`),
    `  const ids: number[] = [`,
    ...bodies.map(addBody),
    '  ];',
    ...(usesIds(testCase) ? [] : ['  expect(world.size).toBe(ids.length);']),
    '',
    ...remarks.map(({ body, message }) => `  // ${quoted(bodies[body].name)}: ${message}`),
    `  const found = ${callOf(testCase, data)};`,
    `  expect(found).${checkOf(testCase)};`,
    '});',
    ...shared.map(makerOf),
    '',
  ].join('\n');
}

function placed({ shape, ...settings }: CaseShape, data: CaseData): string {
  const variable = 'positions' in shape && data.get(shape.positions)?.variable;
  return object(
    settings,
    `shape: ${variable ? `{ type: "${shape.type}", ${shape.type}: ${variable} }` : object(shape)}`,
  );
}

function makerOf({ className, number, fields, lists }: NamedData): string {
  const short = Object.fromEntries(Object.entries(fields).filter(([, value]) => !isList(value)));
  return [
    `\nfunction make${className}${number}(): ${className} {`,
    ...lists.map(({ field, numbers }) => `  const ${field} = [\n${numberRows(numbers, '    ')}\n  ];`),
    `  return new ${className}(${object(short, ...lists.map(({ field }) => field))});`,
    '}',
  ].join('\n');
}

function callOf(testCase: TestCase, data: CaseData): string {
  const { exclude, ...options } = testCase.options;
  const excluded = exclude ? [`exclude: [${Array.from(exclude, idOf).join(', ')}]`] : [];
  const hasOptions = excluded.length + Object.keys(options).length > 0;
  const values = [...argumentsOf(testCase, data), ...(hasOptions ? [object(options, ...excluded)] : [])];
  return `world.${testCase.call}(${values.map((value) => `\n    ${value},`).join('')}\n  )`;
}

function argumentsOf(testCase: TestCase, data: CaseData): string[] {
  if (testCase.call === 'distance') return testCase.probes.map(idOf);
  if (testCase.call === 'moveAndSlide') return [idOf(testCase.body), literal(testCase.delta)];
  if (testCase.call === 'overlaps') {
    return [typeof testCase.probe === 'number' ? idOf(testCase.probe) : placed(testCase.probe, data)];
  }
  const { origin, direction, radius, moving } = testCase;
  if (!direction) return [literal(origin)];
  const swept = moving ? placed(moving, data) : radius?.toString();
  return [object({ origin, direction }), ...(swept ? [swept] : [])];
}

function checkOf({ call, expect }: TestCase): string {
  if (call === 'overlaps') return `toEqual([${expect.map(idOf).join(', ')}])`;
  if (call === 'moveAndSlide') {
    const contacts = expect.met.map((place) => `{ body: ${idOf(place)} }`).join(', ');
    return `toMatchObject(${block([`position: ${literal(expect.position)}.map(near)`, `contacts: [${contacts}]`])})`;
  }
  if (call === 'distance') {
    const points = expect.points.map((point) => `${literal(point)}.map(near)`);
    return `toMatchObject(${block([`distance: near(${expect.distance})`, `points: [${points.join(', ')}]`])})`;
  }
  if (!expect) return 'toBeNull()';
  return `toMatchObject(${Array.isArray(expect) ? `[${expect.map(hitPattern).join(', ')}]` : hitPattern(expect)})`;
}

function hitPattern({ body, distance, point, normal, inside, triangle }: CaseHit): string {
  return block([
    `body: ${idOf(body)}`,
    `distance: near(${distance})`,
    `point: ${literal(point)}.map(near)`,
    ...(normal ? [`normal: ${literal(normal)}.map(near)`, `inside: ${inside}`] : []),
    ...(triangle === undefined ? [] : [`triangle: ${triangle}`]),
  ]);
}

function block(fields: readonly string[]): string {
  return `{${fields.map((field) => `\n    ${field},`).join('')}\n  }`;
}
