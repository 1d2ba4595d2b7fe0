import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { init } from '../../../src/core/index.js';
import { FUNCTIONS } from '../../../src/scene/expressions/functions.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';
import { refusal } from './helpers.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

const SCENE = `slider r min 0.5 max 2 value 1
sphere ball at (0, 1, 0) radius {r}
ray look from (-4, 1, 0) to (4, 1, 0) all
ray high from (-4, 9, 0) direction (2, 0, 0) range 3
box "my box" at (0, -5, 0)
dot p at (3, 4)
`;

function open(text: string) {
  const live = createLiveScene();
  live.update(parseScene(text));
  return live;
}

const namesOf = (things: readonly { name: string }[]) => things.map(({ name }) => name);

test.each([
  ['1 + 2 * 3 - 4 / 8', 6.5],
  ['-2^2 + 2^3^2 + 2^-1', 508.5],
  ['−1 % 3', 2],
  ['2\u00a0×\u200b 3f', 6],
  ['2 * (1, 2, 3) - (1, 1) / 2', [1.5, 3.5, 6]],
  ['not 1 < 2 or 2 >= 2 and true', true],
  ['length(p) + p.x + p[1] + ball.at.1', 13],
  ['(sin(30), cos(90), atan2(1, 1))', [expect.closeTo(0.5, 12), 0, 45]],
  ['cross((1, 0), (0, 2))', 2],
  ['cross((1, 0), (0, 2, 0))', [0, 0, 2]],
  ['reflect((1, -1), (0, 5))', [1, 1]],
  ['project((1, 1, 0), (3, 0, 0))', [1, 0, 0]],
  ['max(1, 5, 2) + clamp(7, 0, 1) + mix(0, 8, 0.25) + angle((1, 0), (0, 3))', 98],
  ['min(1 / 0, 3)', 3],
  ['look.hit.point + look.hit.normal', [-2, 1, 0]],
  ['look.hit.body == "ball" and look.hits.length == 1', true],
  ['look.direction + high.to + ball.Position', [0, 10, 0]],
  ['"my box".halfExtents.y', 1],
  ['if(high.hit, high.hit.distance, -1)', -1],
  ['high.hit and high.hit.distance < 3', false],
  ['exists(look.hits[1]) or exists(sqrt(-1))', false],
  ['high.hit.point.x + 1', undefined],
  ['unit((0, 0, 0))', undefined],
])('%s', (expression, value) => {
  expect(open(SCENE).compute(expression)).toEqual(value);
});

test.each([
  ['let a is {ball.at + 1}', 19, '"+" cannot take a vector and a number'],
  ['let a is {p * p}', 13, 'use dot(a, b) or cross(a, b)'],
  ['let a is {2 * bal.radius}', 15, 'did you mean "ball"?'],
  ['let a is {ball.raduis}', 11, 'did you mean "radius"?'],
  ['let a is {look.hit.pont}', 20, 'did you mean "point"?'],
  ['let a is {p.constructor}', 13, 'has no "constructor"'],
  ['let a is {constructor(1)}', 11, 'no function named'],
  ['let a is {ball}', 11, 'name one of its keys'],
  ['let a is {1 + }', 15, 'expected a value'],
  ['let a is {1 + 2', 10, 'no closing "}"'],
  ['let a is {0,5}', 12, 'decimal point'],
  ['let a is {if(1, 2, 3)}', 11, '"if" takes a flag'],
  ['let a is {b}\nlet b is {a + 1}', 11, 'a → b → a'],
  ['sphere s at {look.hit.point}', 14, 'each body that it does not exclude'],
  ['sphere s radius {p}', 17, 'radius needs a number'],
  ['sphere s at {p}', 13, 'at needs a vector, but this is a vector of 2'],
  ['sphere s radius {1 - 2}', 17, 'radius must be above 0'],
  ['dot d when {r}', 12, 'when needs a flag'],
  ['dot d label "at {nope}"', 18, 'nothing named "nope"'],
  ['dot d color {if(r > 1, "hti", "miss")}', 24, 'did you mean "hit"?'],
  ['dot d on look', 7, 'no body, polygon, disc, segment or circle named "look"'],
  ['slider s min 2 max 1', 16, 'max must be above min'],
  [`let a is {${'('.repeat(40)}1${')'.repeat(40)}}`, 43, 'nest 32 deep'],
  [`let a is {${'1 + '.repeat(600)}1}`, 10, '2000 characters'],
])('%s is refused at its place', (lines, column, reason) => {
  const error = refusal(() => parseScene(SCENE + lines));
  expect(error.reason).toContain(reason);
  expect([error.line, error.column]).toEqual([6 + lines.split('\n').length, column]);
});

test('a pose is read from a matrix or a quaternion, and follows an edit', () => {
  const live = open(`box crate matrix (0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1)
box lid quat (1, 0, 0, 1) at {crate.at}
dot tip at {crate.position + crate.scale}`);
  const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 9));
  expect(live.compute('tip')).toEqual(near(7, 9, 11));
  expect(live.compute('crate.rotate + lid.rotate')).toEqual(near(90, 0, 90));
  live.update(live.scene.set('crate', { matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1] }));
  expect(live.body('lid').position).toEqual([-1, 0, 0]);
});

