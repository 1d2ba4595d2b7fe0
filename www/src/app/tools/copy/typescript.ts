import { shapeTools } from '../../../shapes/tools.js';
import {
  type CaseBody,
  type CaseHit,
  meshesOf,
  meshVariable,
  numberRows,
  settingsOf,
  shortFloat,
  type TestCase,
} from './test-case.js';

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

/** A Vitest file. */
export function writeTypeScript(testCase: TestCase): string {
  const { name, bodies, expect, remarks } = testCase;
  const meshes = meshesOf(testCase);
  const hits = [expect ?? []].flat();
  const addBody = (body: CaseBody) => {
    const { shape } = body;
    const written = shapeTools(shape).typescript?.(shape, (mesh) => meshVariable(meshes, mesh)) ?? object(shape);
    return `    // ${quoted(body.name)}\n    world.add(${object(settingsOf(body), `shape: ${written}`)}),`;
  };
  const usesIds = hits.length > 0 || Boolean(testCase.options.exclude);
  const expected = Array.isArray(expect) ? `[${hits.map(hitPattern).join(', ')}]` : expect && hitPattern(expect);
  return [
    `import { init, ${meshes.length > 0 ? 'Mesh, ' : ''}World } from "hitlab";`,
    'import { expect, test } from "vitest";',
    '',
    ...(hits.length > 0 ? [NEAR, ''] : []),
    `test(${quoted(name)}, async () => {`,
    '  await init();',
    '  const world = new World();',
    ...meshes.map((_, index) => `  const mesh${index} = makeMesh${index}();`),
    `  const ids: number[] = [`,
    ...bodies.map(addBody),
    '  ];',
    ...(usesIds ? [] : ['  expect(world.size).toBe(ids.length);']),
    '',
    ...remarks.map(({ body, message }) => `  // ${quoted(bodies[body].name)}: ${message}`),
    `  const found = ${callOf(testCase)};`,
    `  expect(found).${expected ? `toMatchObject(${expected})` : 'toBeNull()'};`,
    '});',
    ...meshes.map(
      ({ positions, indices }, index) => `
function makeMesh${index}(): Mesh {
  const positions = [\n${numberRows(Array.from(positions, shortFloat), '    ')}\n  ];
  const indices = [\n${numberRows(Array.from(indices), '    ')}\n  ];
  return new Mesh({ positions, indices });
}`,
    ),
    '',
  ].join('\n');
}

const NEAR = `/** Within a billionth, or that share of a number above 1. */
const near = (value: number) => expect.closeTo(value, 9 - Math.log10(Math.max(Math.abs(value), 1)));`;

function callOf({ call, origin, direction, radius, options: { exclude, ...options } }: TestCase): string {
  const excluded = exclude ? [`exclude: [${Array.from(exclude, (place) => `ids[${place}]`).join(', ')}]`] : [];
  const hasOptions = excluded.length + Object.keys(options).length > 0;
  const values = [
    direction ? object({ origin, direction }) : literal(origin),
    ...(radius === undefined ? [] : [radius]),
    ...(hasOptions ? [object(options, ...excluded)] : []),
  ];
  return `world.${call}(${values.map((value) => `\n    ${value},`).join('')}\n  )`;
}

function hitPattern({ body, distance, point, normal, inside, triangle }: CaseHit): string {
  const fields = [
    `body: ids[${body}]`,
    `distance: near(${distance})`,
    `point: ${literal(point)}.map(near)`,
    ...(normal ? [`normal: ${literal(normal)}.map(near)`, `inside: ${inside}`] : []),
    ...(triangle === undefined ? [] : [`triangle: ${triangle}`]),
  ];
  return `{${fields.map((field) => `\n    ${field},`).join('')}\n  }`;
}
