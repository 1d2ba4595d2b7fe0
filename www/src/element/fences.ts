import { make } from './dom.js';
import { readFence } from './fence-text.js';
import { textIn } from './sources.js';

/** The line numbers of Rouge, Pygments and Chroma. */
const GUTTERS = '.lineno, .linenos, .rouge-gutter, .ln, .lnt';

/** Highlighters number the lines, or end them with a `<br>` or a `<div>` in place of a line break. */
function textOf(block: Element): string {
  const code = (block.querySelector('code') ?? block).cloneNode(true) as Element;
  for (const gutter of code.querySelectorAll(GUTTERS)) gutter.remove();
  for (const line of code.querySelectorAll('div')) {
    if (!textIn(line).endsWith('\n') && line.nextSibling instanceof Element) line.append('\n');
  }
  return textIn(code);
}

/** What VitePress and its like put beside the code: a button to copy it, its language and its line numbers. */
const TRIMMINGS = 'button, .lang, .line-numbers-wrapper';

/** The block with its frame, which would otherwise stay round the figure. */
function framed(block: Element): Element {
  const frame = block.parentElement;
  const holdsNoMore = frame && [...frame.children].every((child) => child === block || child.matches(TRIMMINGS));
  return holdsNoMore && frame.matches('div.language-hitlab') ? frame : block;
}

/** Puts a figure in place of a block of code. Only its text is read, since highlighters rewrite the rest. */
export function replaceFence(block: Element): void {
  // The reader keeps the figure, and the author learns of a wrong option.
  const alerts: Element[] = [];
  const report = ({ message }: Error) => alerts.push(make('p', { role: 'alert' }, `hitlab: ${message}`));
  framed(block).replaceWith(make('hit-lab', readFence(textOf(block), '', report)), ...alerts);
}
