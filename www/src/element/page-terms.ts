import type { Role } from '../render/display-list.js';
import { SceneError } from '../scene/index.js';
import type { ErrorDetail, HitLabApi } from './api.js';
import { ElementBase, setText, wordsOf } from './dom.js';
import { formatValue, isForScene, sceneValue } from './live-values.js';
import { ROLES, roleCss } from './theme.js';

type Figure = HTMLElement & HitLabApi;

const values = new Set<HitValueElement>();

/** Makes pointing at a word, or focusing it, emphasise things in a figure. */
function highlightFrom(word: HTMLElement, figure: () => HitLabApi | null, names: () => readonly string[]): void {
  const show = (shown: readonly string[]) => {
    const target = figure();
    if (target) target.highlight = shown;
  };
  for (const type of ['pointerenter', 'focus']) word.addEventListener(type, () => show(names()));
  for (const type of ['pointerleave', 'blur']) word.addEventListener(type, () => show([]));
}

export const UNDERLINE = { textDecoration: 'underline dotted 1px', textUnderlineOffset: '0.22em', cursor: 'default' };

/** A word of the page that belongs to a figure: the one that `for` names, the one it is in, or the page's first. */
abstract class PageTerm extends ElementBase {
  get figure(): Figure | null {
    const root = this.getRootNode() as Document | ShadowRoot;
    const id = this.getAttribute('for');
    const found = id ? root.getElementById(id) : (this.closest('hit-lab') ?? root.querySelector('hit-lab'));
    return found?.matches('hit-lab:defined') ? (found as Figure) : null;
  }

  connectedCallback(): void {
    const role = this.getAttribute('color') as Role;
    if (ROLES.includes(role)) this.style.color = `color-mix(in srgb, ${roleCss(role)} 62%, currentColor)`;
  }
}

/** `<hit-value of="look.hit.distance">`: a live value, or any expression, in the page's own prose. */
export class HitValueElement extends PageTerm {
  override connectedCallback(): void {
    super.connectedCallback();
    this.style.fontVariantNumeric = 'tabular-nums';
    values.add(this);
    if (this.figure?.live) this.refresh(this.figure);
  }

  disconnectedCallback(): void {
    values.delete(this);
  }

  refresh(figure: Figure): void {
    const decimals = this.getAttribute('decimals') ?? '';
    const of = this.getAttribute('of') ?? '';
    const text = figure.value(of, /^\d\d?$/.test(decimals) ? Number(decimals) : undefined);
    const error = text === formatValue(undefined) ? findFault(figure, of) : undefined;
    const message = error && `Error in "${of}": ${error.reason}`;
    const isNew = message && message !== this.textContent;
    setText(this, message ?? text);
    if (!isNew) return;
    const detail: ErrorDetail = { message, error };
    figure.dispatchEvent(new CustomEvent('hitlab-error', { detail, bubbles: true, composed: true }));
  }
}

/** What is wrong with a path that has no value, if anything is. */
function findFault({ live, lab, loadedLab }: Figure, path: string): SceneError | undefined {
  if (!live || !isForScene(live, path, Boolean(lab ?? loadedLab))) return undefined;
  try {
    sceneValue(live, path);
  } catch (error) {
    if (error instanceof SceneError) return error;
  }
  return undefined;
}

/** `<hit-term of="ball">the ball</hit-term>`: pointing at it emphasises those things in the figure. */
export class HitTermElement extends PageTerm {
  constructor() {
    super();
    highlightFrom(
      this,
      () => this.figure,
      () => wordsOf(this, 'of') ?? [],
    );
  }

  override connectedCallback(): void {
    super.connectedCallback();
    Object.assign(this.style, UNDERLINE);
    this.tabIndex = 0;
  }
}

export function refreshPageTerms(figure: Figure): void {
  for (const value of values) if (value.figure === figure) value.refresh(figure);
}
