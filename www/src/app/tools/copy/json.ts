import type { SceneShape } from '../../../scene/index.js';
import { shapeTools } from '../../../shapes/table.js';
import { isList, numbersOf } from './shared-data.js';
import type { TestCase } from './test-case.js';

/** What is in the core's memory, such as a mesh, is written as all that it takes to build it. */
function plain(key: string, value: unknown): unknown {
  if (isList(value)) return numbersOf(value);
  if (key !== 'shape') return value;
  const shape = value as SceneShape;
  const data = shapeTools(shape).data?.(shape);
  return data ? { type: shape.type, ...data.fields } : shape;
}

/** A line for each field, and for each body. */
export function writeJson({ remarks: _, ...testCase }: TestCase): string {
  const rows = testCase.bodies.map((body) => `\n    ${JSON.stringify(body, plain)}`);
  const fields = Object.entries(testCase).map(
    ([key, value]) => `  "${key}": ${key === 'bodies' ? `[${rows.join(',')}\n  ]` : JSON.stringify(value, plain)}`,
  );
  return `{\n${fields.join(',\n')}\n}\n`;
}
