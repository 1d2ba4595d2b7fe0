import { beforeAll, describe, expect, test } from 'vitest';
import { init } from '../../../src/core/index.js';
import { EXAMPLES } from '../../../src/labs/games/arena/examples.js';
import { Level } from '../../../src/scripting/arena/level.js';
import { LIBRARY } from '../../../src/scripting/arena/library.js';
import { type ArenaFrame, HANDS_OFF } from '../../../src/scripting/arena/protocol.js';
import { readFrame } from '../../../src/scripting/arena/read-frame.js';

beforeAll(init);

/** Runs a level until it ends or has had its steps. Gives every frame, as the page would read them. */
async function play(source: string, steps = 0, input = {}) {
  const level = await Level.start(LIBRARY);
  level.load(source);
  const frames: ArenaFrame[] = [readFrame(level.frame())];
  while (frames.length <= steps && !frames.at(-1).failure && !frames.at(-1).outcome) {
    level.step({ ...HANDS_OFF, ...input });
    frames.push(readFrame(level.frame()));
  }
  level.dispose();
  return { frames, last: frames.at(-1), printed: frames.map(({ output }) => output).join('') };
}

describe('the examples', () => {
  test.each(['parking', 'road-following', 'maze'])('the driver of %s reaches its goal, cleanly', async (name) => {
    const { frames, last } = await play(EXAMPLES[name], 60 * 60);
    expect(last).toMatchObject({ failure: null, outcome: { won: true } });
    expect(frames.flatMap(({ crashes }) => crashes)).toEqual([]);
    expect(frames.every(({ car }) => car.onRoad)).toBe(true);
  });

  test('no goal is reached with the driver turned off', async () => {
    expect((await play(EXAMPLES.parking, 600, { scriptDrives: false })).last.outcome).toBeNull();
  });

  test('free driving scatters cones and finds the boost', async () => {
    const { frames, last } = await play(EXAMPLES['free-driving'], 300, { throttle: 1, steering: -0.02 });
    expect(last.failure).toBeNull();
    expect(frames.flatMap(({ crashes }) => crashes).length).toBeGreaterThan(0);
    expect(frames.map(({ message }) => message)).toContain('Boost!');
  });
});

test('each yield is one step, and yield from composes', async () => {
  const source = `
def three():
    yield; yield; yield
    return "done"
def driver():
    print((yield from three()), round(arena.time * 60))
    yield from wait(0.5)
    print(round(arena.time * 60))
arena.drive(driver())`;
  const { printed, last } = await play(source, 40);
  expect(printed).toBe('done 3\n33\n');
  expect(last.hasDriver).toBe(false);
});

test("a script's own entity updates, draws, collides and hears events", async () => {
  const source = `
class Ram(Entity):
    polygon = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    color = "red"
    x = 8
    def __init__(self):
        self.hits = 0
    def update(self, dt):
        self.x -= 6 * dt
    def draw(self):
        pen.circle(0, 0, 1, self.color)
    def on_collision(self, other):
        self.color = "green"
        arena.emit("bump", type(other).__name__)
    def on_event(self, name, data):
        if name == "bump" and not self.hits:
            self.hits += 1
            print(name, data, self.touches(car))
arena.add(Ram())`;
  const { frames, printed, last } = await play(source, 90);
  expect(printed).toBe('bump Car True\n');
  expect(last.strokes).toMatchObject([{ kind: 'circle', color: 'green', owner: 1 }]);
  expect(frames.flatMap(({ restyled }) => restyled)[0]).toMatchObject({ id: 1, color: 'green' });
  expect(frames.findLast(({ poses }) => poses.includes(0)).poses).toContainEqual(expect.toSatisfy((x) => x < -3));
});

test('zones, sensors, doors and removal work together', async () => {
  const source = `
door = arena.add(Wall(20, -5, 20, 5, thickness=0.01))
eye = car.add_sensor(range=50)
class Coin(Entity):
    polygon = [(0, 0), (1, 0), (0, 1)]
    solid = False
    def on_collision(self, other):
        arena.remove(self)
        print("coin", len(arena.entities))
def unlock():
    print(eye.entity is door, arena.cast_ray(0, 0, 0)[0] is door)
    door.solid = False
    print(eye.entity, eye.distance)
arena.add(Coin(4, 0))
arena.add(Zone(10, 0, 1, 9, on_enter=unlock, on_exit=lambda: print("left")))
arena.add(Goal(30, 0))
print(round(eye.distance, 3))`;
  const { printed, last } = await play(source, 300, { throttle: 1 });
  expect(printed).toBe('17.995\ncoin 3\nTrue True\nNone 50\nleft\n');
  expect(last.outcome.won).toBe(true);
});

test('a touch begins once and ends once, while a polygon changes or its partner is removed', async () => {
  const source = `
class Pulse(Entity):
    solid = False
    def update(self, dt):
        r = 5 - 4 * arena.time
        self.polygon = [(-r, -r), (r, -r), (r, r), (-r, r)]
        if arena.time > 0.1:
            arena.remove(box)
    def on_collision(self, other):
        print("in", type(other).__name__)
    def on_leave(self, other):
        print("out", type(other).__name__)
arena.add(Pulse(0, 4))
box = arena.add(Box(0, 5))`;
  const { printed, last } = await play(source, 60);
  expect([printed, last.failure]).toEqual(['in Car\nin Box\nout Box\nout Car\n', null]);
});

