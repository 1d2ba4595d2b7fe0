// Links between the repository's files. Those to other hosts are not followed, so the check needs no network.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { Failure, say } from '../lib/commands.js';
import { root } from '../lib/paths.js';

const NOT_OURS = /^(node_modules|target|dist|site|test-results|\.git|\.cache)$/;

/** The absolute path of every Markdown file under a folder, leaving out what is built or installed. */
export function markdownFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return NOT_OURS.test(entry.name) ? [] : markdownFiles(path);
    return entry.name.endsWith('.md') ? [path] : [];
  });
}

function withDescendants(node: Nodes): Nodes[] {
  return [node, ...('children' in node ? node.children.flatMap(withDescendants) : [])];
}

/** Every node of a page, nested ones included, in order. */
export function nodesOf(path: string): Nodes[] {
  return withDescendants(fromMarkdown(readFileSync(path, 'utf8')));
}

function addressesIn(node: Nodes): string[] {
  if ('url' in node) return [node.url];
  if (node.type !== 'html' || node.value.startsWith('<!--')) return [];
  return [...node.value.matchAll(/\b(?:href|src|srcset)="([^"]+)"/g)].map(([, address]) => address);
}

/** As GitHub makes them from headings. */
function anchorsOf(path: string): Set<string> {
  const anchors = new Set<string>();
  for (const heading of nodesOf(path)) {
    if (heading.type !== 'heading') continue;
    const pieces = withDescendants(heading).map((node) => ('value' in node && node.type !== 'html' ? node.value : ''));
    const text = pieces.join('').toLowerCase();
    const stem = text.replace(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', '-');
    let anchor = stem;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${stem}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

function leadsSomewhere(address: string, page: string): boolean {
  if (/^([a-z][a-z+.-]*:|\/\/)/i.test(address)) return URL.canParse(address, 'https://example.com');
  const [file, anchor] = address.split('#').map(decodeURIComponent);
  const target = file ? join(dirname(page), file) : page;
  return existsSync(target) && (!anchor || !target.endsWith('.md') || anchorsOf(target).has(anchor));
}

/** The addresses on a page that name no file, or no heading of that file. */
export function brokenLinks(page: string): string[] {
  const addresses = nodesOf(page).flatMap(addressesIn);
  return addresses.filter((address) => !leadsSomewhere(address, page));
}

export function checkLinks(): void {
  const pages = markdownFiles(root);
  const broken = pages.flatMap((page) => brokenLinks(page).map((address) => `${relative(root, page)}: ${address}`));
  if (broken.length > 0) throw new Failure(`These links lead nowhere:\n${broken.join('\n')}`);
  say(`the links of ${pages.length} pages hold`);
}
