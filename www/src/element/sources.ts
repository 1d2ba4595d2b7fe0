import { readAttribute } from './attribute-table.js';

/** The scene written in a tag: in its `text` attribute, in a `<pre>`, a `<script>` or the like, or bare. */
export function inlineText(element: Element): string {
  const written = readAttribute(element, 'text');
  if (written !== null) return written;
  const holder = element.querySelector(':scope > :is(pre, script, code, template, textarea):not([slot])');
  if (holder) return textIn(holder instanceof HTMLTemplateElement ? holder.content : holder);
  const unslotted = [...element.childNodes].filter(
    (node) => node instanceof Text || (node instanceof Element && !node.slot),
  );
  return unslotted.map(textIn).join('');
}

/** Blog editors and highlighters turn line breaks into `<br>`. */
export function textIn(node: Node): string {
  if (node instanceof Text) return node.data;
  return node.nodeName === 'BR' ? '\n' : [...node.childNodes].map(textIn).join('');
}

/** The tag may be upgraded before the parser has reached its text. */
export async function whenParsed(): Promise<void> {
  if (document.readyState !== 'loading') return;
  await new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
}