test.each([
  [
    'a new polygon keeps the order, and a refused one changes nothing',
    `box, cone = arena.add(Box(5, 5)), arena.add(Cone(9, 9))
box.polygon = [(0, 0), (1, 0), (0, 1)]
try: box.polygon = [(0, 0), (1, 1), (1, 0), (0, 1)]
except ValueError: print(arena.entities == [box, cone], len(box.polygon))`,
    'True 3\n',
  ],
  [
    'methods may be given just after adding',
    `zone, cone = arena.add(Zone(9, 9, 2, 2)), arena.add(Cone(20, 9))
cone.update = lambda dt: cone.place(9, 9)
zone.on_collision = lambda other: arena.emit("in", other is cone)
car.on_event = print`,
    'in True\n',
  ],
  [
    'a kind of box has its own mass',
    'class Safe(Box): mass = 900\nprint(Safe(0, 0).mass, Box(0, 0).mass)',
    '900 150\n',
  ],
  ['on_road is right before the first step', 'arena.add(Road([(0, 50), (9, 50)]))\nprint(car.on_road)', 'False\n'],
  ['calls nest 100 deep', 'def down(n): return n and 1 + down(n - 1)\nprint(down(100))', '100\n'],
])('%s', async (_, source, expected) => {
  const { printed, last } = await play(source, 5);
  expect([printed, last.failure]).toEqual([expected, null]);
});

test("subclasses of Text and Goal work as an Entity's do", async () => {
  const source = `
class Sign(Text):
    text = "stop"
class Flag(Goal):
    polygon = [(-3, -3), (3, -3), (0, 3)]
    def __init__(self): pass
arena.add(Sign(0, 9, "go"))
arena.add(Flag())`;
  const { frames, last } = await play(source, 5);
  expect([frames[0].added[1].text, last.outcome?.won]).toEqual(['go', true]);
});

test('a level a million metres out plays the same', async () => {
  const at = (offset: number) => `
X = Y = ${offset}
car.place(X, Y, 10)
arena.add(Road([(X, Y), (X + 15, Y)]))
arena.add(Wall(X + 20, Y - 30, X + 25, Y + 30))
def driver():
    car.throttle = 1
    yield from wait(4)
    print("%.3f %.3f %.2f" % (car.x - X, car.y - Y, car.angle))
arena.drive(driver)`;
  const [near, far] = [await play(at(0), 250), await play(at(1e6), 250)];
  expect(near.printed).toMatch(/^\d/);
  expect(far.printed).toBe(near.printed);
});

test.each([
  ['x = 1\nif x\n', 2, /SyntaxError/],
  ['\r\n\r\nprint(nothing)\r\n', 3, /NameError.*nothing/],
  ['\narena.add(Cone("a", 0))', 2, /x must be a number/],
  ['\n\ncar.throttle = float("nan")', 3, /throttle must be/],
  ['\narena.add(Entity(polygon=[(0, 0), (2, 2), (2, 0), (0, 2)]))', 2, /crosses itself at \(1, 1\)/],
  ['def driver():\n    pass\narena.drive(driver())', 3, /needs a generator/],
  ['def inner():\n    yield\n    1 / 0\ndef outer():\n    yield from inner()\narena.drive(outer())', 3, /ZeroDivision/],
  ['class A(Entity):\n    def draw(self):\n        pen.line([1, 2])\narena.add(A())', 3, /\(x, y\) pairs/],
  ['def again():\n    again()\nagain()', 2, /recursion/],
  [
    'class A(Entity):\n    def update(self, dt): pass\nclass B(A):\n    def update(self): pass\narena.add(B())',
    4,
    /update/,
  ],
  ['\narena.add(Zone(0, 0, 5, 5, on_enter=lambda who: 0))', 2, /takes 1/],
  ['\ndef enter(): yield\narena.add(Zone(0, 0, 5, 5, on_enter=enter))', 2, /arena\.start/],
  ['class A(Entity):\n    def update(self, dt): yield\narena.add(A())', 2, /arena\.start/],
  ['def driver():\n    yield\n    yield wait(2)\narena.drive(driver())', 3, /yield from/],
  ['\narena.view_height = 2', 2, /from 5 to 1000/],
  ['\narena.remove(arena.add_walls([(5, 5), (9, 9)]))', 2, /one entity, not list/],
  ['\ninput()', 2, /no keyboard/],
  ['while True:\n    car.add_sensor()', 2, /room for 256/],
])('%j fails at line %i', async (source, line, message) => {
  const { last } = await play(source, 5);
  expect(last.failure).toEqual({ line, message: expect.stringMatching(message) });
});

test('a flood of output is cut, and says so', async () => {
  const { printed } = await play('for n in range(5000): print("é", n)');
  expect(printed).toMatch(/^é 0\n.{5000,9000}too fast to show\n$/s);
});

test('the page refuses a forged frame', async () => {
  const { last } = await play('');
  for (const forged of [
    null,
    { ...last, step: Number.NaN },
    { ...last, poses: new Array(3e6) },
    { ...last, message: {} },
  ]) {
    expect(() => readFrame(forged)).toThrow(/malformed/);
  }
});

test.each([
  ['in the level', 'print("before")\nwhile car.x < 1:\n  car.throttle = 1', [2, 3]],
  ['in a driver', 'print("before")\ndef driver():\n  yield\n  while car.x < 1: pass\narena.drive(driver())', [4]],
])('a loop that never ends %s is stopped at its line, and what it printed is kept', async (_, source, lines) => {
  const level = await Level.start(LIBRARY);
  // Only a loop makes enough calls for the clock to be looked at.
  level.allow(0);
  level.load(source);
  for (let step = 0; step < 2; step++) level.step(HANDS_OFF);
  const { failure, output } = level.frame();
  level.dispose();
  expect([failure.message, output]).toEqual([expect.stringMatching(/never ends/), 'before\n']);
  expect(lines).toContain(failure.line);
});
