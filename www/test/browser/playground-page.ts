import { test as base, expect, type Page } from '@playwright/test';

type File = { name: string; buffer: Buffer };

/** The playground, driven as a reader would. */
export class PlaygroundPage {
  constructor(readonly page: Page) {}

  get figure() {
    return this.page.locator('hit-lab');
  }

  get editor() {
    return this.page.getByRole('textbox', { name: 'Scene text' });
  }

  async open(address = '') {
    await this.page.goto(`./${address}`);
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  ready = () => this.figure.evaluate((figure) => figure.ready);
  text = () => this.figure.evaluate((figure) => figure.text);
  hit = (query: string) => this.figure.evaluate((figure, name) => figure.results[name]?.hit, query);
  value = (name: string, key: string) =>
    this.figure.evaluate(
      (figure, [name, key]) => figure.scene.get(name)?.fields.find((field) => field.key === key)?.value,
      [name, key],
    );
  project = (point: number[]) => this.figure.evaluate((figure, at) => figure.project(at), point);

  button = (name: string) => this.page.getByRole('button', { name, exact: true });
  field = (name: string) => this.page.getByRole('spinbutton', { name, exact: true });
  alert = (text: string | RegExp) => this.page.getByRole('alert').filter({ hasText: text });
  thing = (name: string) =>
    this.page.getByRole('list', { name: 'Things in the scene' }).getByRole('button', { name, exact: true });

  async menu(menu: string, item: string) {
    await this.button(menu).click();
    await this.page.getByRole('menuitem', { name: item, exact: true }).click();
  }

  /** Replaces the scene text, as by pasting. */
  async write(text: string) {
    await this.editor.click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.insertText(text);
    await this.ready();
  }

  async drag(from: number[], to: number[], release = true) {
    const { mouse } = this.page;
    await mouse.move(...(await this.project(from)));
    await mouse.down();
    await mouse.move(...(await this.project(to)), { steps: 5 });
    if (release) await mouse.up();
  }

  async choose(...files: File[]) {
    const chosen = files.map((file) => ({ ...file, mimeType: 'application/octet-stream' }));
    await this.page.locator('input[type=file]').setInputFiles(chosen);
  }

  async saved() {
    await expect(this.page.getByText('Kept in this browser')).toBeVisible();
  }
}

/** Any error that escapes to the page fails the test. */
export const test = base.extend<{ app: PlaygroundPage }>({
  app: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await use(new PlaygroundPage(page));
    expect(errors).toEqual([]);
  },
});

/** Seen square on, so that a drag stays in the plane z = 0. */
export const SIMPLE_SCENE = `camera at (0, 1, 14) target (0, 1, 0)
# A comment that must stay
sphere ball at (0, 1.0, 0) radius 1
ray look from (-3, 1, 0) to (3, 1, 0)
`;

export const file = (name: string, contents: string | Buffer): File => ({ name, buffer: Buffer.from(contents) });

/** An OBJ of an octahedron about `center`. */
export function octahedron(name: string, radius: number, center = [0, 0, 0]): File {
  const corners = [0, 1, 2].flatMap((axis) => [1, -1].map((side) => center.with(axis, center[axis] + side * radius)));
  const faces = ['1 3 5', '3 2 5', '2 4 5', '4 1 5', '3 1 6', '2 3 6', '4 2 6', '1 4 6'];
  return file(
    name,
    [...corners.map((corner) => `v ${corner.join(' ')}`), ...faces.map((face) => `f ${face}`)].join('\n'),
  );
}
