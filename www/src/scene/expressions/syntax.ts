// Expressions as they are written. Nothing here knows what a name means.

/** How a piece of a label is set. */
export interface TextStyle {
  readonly italic?: boolean;
  readonly script?: 'sub' | 'super';
}

/** `start` and `end` count characters of the expression's `source`. */
export type Node = { readonly start: number } & (
  | { readonly type: 'constant'; readonly value: number | string }
  | { readonly type: 'name'; readonly name: string; readonly end: number }
  | { readonly type: 'member'; readonly of: Node; readonly member: string }
  | { readonly type: 'list'; readonly parts: readonly Node[] }
  /** An operator is a call too: `a + b` calls `+`, and `a[b]` calls `[]`. */
  | { readonly type: 'call'; readonly name: string; readonly parts: readonly Node[] }
  | { readonly type: 'label'; readonly parts: readonly Node[]; readonly styles: readonly LabelStyle[] }
);

export type LabelStyle = TextStyle & { readonly decimals?: number };

/** A value that is worked out: `{r * 2}`, `(0, {h}, 0)`, or the text of a label. */
export interface Expression {
  readonly source: string;
  readonly root: Node;
}

/** Throws an error that points at a character of the source. */
export type Fail = (reason: string, offset: number) => never;

/** Every name that an expression reads, in the order written. */
export function namesIn(node: Node): (Node & { type: 'name' })[] {
  if (node.type === 'name') return [node];
  if (node.type === 'member') return namesIn(node.of);
  return node.type === 'constant' ? [] : node.parts.flatMap(namesIn);
}
