import { settingsOf, shortFloat, type TestCase } from './test-case.js';

/** A line for each field, and for each body. */
export function writeJson({ remarks: _, ...testCase }: TestCase): string {
  const plainArrays = (_key: string, value: unknown) => {
    // What is in the core's memory, such as a mesh, is written as the arrays that it was built from.
    if (value instanceof Object && 'dispose' in value) return undefined;
    if (value instanceof Float32Array) return Array.from(value, shortFloat);
    return value instanceof Uint32Array ? Array.from(value) : value;
  };
  const bodies = testCase.bodies.map((body) => ({ name: body.name, shape: body.shape, ...settingsOf(body) }));
  const rows = bodies.map((body) => `\n    ${JSON.stringify(body, plainArrays)}`);
  const fields = Object.entries(testCase).map(
    ([key, value]) => `  "${key}": ${key === 'bodies' ? `[${rows.join(',')}\n  ]` : JSON.stringify(value)}`,
  );
  return `{\n${fields.join(',\n')}\n}\n`;
}
