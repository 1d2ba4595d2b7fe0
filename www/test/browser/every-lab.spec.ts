// What holds for every lab in the list, as the playground shows it.

import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { LABS } from '../../src/labs/index.js';
import { type PlaygroundPage, test } from './playground-page.js';

const PHONE_WIDTH = 360;
const CONTROLS = ':is(button, input, select, textarea, summary, a[href], [tabindex="0"], [contenteditable=true])';
const MAX_TABS = 150;

async function expectStarted(app: PlaygroundPage, id: string) {
  await expect(app.figure).toHaveAttribute('lab', id);
  await app.ready();
}

async function expectNothingSerious(page: Page) {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    // A scheme changes only colours, so the other rules need not be run twice.
    const rules = colorScheme === 'dark' ? { runOnly: ['color-contrast', 'link-in-text-block'] } : {};
    const serious = async () => {
      const { violations } = await new AxeBuilder({ page })
        .options({ resultTypes: ['violations'], iframes: false, ...rules })
        .setLegacyMode()
        .analyze();
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
    };
    // The figure follows a change of scheme a frame later.
    await expect(async () => expect(await serious(), colorScheme).toEqual([])).toPass({ timeout: 30_000 });
  }
}

/** Presses Tab until the focus has left the figure, and returns the controls in it that were passed over. */
async function controlsMissedByTab(app: PlaygroundPage): Promise<string[]> {
  const reached = await app.figure.evaluateHandle((figure) => {
    const focused = new Set<Element>();
    figure.shadowRoot.addEventListener('focusin', (event) => focused.add(event.composedPath()[0]));
    return focused;
  });
  // Of a group of radio buttons, Tab stops at one.
  const stops = app.figure.locator(`${CONTROLS}:visible:not(:disabled, [type=radio]:not(:checked))`);
  // A lab that is running may bring out a control after Tab has passed its place.
  const atFirst = await stops.elementHandles();
  const hasLeft = () => app.figure.evaluate((figure, all) => all.size > 0 && !figure.matches(':focus-within'), reached);
  for (let presses = 0; !(await hasLeft()); presses++) {
    expect(presses, 'Tab goes into the figure and out again').toBeLessThan(MAX_TABS);
    // Code editors take Tab for indenting, unless Escape comes first.
    if (await app.figure.locator('.cm-content:focus').count()) await app.page.keyboard.press('Escape');
    await app.page.keyboard.press('Tab');
  }
  return stops.evaluateAll(
    (all, { due, focused }) =>
      all.filter((each) => due.includes(each) && !focused.has(each)).map((each) => each.outerHTML),
    { due: atFirst, focused: reached },
  );
}

/** What reaches past either side of the screen, other than inside something that the reader can scroll. */
function stickingOut(page: Page): Promise<string[]> {
  const visible = page.locator(`#app :is(${CONTROLS}, p, label, table, svg, canvas, .readouts):visible`);
  return visible.evaluateAll((all, width) => {
    const scrolls = (element: Element | null) =>
      element !== null &&
      ((/auto|scroll/.test(getComputedStyle(element).overflowX) && element.getRootNode() !== document) ||
        scrolls(element.parentElement));
    const isOut = ({ left, right }: DOMRect) => left < -1 || right > width + 1;
    const out = all.filter((each) => isOut(each.getBoundingClientRect()) && !scrolls(each.parentElement));
    return out.map((each) => each.outerHTML.slice(0, 200));
  }, PHONE_WIDTH);
}

/** The controls under the picture that a finger cannot scroll to, or that something else covers there. */
function outOfReach(app: PlaygroundPage): Promise<string[]> {
  return app.figure.locator(':is(.controls, .panel) :is(button, input, summary):visible').evaluateAll((all) => {
    const isReached = (control: Element) => {
      const root = control.getRootNode() as ShadowRoot;
      const figure = root.querySelector('.figure');
      // Unlike a finger, `scrollIntoView` also moves what has no scroll bar.
      if (getComputedStyle(figure).overflowY === 'auto') {
        figure.scrollTop += control.getBoundingClientRect().bottom - figure.getBoundingClientRect().bottom + 1;
      }
      const { x, y, width, height } = control.getBoundingClientRect();
      return control.contains(root.elementFromPoint(x + width / 2, y + height / 2));
    };
    return all.filter((each) => !isReached(each)).map((each) => each.outerHTML);
  });
}

/** Leaves the opening state: into the code or the X-ray where there is one, and else into a fault. */
async function goFurther(app: PlaygroundPage) {
  const ways = app.figure.locator('[data-control=code] input, [data-control=xray] input, [data-fault]');
  if ((await ways.count()) === 0) return;
  await ways.first().tap();
  await expect(app.figure.locator('.steps:visible, .fault-card:visible')).toHaveCount(1);
}

for (const { id } of LABS) {
  test.describe(id, () => {
    test('opens by keyboard, Tab reaches each control, and axe finds nothing serious', async ({ app, page }) => {
      await app.open();
      await page.getByRole('navigation', { name: 'Labs' }).locator(`a[href="#lab=${id}"]`).press('Enter');
      await expectStarted(app, id);
      await expect(app.figure.getByRole('application')).toBeFocused();
      await expectNothingSerious(page);
      await page.getByRole('navigation', { name: 'Labs' }).getByRole('link').last().focus();
      expect(await controlsMissedByTab(app)).toEqual([]);
    });

    test.describe('on a phone', () => {
      test.use({ viewport: { width: PHONE_WIDTH, height: 680 }, hasTouch: true, isMobile: true });

      test('a finger reaches each control, and nothing sticks out at any stage', async ({ app, page }) => {
        await app.open(`#lab=${id}`);
        await expectStarted(app, id);
        await expect.poll(() => stickingOut(page)).toEqual([]);
        await app.button('Controls').tap();
        await app.figure.locator('.controls:not([hidden]), .panel:not(:empty)').first().waitFor();
        await goFurther(app);
        await expect.poll(() => stickingOut(page)).toEqual([]);
        await expect.poll(() => outOfReach(app)).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE_WIDTH);
      });
    });
  });
}
