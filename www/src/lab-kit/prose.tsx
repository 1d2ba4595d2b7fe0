import type { ComponentChild } from 'preact';
import { inkFor } from '../element/overlay.js';
import { UNDERLINE } from '../element/page-terms.js';
import type { Palette } from '../render/display-list.js';
import type { Lab } from './lab.js';
import { type Piece, type ValueOf, writeParagraph } from './prose-text.js';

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
const UNBROKEN = { whiteSpace: 'nowrap' };
const VALUE = { ...UNBROKEN, fontVariantNumeric: 'lining-nums tabular-nums' };

export interface ProseContext {
  palette: Palette;
  lookUp: ValueOf;
  /** Emphasises things in the picture. */
  highlight(names: readonly string[]): void;
}

function pieceView(piece: Piece, context: ProseContext): ComponentChild {
  const inner = 'pieces' in piece ? piece.pieces.map((each) => pieceView(each, context)) : piece.text;
  if (piece.kind === 'strong') return <strong>{inner}</strong>;
  if (piece.kind === 'stress') return <em>{inner}</em>;
  if (piece.kind === 'code') return <code style={UNBROKEN}>{inner}</code>;
  if (!('color' in piece)) return inner;

  const { color, names } = piece;
  const style = {
    ...(color && { color: inkFor(color, context.palette) }),
    ...(piece.kind === 'value' ? VALUE : color && { fontWeight: '600' }),
  };
  if (names.length === 0) return <span style={style}>{inner}</span>;
  return (
    <span
      style={{ ...style, ...UNDERLINE }}
      onPointerEnter={() => context.highlight(names)}
      onPointerLeave={() => context.highlight([])}
    >
      {inner}
    </span>
  );
}

/** A lab's paragraphs, with their terms and live values. Its styles are inline, so it can stand in any page. */
export function proseView({ prose, tryThis }: Pick<Lab, 'prose' | 'tryThis'>, context: ProseContext): ComponentChild {
  const views = (pieces: readonly Piece[]) => pieces.map((piece) => pieceView(piece, context));
  const paragraphs = prose.map((source) => {
    const { isFormula, pieces } = writeParagraph(source, context.lookUp);
    if (!isFormula) return <p>{views(pieces)}</p>;
    if (pieces.length === 0) return null;
    return (
      <p class="formula" style={FORMULA}>
        {views(pieces)}
      </p>
    );
  });
  return (
    <>
      {paragraphs}
      <p class="try-this" style={TRY_THIS}>
        <strong>Try this. </strong>
        {views(writeParagraph(tryThis, context.lookUp).pieces)}
      </p>
    </>
  );
}
