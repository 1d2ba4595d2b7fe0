import type { Step } from '../../core/index.js';
import { make, setText } from '../../element/dom.js';
import { type Excerpt, excerptAt, type SourceLine } from './excerpt.js';
import { tokenize } from './rust-tokens.js';
import { colorOf, rustName } from './walk.js';

/** The function of the crate that takes a step, with that step's paragraph lit. */
export class SourceView {
  private readonly place = make('p', { class: 'step-place' });
  private readonly listing = make('div', {
    class: 'step-listing',
    tabindex: '0',
    role: 'group',
    'aria-label': 'Rust source',
  });
  readonly element = make('div', { class: 'step-source' }, this.listing, this.place);

  private readonly sources = import('./crate-sources.js');
  private wanted = '';

  async show(step: Step): Promise<void> {
    const { file, line } = step.source;
    const key = `${file}:${line}`;
    if (key === this.wanted) return;
    this.wanted = key;
    const sources = await this.sources.catch(() => null);
    if (key !== this.wanted) return;
    const excerpt = excerptAt(sources?.crateSource(file) ?? '', line);
    setText(this.place, excerpt ? `${file}:${excerpt.first}` : 'The source could not be loaded.');
    this.listing.replaceChildren(...(excerpt?.lines.map((each) => lineElement(each, excerpt, step)) ?? []));
    this.scrollToParagraph();
  }

  /** Only the listing scrolls: `scrollIntoView` would move the page too. */
  private scrollToParagraph(): void {
    const lit = [...this.listing.querySelectorAll<HTMLElement>('[aria-current]')];
    if (lit.length === 0) return;
    const last = lit[lit.length - 1];
    const [top, bottom] = [lit[0].offsetTop, last.offsetTop + last.offsetHeight];
    this.listing.scrollTop = Math.min(top, (top + bottom - this.listing.clientHeight) / 2);
  }
}

function lineElement({ number, text: whole }: SourceLine, { first, last }: Excerpt, step: Step): HTMLElement {
  // Half the indent leaves more of a narrow listing for the code.
  const text = whole.slice(Math.max(whole.search(/\S/), 0) / 2);
  const isLit = first <= number && number <= last;
  const colors = new Map(Object.keys(isLit ? step.numbers : {}).map((name) => [rustName(name), colorOf(name)]));
  const code = make('code');
  for (const token of tokenize(text)) {
    const color = token.kind === 'name' && colors.get(token.text);
    const kind = color ? `step-value tone-${color}` : token.kind && `rust-${token.kind}`;
    code.append(kind ? make('span', { class: kind }, token.text) : token.text);
  }
  // A line that wraps carries on under its own first word.
  code.style.setProperty('--indent', `${Math.max(text.search(/\S/), 0) + 2}ch`);
  return make('div', { 'data-line': String(number), ...(isLit && { 'aria-current': 'step' }) }, code);
}
