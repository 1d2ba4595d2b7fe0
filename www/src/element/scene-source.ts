import { readAttribute } from './attribute-table.js';
import { inlineText, whenParsed } from './sources.js';

/** Reads an element's scene from its `src` or from its tag, and remembers where it came from. */
export class SceneSource {
  private fileUrl: string | null = null;
  private lastInline: string | null = null;

  constructor(private readonly element: Element) {}

  /** What a mesh's `src` is relative to. */
  get baseUrl(): string {
    return this.fileUrl ?? document.baseURI;
  }

  /** `usual` is the scene for a tag that has none: its lab's. */
  async read(usual: string | undefined, signal: AbortSignal): Promise<string> {
    const src = readAttribute(this.element, 'src');
    if (src) {
      const url = new URL(src, document.baseURI);
      this.fileUrl = url.protocol.startsWith('http') ? url.href : null;
      const { fetchScene } = await import('./loading/fetch-file.js');
      return fetchScene(url, src, signal);
    }
    await whenParsed();
    this.lastInline = inlineText(this.element);
    return usual !== undefined && !this.lastInline.trim() ? usual : this.lastInline;
  }

  /** The scene in the tag, if the scene was read from there and is another one now. */
  takeNewInline(): string | undefined {
    if (this.lastInline === null || readAttribute(this.element, 'src') !== null) return undefined;
    const text = inlineText(this.element);
    if (text === this.lastInline) return undefined;
    this.lastInline = text;
    return text;
  }

  forget(): void {
    this.fileUrl = null;
    this.lastInline = null;
  }
}
