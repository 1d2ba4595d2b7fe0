/** What the listings of Rust share. */

import { roleCss } from '../../element/theme.js';
import type { Role } from '../../render/display-list.js';
import { onDemand } from '../on-demand.js';
import type { Token } from './highlight.js';

const highlighter = onDemand(() => import('./highlight.js'));

/** For a component: the tokens of each line. They are plain until the parser has loaded. */
export function rustLines(source: string): Token[][] {
  return highlighter()?.highlightRust(source) ?? source.split('\n').map((text) => [{ text, kind: '' }]);
}

const inked = (role: Role, percent: number) => `color-mix(in srgb, ${roleCss(role)} ${percent}%, ${roleCss('ink')})`;

/** For the class `rust-` and a token's kind. */
export const RUST_CSS = `
.rust-comment { color: ${inked('muted', 80)}; font-style: italic; }
.rust-keyword { color: ${inked('bounds', 70)}; }
.rust-type { color: ${inked('selection', 55)}; }
.rust-call { color: ${inked('query', 70)}; }
.rust-number, .rust-string { color: ${inked('hit', 55)}; }
`;
