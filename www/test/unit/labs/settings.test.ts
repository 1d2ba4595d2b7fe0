import { expect, test } from 'vitest';
import { Settings } from '../../../src/lab-kit/settings.js';

function start(attribute: string) {
  const settings = new Settings(attribute.split(' ').filter(Boolean));
  const made = <Value>(id: string, value: Value, shared = true) =>
    [
      { label: id, value, hidden: false, disabled: false },
      { id, label: id, value, shared },
    ] as const;
  const [reach, sticky, takes] = [made('reach', 4), made('sticky', true), made<string>('takes', 'all')];
  settings.addSlider(...reach, [1, 10]);
  settings.addToggle(...sticky);
  settings.addChoice(...takes, ['nearest', 'all']);
  settings.addToggle(...made('xray', false, false));
  return { settings, values: [reach, sticky, takes].map(([control]) => control.value) };
}

test('settings come back as they were written, without the usual values', () => {
  const { settings, values } = start('reach=2.5 sticky=off takes=nearest');
  expect(values).toEqual([2.5, false, 'nearest']);
  expect([settings.text, settings.problem]).toEqual(['reach=2.5 sticky=off takes=nearest', undefined]);
  expect(start('reach=4 sticky').settings.text).toBeUndefined();
});

test.each([
  ['reach=11', /"reach" must be a number from 1 to 10, not "11"/],
  ['reach=NaN', /a number from 1 to 10/],
  ['sticky=constructor', /on or off/],
  ['takes=some', /one of nearest, all/],
  ['raech=2', /no setting "raech".*did you mean "reach"/],
  ['xray=on', /no setting "xray"; use one of: reach, sticky, takes/],
])('%s is refused by name, and changes nothing', (attribute, problem) => {
  const { settings, values } = start(attribute);
  expect(settings.problem).toMatch(problem);
  expect(values).toEqual([4, true, 'all']);
});
