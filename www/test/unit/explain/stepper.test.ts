import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { init } from '../../../src/core/index.js';
import { highlightRust } from '../../../src/lab-kit/rust/highlight.js';
import { STILL_MARKS } from '../../../src/lab-kit/stepper/convex-marks.js';
import { crateSource } from '../../../src/lab-kit/stepper/crate-sources.js';
import { excerptAt } from '../../../src/lab-kit/stepper/excerpt.js';
import { drawStep, findExplained, traceOf } from '../../../src/lab-kit/stepper/index.js';
import { closingWords, stepWords } from '../../../src/lab-kit/stepper/step-words.js';
import { TEST_MARKS } from '../../../src/lab-kit/stepper/test-marks.js';
import { pictureOfScene } from '../../../src/render/picture/scene-picture.js';
import { Sketch } from '../../../src/render/sketch.js';
import { Viewport } from '../../../src/render/viewport.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';
import { SHAPES } from '../../../src/shapes/index.js';

const BODIES = [
  'sphere',
  'box',
  'capsule',
  'plane',
  'quad',
  'triangle',
  'mesh',
  'cylinder',
  'cone',
  'hull',
  'heightfield',
];
const AIMS = [
  'from (0.1, 0.6, 5) to (0.2, 0.1, -5)',
  'from (0, 4, 3) direction (0.1, -1, -0.7)',
  'from (-4, 0.1, 0.1) direction (1, 0, 0)',
  'from (0.7, 0, 5000) direction (0, 0, -1)',
  'from (0, 2, 4) direction (0, 0, -1)',
  'from (0.9, 0.05, 0.1) direction (0, 0.1, -1)',
  'from (1.1, -0.1, 4) direction (0, 0, -1)',
  'from (3, 3, 3) direction (1, 0.2, 0) mask (3)',
];

const CASTS = [
  'ray q',
  'spherecast q radius 0.3',
  'shapecast q halfExtents 0.3',
  'shapecast q shape capsule radius 0.2',
];
const STILL_QUERIES = [
  'overlap q at (0.5, 1.2, 0) shape cone',
  'overlap q at (1.3, 1.3, 1.3) shape sphere radius 0.4',
  'overlap q body it\nbox other',
  'cylinder other at (3, 2, 1) rotate (10, 20, 30)\ndistance q between (it, other)',
  'cone other\ndistance q between (other, it)',
];

function walkThrough(text) {
  const live = createLiveScene();
  live.update(parseScene(text));
  return traceOf(live, findExplained(live));
}

let walks = [];
beforeAll(async () => {
  await Promise.all([init(), loadAllKinds()]);
  const queries = [...AIMS.flatMap((aim) => CASTS.map((cast) => `${cast} ${aim}`)), ...STILL_QUERIES];
  walks = BODIES.flatMap((kind) =>
    queries.map((query) => walkThrough(`${kind} it${kind === 'mesh' ? ' detail 1' : ''}\n${query}`)),
  );
});

const reportsIn = (text) =>
  [...text.matchAll(/(?:note!\(\s*observer,\s*|site!\()"([\w.-]+)"/g)].map((match) => match[1]);

describe('the steps of real queries', () => {
  test('these scenes take every step that a query can report', () => {
    // No query reports the separating axes, which are for their lesson.
    const files = readdirSync('crate/src', { recursive: true }).filter((file) =>
      /^(?!trace|geometry.sat\b).*\.rs$/.test(file),
    );
    const labels = files.flatMap((file) => reportsIn(readFileSync(`crate/src/${file}`, 'utf8')));
    const taken = walks.flatMap(({ steps }) => steps.map(({ label }) => label));
    expect(new Set(taken)).toEqual(new Set(labels));
    expect(Object.keys(SHAPES).sort(), 'a new kind of body joins BODIES').toEqual(BODIES.toSorted());
  });

  test("each site is that step's own note in the shipped source, under a paragraph with a comment or code", () => {
    for (const { label, source } of walks.flatMap(({ steps }) => steps)) {
      const text = crateSource(source.file);
      const fromSite = text.split('\n').slice(source.line - 1);
      expect(fromSite[0], label).toMatch(/note!\(|site!\(/);
      expect(reportsIn(fromSite.join('\n'))[0]).toBe(label);

      const { lines, first, last, name } = excerptAt(text, source.line);
      expect(lines[0].text).toContain(`fn ${name}`);
      expect(lines.at(-1).text).toBe('}');
      expect(lines.map((line) => line.text).join('\n')).not.toMatch(/note!|site!|is_watching/);
      const lit = lines.filter(({ number }) => first <= number && number <= last);
      expect(
        lit.some((line) => /[;{]$/.test(line.text)),
        label,
      ).toBe(true);
      expect(
        lit.every((line) => line.text.trim() !== '' && line !== lines[0]),
        label,
      ).toBe(true);
    }
  });

  test('each has words and a picture of its own, with no hole in the numbers', () => {
    const size = { width: 600, height: 400 };
    for (const trace of walks) {
      const picture = pictureOfScene(trace.live, size);
      trace.steps.forEach((step, index) => {
        const { question, answer } = stepWords(trace, step);
        expect(question, step.label).toMatch(/\?$/);
        expect(answer, step.label).not.toMatch(/^$|NaN|undefined/);
        expect(step.lanes ?? TEST_MARKS[step.label] ?? STILL_MARKS[step.label], step.label).toBeDefined();

        const list = { ...picture, marks: [], labels: [] };
        drawStep(new Sketch(list, new Viewport(list.view, size)), trace, index);
        const points = list.marks.flatMap((mark) => mark.points ?? mark.rings?.flat() ?? [mark.at]);
        expect(points.flat().every(Number.isFinite), step.label).toBe(true);
        expect(list.labels.map(({ text }) => text).join()).not.toMatch(/NaN|undefined/);
      });
    }
  });

  test('a miss is told with its numbers', () => {
    const trace = walkThrough('sphere ball radius 1\nray look from (-4, 1.25, 0) direction (1, 0, 0)');
    expect(stepWords(trace, trace.steps.at(-1))).toEqual({
      subject: 'ball',
      question: 'Is that within the radius?',
      answer: 'No. The gap is 1.25, which is 0.25 more than the radius.',
    });
    expect(closingWords(trace)).toBe('That is all: look hits nothing.');
  });
});

describe('an excerpt', () => {
  const source = [
    'impl Thing {',
    '    pub fn test(observer: &mut O) -> bool {',
    '        let first = 1;',
    '',
    '        // The second paragraph.',
    '        let second = 2;',
    '        note!(',
    '            observer,',
    '            "second", true',
    '        );',
    '        second > first',
    '    }',
    '}',
  ].join('\r\n');

  test('is the function with its notes folded away', () => {
    const { name, lines, first, last } = excerptAt(source, 7);
    expect({ name, first, last }).toEqual({ name: 'test', first: 5, last: 6 });
    expect(lines.map(({ number }) => number)).toEqual([2, 3, 4, 5, 6, 11, 12]);
  });

  test('is refused for a line that reports nothing', () => expect(excerptAt(source, 6)).toBeNull());

  test('is coloured without losing a character', () => {
    const source = 'fn test() {\n    /* a\n    b */ let gap = ray.at(0.5e-3) as f64; // "why"\n}';
    const lines = highlightRust(source);
    expect(lines.map((tokens) => tokens.map(({ text }) => text).join('')).join('\n')).toBe(source);
    const kinds = lines[2].flatMap(({ kind }) => kind || []);
    expect(kinds).toEqual(['comment', 'keyword', 'name', 'name', 'call', 'number', 'keyword', 'type', 'comment']);
  });
});
