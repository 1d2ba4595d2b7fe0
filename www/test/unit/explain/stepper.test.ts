import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { init } from '../../../src/core/index.js';
import { highlightRust } from '../../../src/lab-kit/rust/highlight.js';
import { crateSource } from '../../../src/lab-kit/stepper/crate-sources.js';
import { excerptAt } from '../../../src/lab-kit/stepper/excerpt.js';
import { drawStep, findCast, walkOf } from '../../../src/lab-kit/stepper/index.js';
import { closingWords, stepWords } from '../../../src/lab-kit/stepper/step-words.js';
import { TEST_MARKS } from '../../../src/lab-kit/stepper/test-marks.js';
import { pictureOfScene } from '../../../src/render/picture/scene-picture.js';
import { Sketch } from '../../../src/render/sketch.js';
import { Viewport } from '../../../src/render/viewport.js';
import { createLiveScene, parseScene } from '../../../src/scene/index.js';
import { SHAPES } from '../../../src/shapes/index.js';

const BODIES = ['sphere', 'box', 'capsule', 'plane', 'quad', 'triangle', 'mesh'];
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

/** Steps of shapes and queries that scene text has no line for. Each needs words and a picture once it has one. */
const BEYOND_SCENES = /^(cast|sat|gjk|cone|hull)\.|^(cylinder\.(wall|caps)|sweep\.convex)$/;

function walkThrough(text) {
  const live = createLiveScene();
  live.update(parseScene(text));
  return walkOf(live, findCast(live));
}

let walks = [];
beforeAll(async () => {
  await init();
  walks = BODIES.flatMap((kind) =>
    AIMS.flatMap((aim) => [`ray q ${aim}`, `spherecast q ${aim} radius 0.3`]).map((q) =>
      walkThrough(`${kind} it\n${q}`),
    ),
  );
});

const reportsIn = (text) =>
  [...text.matchAll(/(?:note!\(\s*observer,\s*|site!\()"([\w.-]+)"/g)].map((match) => match[1]);

describe('the steps of real queries', () => {
  test('these scenes take every step that a scene can reach', () => {
    const files = readdirSync('crate/src', { recursive: true }).filter((file) => /^(?!trace).*\.rs$/.test(file));
    const labels = files.flatMap((file) => reportsIn(readFileSync(`crate/src/${file}`, 'utf8')));
    const taken = walks.flatMap(({ steps }) => steps.map(({ label }) => label));
    expect(new Set(taken)).toEqual(new Set(labels.filter((label) => !BEYOND_SCENES.test(label))));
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
    for (const walk of walks) {
      walk.steps.forEach((step, index) => {
        const { question, answer } = stepWords(walk, step);
        expect(question, step.label).toMatch(/\?$/);
        expect(answer, step.label).not.toMatch(/^$|NaN|undefined/);
        expect(step.lanes ?? TEST_MARKS[step.label], step.label).toBeDefined();

        const list = { ...pictureOfScene(walk.live, size), marks: [], labels: [] };
        drawStep(new Sketch(list, new Viewport(list.view, size)), walk, index);
        const points = list.marks.flatMap((mark) => mark.points ?? mark.rings?.flat() ?? [mark.at]);
        expect(points.flat().every(Number.isFinite), step.label).toBe(true);
        expect(list.labels.map(({ text }) => text).join()).not.toMatch(/NaN|undefined/);
      });
    }
  });

  test('a miss is told with its numbers', () => {
    const walk = walkThrough('sphere ball radius 1\nray look from (-4, 1.25, 0) direction (1, 0, 0)');
    expect(stepWords(walk, walk.steps.at(-1))).toEqual({
      subject: 'ball',
      question: 'Is that within the radius?',
      answer: 'No. The gap is 1.25, which is 0.25 more than the radius.',
    });
    expect(closingWords(walk)).toBe('That is all: look hits nothing.');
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
