import { build } from 'vite';
import { expect, test } from 'vitest';
import { fromRoot } from '../../../../scripts/lib/paths.js';

test('minifying leaves each ::part() outside :is(), where it would match nothing', async () => {
  const input = fromRoot('www/src/app/styles/index.css');
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, rolldownOptions: { input } },
  });
  const css = String(output.find(({ fileName }) => fileName.endsWith('.css')).source);
  const selectors = css.match(/[^{}]*::part\([^{}]*/g);
  expect(selectors.length).toBeGreaterThan(2);
  expect(selectors.filter((selector) => selector.startsWith(':is('))).toEqual([]);
});
