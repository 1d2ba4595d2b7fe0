// `hitlab/remark`: turns `hitlab` fences into figures, in Markdown and in MDX.

import { readFence } from '../element/fence-text.js';
import { toBase64 } from '../platform/bytes.js';
import { faultsOfLook, review } from '../print/faults.js';
import { type Attributes, isOnTheWeb, type OpenScene, withScene } from '../print/open-scene.js';
import { drawSvg, USUAL_SIZE } from '../print/picture.js';
import { faultIn, fencesIn, type MarkdownNode, type Point } from './fences.js';

export type { MarkdownNode, Point };

/** What the plugin takes. */
export interface RemarkHitlabOptions {
  /** The address of `hitlab.js`. With it, a page that has a figure gets one script tag. */
  script?: string;
  /** The address of a playground, for "Open in the playground". */
  playground?: string;
  /** Whether an SVG stands in until the figure loads. Default true. */
  poster?: boolean;
  /** Whether a bad scene fails the build. By default it is a warning, and the figure shows the error. */
  strict?: boolean;
}

/** What is used of the file that unified passes round. */
export interface MarkdownFile {
  dirname?: string;
  message(reason: string, place: Point, origin: string): unknown;
  fail(reason: string, place: Point, origin: string): unknown;
}

function element(tagName: string, properties: object, children: object[] = []) {
  return { type: 'element', tagName, properties, children };
}

/** An image, and not inline SVG, which would bring its ids into the page. */
async function posterOf(scene: OpenScene, attributes: Attributes): Promise<object[]> {
  if (scene.live.scene.items.length === 0) return [];
  const height = Number(attributes.height?.replace(/px$/, ''));
  const size = height > 0 && height < Infinity ? { ...USUAL_SIZE, height } : USUAL_SIZE;
  const svg = await drawSvg(scene, attributes, size);
  const src = `data:image/svg+xml;base64,${toBase64(new TextEncoder().encode(svg))}`;
  const alt = attributes.caption ?? 'A picture of the scene';
  return [element('img', { slot: 'poster', src, alt, ...size, style: 'max-width: 100%; object-fit: contain' })];
}

/** What is wrong with a figure, and its poster as its children. */
async function examine(attributes: Attributes, folder: string, wantsPoster: boolean) {
  const nothing = { faults: [] as unknown[], warnings: [] as Error[], children: [] as object[] };
  try {
    if (attributes.src && isOnTheWeb(attributes.src)) return { ...nothing, faults: faultsOfLook(attributes) };
    return await withScene(attributes, folder, async (scene) => ({
      children: wantsPoster ? await posterOf(scene, attributes) : [],
      ...(await review(scene, attributes)),
    }));
  } catch (error) {
    return { ...nothing, faults: [error] };
  }
}

/** Makes a node into an element. Markdown and MDX both read these fields, and both escape what is in them. */
function asElement(hName: string, hProperties: object, hChildren: object[] = []): MarkdownNode {
  return { type: 'paragraph', children: [], data: { hName, hProperties, hChildren } };
}

/**
 * A remark plugin that makes a `<hit-lab>` of each `hitlab` fence. It is asynchronous, so use `process` and not
 * `processSync`. Mesh and scene files are looked for beside the Markdown file.
 *
 * @example
 * unified().use(remarkParse).use(remarkHitlab, { script: '/hitlab/dist/hitlab.js' }).use(remarkRehype);
 */
export default function remarkHitlab(options?: RemarkHitlabOptions | null) {
  const { script, playground, poster = true, strict = false } = options ?? {};
  return async (tree: MarkdownNode, file: MarkdownFile): Promise<void> => {
    const fences = fencesIn(tree);
    for (const fence of fences) {
      const report = (error: unknown, isFatal = strict) => {
        const { reason, ...place } = faultIn(fence, error);
        if (isFatal) file.fail(reason, place, 'hitlab:scene');
        file.message(reason, place, 'hitlab:scene');
      };
      const attributes = readFence(fence.value ?? '', fence.meta ?? '', report);
      const { faults, warnings, children } = await examine(attributes, file.dirname ?? '.', poster);
      for (const warning of warnings) report(warning, false);
      for (const fault of faults) report(fault);
      // As a child, the caption also shows to a reader without scripts.
      const { caption } = attributes;
      if (caption) children.push(element('div', { slot: 'caption' }, [{ type: 'text', value: caption }]));
      Object.assign(fence, asElement('hit-lab', { playground, ...attributes }, children), { value: undefined });
    }
    if (script && fences.length > 0) tree.children?.push(asElement('script', { src: script, defer: true }));
  };
}
