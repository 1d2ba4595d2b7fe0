import type { Resource, ShapeLine } from '../../shapes/kind.js';
import { readerOf, readKey } from '../kinds.js';
import type { Item } from '../types.js';

/** A tree with a level for each key, because joining a long list's text would copy it on every frame of a drag. */
interface Node {
  children: Map<string, Node>;
  entry?: { made: unknown; resource: Resource };
}

/** What a scene's own text has built in the core's memory, such as meshes. Lines that say the same share it. */
export class Resources {
  private readonly root: Node = { children: new Map() };

  /** A line as its shape sees it. */
  lineOf(item: Item): Omit<ShapeLine, 'mesh'> {
    const shared = <T>(keys: readonly string[], make: () => T, resourceOf: (made: T) => Resource, variant = ''): T => {
      const node = this.nodeAt([keys.join() + variant, ...keys.map((key) => textOf(item, key))]);
      if (!node.entry) {
        const made = make();
        node.entry = { made, resource: resourceOf(made) };
      }
      return node.entry.made as T;
    };
    return { read: readerOf(item), shared };
  }

  /** Disposes of all but these. */
  keepOnly(used: ReadonlySet<Resource | undefined>, node = this.root): void {
    for (const [text, child] of node.children) {
      this.keepOnly(used, child);
      if (child.entry && !used.has(child.entry.resource)) {
        child.entry.resource.dispose();
        child.entry = undefined;
      }
      if (!child.entry && child.children.size === 0) node.children.delete(text);
    }
  }

  private nodeAt(path: readonly string[]): Node {
    let node = this.root;
    for (const text of path) {
      const child = node.children.get(text) ?? { children: new Map() };
      node.children.set(text, child);
      node = child;
    }
    return node;
  }
}

/** A list goes by the text that it was read from, and anything else by its value. */
function textOf(item: Item, key: string): string {
  const field = item.fields.find((each) => each.key === key);
  return typeof field?.value === 'object' ? field.text : String(readKey(item, key));
}