test('a long chain is refused in either order, and one of a hundred is not', () => {
  const chain = (count: number) => [
    'let v0 is 0',
    ...Array.from({ length: count }, (_, at) => `let v${at + 1} is {v${at} + 1}`),
  ];
  for (const lines of [chain(4000), chain(4000).reverse()]) {
    expect(refusal(() => parseScene(lines.join('\n'))).reason).toContain('too long a chain');
  }
  expect(open(chain(100).reverse().join('\n')).evaluation?.values.v100).toBe(100);
});

test('braces in a name or a path mean what they always have', () => {
  const scene = parseScene('sphere {a}\nmesh m src {b}.obj at (1, # {\n2, 3)\nray r exclude ({a})');
  expect(scene.isAuthored).toBe(false);
  expect(scene.get('m')?.fields.map(({ value }) => value)).toEqual(['{b}.obj', [1, 2, 3]]);
});

test('a slider moves all that depends on it, and an edit keeps the expressions', () => {
  const live = open(`let gap is {look.hit.distance}\n${SCENE}box lid at (0, {1 + r}, 5)`);
  live.update(live.scene.set('r', { value: 9 }).set('ball', { at: [1, 1, 0] }));
  expect(live.evaluation?.values).toEqual({ gap: 3, r: 2 });
  expect(live.body('lid')?.position).toEqual([0, 3, 5]);
  expect(live.scene.text).toContain('sphere ball at (1, 1, 0) radius {r}');
});

test('a ray bounces off the hit of another, and all that rests on a miss goes and comes back', () => {
  const live =
    open(`ray second from {first.hit.point} direction {reflect(first.direction, first.hit.normal)} exclude (floor, spot)
sphere spot at {second.hit.point} radius 0.1 opacity {if(second.hit, 0.5, 1)}
dot end at {second.hit.point}
ray first from (-1, 1, 0) direction (1, -1, 0) exclude spot
quad floor
box wall at (3, 0, 0) halfExtents (1, 9, 1) color {if(second.hit, "hit", "blue")}`);
  const state = () => [namesOf(live.bodies), namesOf(live.evaluation?.marks ?? []), live.results.second.hit?.body];
  const whole = live.scene;
  expect(live.body('spot')?.position).toEqual([2, 2, 0].map((value) => expect.closeTo(value, 9)));
  expect(live.shown(live.bodies[2], 'color')).toBe('hit');

  live.update(whole.set('first', { direction: [0, 1, 0] }));
  expect(state()).toEqual([['floor', 'wall'], [], undefined]);
  live.update(whole);
  expect(state()).toEqual([['spot', 'floor', 'wall'], ['end'], 'wall']);
});

test('a scene that the core refuses leaves the last one as it was', () => {
  const live = open(SCENE);
  const bad = live.scene.set('r', { value: 2 }).add('ray', 'far', { from: '{(look.hit.distance * 1e300, 0, 0)}' });
  expect(refusal(() => live.update(bad)).line).toBe(7);
  expect(live.results.look.hit?.distance).toBe(3);
  expect(live.evaluation?.values).toEqual({ r: 1 });
});

test('a dot stays on its body, segment or circle, from inside or out', () => {
  const live = open(`${SCENE}dot in at (0, 1.2, 0) on ball\ndot out at (5, 1, 0) on ball
segment rail to (2, 0, 0)\ndot bead at (7, 1, 0) on rail\ncircle hoop radius {r}\ndot seat at (0, -3, 1) on hoop`);
  live.update(live.scene.set('r', { value: 2 }));
  expect(live.compute('(in, out, bead, seat)')).toEqual([
    [0, 3, 0],
    [2, 1, 0],
    [2, 0, 0],
    [0, -2, 0],
  ]);
});

test('stages show and hide what they name', () => {
  const live = open(`dot a\ndot b\ndot c\nsphere s\nlet late is {two}
stage one\nstage two show (b, s) hide a\nstage three show a hide b caption "At {b.x}"`);
  const at = (stage: number) => {
    live.playback.stage = stage;
    live.update(live.scene);
    return [namesOf(live.evaluation?.marks ?? []).join(''), live.shown(live.bodies[0], 'hidden'), live.compute('late')];
  };
  expect([0, 1, 9].map(at)).toEqual([
    ['ac', true, false],
    ['bc', false, true],
    ['ac', false, true],
  ]);
});

test('renaming rewrites expressions and labels, and what is in use cannot be removed', () => {
  const scene = parseScene(`${SCENE}dot d at (0, {r * ball.radius}, 0) label "r is {r:1}" on ball`);
  const renamed = scene.rename('r', 'the size').rename('ball', 'orb');
  expect(renamed.text).toContain(
    'at (0, {"the size".value * orb.radius}, 0) label "r is {\\"the size\\".value:1}" on (orb)',
  );
  expect(open(renamed.text).compute('d.y')).toBe(2);
  expect(refusal(() => scene.remove('r')).reason).toBe('"r" is still used by "ball"');
});

test('the manual names every function, and its examples draw all that they can', () => {
  const manual = readFileSync(new URL('../../../../docs/marks.md', import.meta.url), 'utf8');
  expect(Object.keys(FUNCTIONS).filter((name) => !new RegExp(`\`${name}[\`(]`).test(manual))).toEqual([]);
  const examples = [...manual.matchAll(/```hitlab\n(.*?)```/gs)];
  expect(examples.map(([, text]) => open(text).evaluation?.marks.length)).toEqual([5, 7, 3]);
});
