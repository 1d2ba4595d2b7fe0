import type { HitLabApi } from '../element/api.js';
import { make, setText } from '../element/dom.js';
import { inkFor } from '../element/overlay.js';
import { highlightFrom, UNDERLINE } from '../element/page-terms.js';
import type { Color, Palette } from '../render/display-list.js';
import type { Lab } from './lab.js';

/** `{colour@names:term}`, `{colour=path}`, `**strong**`, `*stress*` and `` `code` ``. */
const MARKUP = /\{([#\w]*)(?:@([^:={}]+))?([:=])([^{}]*)\}|\*\*(.+?)\*\*|\*([^\s*][^*]*)\*|`([^`]+)`/g;

const BLOCK = { margin: '0.9em 0', padding: '0.6em 0.9em', borderRadius: '8px' };
const FORMULA = {
  ...BLOCK,
  background: 'color-mix(in srgb, currentColor 5%, transparent)',
  fontFamily: 'Charter, "Bitstream Charter", Cambria, Georgia, serif',
  fontSize: '1.04em',
  lineHeight: '1.7',
  whiteSpace: 'pre-wrap',
};
const TRY_THIS = { ...BLOCK, border: '1px solid color-mix(in srgb, currentColor 16%, transparent)' };

function unbroken(element: HTMLElement): HTMLElement {
  element.style.whiteSpace = 'nowrap';
  return element;
}

/** A lab's paragraphs, with their terms and live values. Its styles are inline, so it can stand in any page. */
export class Prose {
  readonly element = make('div', { class: 'hitlab-prose' });
  private readonly colored: [HTMLElement, Color][] = [];
  private readonly values: [HTMLElement, path: string][] = [];
  private palette: Palette | null = null;

  constructor(
    { prose, tryThis }: Lab,
    private readonly figure: HitLabApi,
  ) {
    for (const text of prose) {
      const isFormula = text.startsWith('$ ');
      const paragraph = make(
        'p',
        isFormula ? { class: 'formula' } : {},
        ...this.inline(isFormula ? text.slice(2) : text),
      );
      if (isFormula) Object.assign(paragraph.style, FORMULA);
      this.element.append(paragraph);
    }
    const invitation = make('p', { class: 'try-this' }, make('strong', {}, 'Try this. '), ...this.inline(tryThis));
    Object.assign(invitation.style, TRY_THIS);
    this.element.append(invitation);
  }

  refresh(palette: Palette): void {
    for (const [span, path] of this.values) setText(span, this.figure.value(path));
    if (palette === this.palette) return;
    this.palette = palette;
    for (const [span, color] of this.colored) span.style.color = inkFor(color, palette);
  }

  private inline(text: string): (Node | string)[] {
    const nodes: (Node | string)[] = [];
    let done = 0;
    for (const match of text.matchAll(MARKUP)) {
      const [whole, color, names, sign, content, strong, stress, code] = match;
      nodes.push(text.slice(done, match.index));
      done = match.index + whole.length;
      if (strong) nodes.push(make('strong', {}, ...this.inline(strong)));
      else if (stress) nodes.push(make('em', {}, ...this.inline(stress)));
      else if (code) nodes.push(unbroken(make('code', {}, code)));
      else nodes.push(this.term(color, names, sign === '=', content));
    }
    return [...nodes, text.slice(done)];
  }

  private term(color: string, names: string | undefined, isValue: boolean, content: string): HTMLElement {
    const span = make('span', {}, ...(isValue ? [] : this.inline(content)));
    if (color) this.colored.push([span, color]);
    if (isValue) {
      this.values.push([span, content]);
      Object.assign(span.style, { fontVariantNumeric: 'lining-nums tabular-nums', whiteSpace: 'nowrap' });
    } else if (color) span.style.fontWeight = '600';
    if (names) {
      Object.assign(span.style, UNDERLINE);
      highlightFrom(
        span,
        () => this.figure,
        () => names.split(/[\s,]+/),
      );
    }
    return span;
  }
}
