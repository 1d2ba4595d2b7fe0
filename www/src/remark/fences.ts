// The little of mdast that is needed here, so that users need no types but their own.

import { FENCE_LANGUAGE } from '../element/fence-text.js';
import { reasonOf } from '../print/files.js';
import { SceneError } from '../scene/index.js';

/** A place in a Markdown file, from 1. */
export interface Point {
  line: number;
  column: number;
}

/** A node of a Markdown syntax tree. */
export interface MarkdownNode {
  type: string;
  lang?: string | null;
  meta?: string | null;
  value?: string;
  children?: MarkdownNode[];
  data?: object;
  position?: { start: Point; end: Point };
}

/** Every `hitlab` fence, at any depth, in order. */
export function fencesIn(node: MarkdownNode): MarkdownNode[] {
  if (node.type === 'code') return node.lang?.toLowerCase() === FENCE_LANGUAGE ? [node] : [];
  return node.children?.flatMap(fencesIn) ?? [];
}

/** What is wrong with a fence, and where that is in the whole file. */
export function faultIn({ position }: MarkdownNode, error: unknown): Point & { reason: string } {
  const { line, column } = position?.start ?? { line: 1, column: 1 };
  if (!(error instanceof SceneError)) return { line, column, reason: reasonOf(error) };
  // In a list or a quote, the lines of a fence are set in as far as its opening is.
  return { line: line + error.line, column: column - 1 + error.column, reason: error.reason };
}
