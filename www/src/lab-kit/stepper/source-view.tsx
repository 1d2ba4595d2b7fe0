import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Step } from '../../core/index.js';
import { onDemand } from '../on-demand.js';
import type { Token } from '../rust/highlight.js';
import { rustLines } from '../rust/listing.js';
import { excerptAt } from './excerpt.js';
import { colorOf, rustName } from './trace.js';

const crateSources = onDemand(() => import('./crate-sources.js'));

/** Half the indent leaves more of a narrow listing for the code. */
const halveIndent = (line: string) => line.slice(Math.max(line.search(/\S/), 0) / 2);

/** Only the listing scrolls: `scrollIntoView` would move the page too. */
function scrollToParagraph(listing: HTMLElement): void {
  const lit = [...listing.querySelectorAll<HTMLElement>('[aria-current]')];
  if (lit.length === 0) return;
  const last = lit[lit.length - 1];
  const top = lit[0].offsetTop;
  const bottom = last.offsetTop + last.offsetHeight;
  listing.scrollTop = Math.min(top, (top + bottom - listing.clientHeight) / 2);
}

interface SourceProps {
  file: string;
  line: number;
  /** The names of the step's numbers, parted by spaces. All three are plain, so a drag does not draw this again. */
  values: string;
}

export function sourcePropsOf({ source, numbers }: Step): SourceProps {
  return { ...source, values: Object.keys(numbers).join(' ') };
}

/** The function of the crate that takes a step, with that step's paragraph lit. */
export function SourceView({ file, line, values }: SourceProps) {
  const sources = crateSources();
  const excerpt = useMemo(() => excerptAt(sources?.crateSource(file) ?? '', line), [sources, file, line]);
  const listing = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (listing.current && scrollToParagraph(listing.current)), [excerpt]);

  const { lines = [], first = 0, last = 0 } = excerpt ?? {};
  const tokens = rustLines(lines.map(({ text }) => halveIndent(text)).join('\n'));
  const colors = new Map(values.split(' ').map((name) => [rustName(name), colorOf(name)]));
  const classOf = ({ kind, text }: Token, isLit: boolean) =>
    isLit && kind === 'name' && colors.has(text) ? `step-value tone-${colors.get(text)}` : `rust-${kind}`;
  const failure = sources === undefined ? '' : 'The source could not be loaded.';

  return (
    <div class="step-source">
      {/* biome-ignore lint/a11y: it scrolls, so the keyboard must reach it, and it is no form. */}
      <div class="step-listing" tabIndex={0} role="group" aria-label="Rust source" ref={listing}>
        {lines.map(({ number, text }, at) => {
          const isLit = first <= number && number <= last;
          // A line that wraps carries on under its own first word.
          const indent = `${Math.max(halveIndent(text).search(/\S/), 0) + 2}ch`;
          return (
            <div key={number} data-line={number} aria-current={isLit ? 'step' : undefined}>
              <code style={{ '--indent': indent }}>
                {tokens[at].map((token) =>
                  token.kind ? <span class={classOf(token, isLit)}>{token.text}</span> : token.text,
                )}
              </code>
            </div>
          );
        })}
      </div>
      <p class="step-place">{excerpt ? `${file}:${first}` : failure}</p>
    </div>
  );
}
