import type { TextRun } from '../render/display-list.js';

/** Makes an element. Children that are strings become text, so nothing given here is ever read as markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Leaves the page alone when the text is the same, as it is on most frames. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function setHidden(element: HTMLElement, hidden: boolean): void {
  if (element.hidden !== hidden) element.hidden = hidden;
}

/** A constructed sheet, which a Content Security Policy allows where it would refuse a `<style>`. */
export function styleSheet(css: string, page = globalThis): CSSStyleSheet {
  const sheet = new page.CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** The words of an attribute, or `null` when it is absent. */
export function wordsOf(element: Element, attribute: string): string[] | null {
  return (
    element
      .getAttribute(attribute)
      ?.split(/[\s,]+/)
      .filter(Boolean) ?? null
  );
}

/** Whether a list from `wordsOf` allows an id: `look` allows `look.from` too, and no list allows all. */
export function allows(words: readonly string[] | null, id: string): boolean {
  return !words || words.some((word) => word === 'all' || word === id || id.startsWith(`${word}.`));
}

/** Lets the classes of custom elements be imported where there is no DOM. */
export const ElementBase = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/** Children that stay the same nodes while their keys do, so that focus and selection survive a redraw. */
export class KeyedChildren<Child extends HTMLElement> {
  private children = new Map<string, Child>();

  constructor(
    private readonly parent: HTMLElement,
    private readonly create: (key: string) => Child,
  ) {}

  get(key: string): Child | undefined {
    return this.children.get(key);
  }

  clear(): void {
    for (const child of this.children.values()) child.remove();
    this.children.clear();
  }

  update<Item>(items: readonly Item[], keyOf: (item: Item) => string, show: (child: Child, item: Item) => void): void {
    const kept = new Map<string, Child>();
    for (const item of items) {
      const key = keyOf(item);
      const child = this.children.get(key) ?? kept.get(key) ?? this.parent.appendChild(this.create(key));
      kept.set(key, child);
      show(child, item);
    }
    for (const [key, child] of this.children) if (!kept.has(key)) child.remove();
    this.children = kept;
  }
}

const shownRuns = new WeakMap<Node, string>();

/** Writes text that has italics and subscripts. All of it stays text. */
export function setRuns(node: HTMLElement, runs: readonly TextRun[]): void {
  const signature = JSON.stringify(runs);
  if (shownRuns.get(node) === signature) return;
  shownRuns.set(node, signature);
  const nodes = runs.map(({ text, italic, script }) => {
    const inner = italic ? make('i', {}, text) : text;
    return script ? make(script === 'sub' ? 'sub' : 'sup', {}, inner) : inner;
  });
  const { firstChild } = node;
  const [only] = nodes;
  const staysPlain =
    nodes.length === 1 && typeof only === 'string' && firstChild instanceof Text && !firstChild.nextSibling;
  if (staysPlain) firstChild.data = only;
  else node.replaceChildren(...nodes);
}
