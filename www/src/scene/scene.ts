import { authoring } from './authoring-slot.js';
import { didYouMean, placeOf, quote, SceneError } from './errors.js';
import { groupNameOf, isAuthored, isKind, KINDS, readerOf, readKey } from './kinds.js';
import { SCENE_LIMITS } from './limits.js';
import { lineText, withName, withValues } from './text/edit-line.js';
import { parseParts, type SceneParts } from './text/parse.js';
import { writeWord } from './text/tokens.js';
import type { Item, Place, Scene, Values } from './types.js';

/** Reads scene text, or throws a `SceneError`. The scene's `text` is the same, but for a byte-order mark. */
export function parseScene(text: string): Scene {
  const unmarked = text.replace(/^\ufeff/, '');
  const scene = new TextScene(parseParts(unmarked), unmarked);
  for (const item of scene.items) scene.check(item);
  return scene.withExpressionsChecked();
}

const wholeText = (item: Item) => item.before + lineText(item) + item.tail;
const endsLine = (text: string) => /[\r\n]/.test(text.slice(-1));

class TextScene implements Scene {
  readonly items: readonly Item[];
  readonly isAuthored: boolean;
  private readonly parts: SceneParts;
  private joined: string | undefined;

  constructor(parts: SceneParts, text?: string, authored = parts.items.some(isAuthored)) {
    this.parts = parts;
    this.isAuthored = authored;
    this.items = parts.items;
    this.joined = text;
  }

  get text(): string {
    this.joined ??= this.textBefore(this.items.length) + this.parts.ending;
    return this.joined;
  }

  get(name: string): Item | undefined {
    return this.items[this.parts.indices.get(name) ?? -1];
  }

  set(name: string, values: Values): TextScene {
    const index = this.indexOf(name);
    let item: Item;
    try {
      item = withValues(this.items[index], values);
    } catch (error) {
      throw error instanceof SceneError ? new SceneError(error.reason, this.locate(name)) : error;
    }
    if (item === this.items[index]) return this;
    const items = this.items.with(index, item);
    // A drag in a large plain scene must not look through every line.
    const scene = new TextScene({ ...this.parts, items }, undefined, this.isAuthored ? undefined : isAuthored(item));
    scene.check(item);
    return scene.withExpressionsChecked(this);
  }

  add(kind: string, name: string, values: Values = {}): Scene {
    if (!isKind(kind)) this.fail(`unknown kind ${quote(kind)}`);
    const isCamera = kind === 'camera';
    if (!isCamera) this.checkFree(name);
    else if (name || this.get('')) this.fail('a scene has only one camera, and it has no name');

    const indent = this.items.at(isCamera ? 0 : -1)?.head.match(/^\s*/)?.[0] ?? '';
    const head = indent + (isCamera ? kind : `${kind} ${writeWord(name)}`);
    const atTop = isCamera && this.items.length > 0;
    const before = atTop ? '' : this.ended(this.parts.ending);
    const item: Item = { kind, name, fields: [], before, head, tail: this.lineEnd() };
    const scene = this.inserted(atTop ? 0 : this.items.length, item, atTop ? this.parts.ending : '').set(name, values);
    scene.check(scene.get(name) as Item);
    return scene.withExpressionsChecked();
  }

  remove(name: string): Scene {
    this.indexOf(name);
    const going = new Set(
      this.items.flatMap((item) => (item.name === name || groupNameOf(item) === name ? item.name : [])),
    );
    const items: Item[] = [];
    // The comments above a line may head a whole section, so they stay.
    let before = '';
    for (const item of this.withMentions(going)) {
      if (going.has(item.name)) {
        before += item.before;
        continue;
      }
      items.push(before ? { ...item, before: before + item.before } : item);
      before = '';
    }
    return this.withItems(items, before + this.parts.ending);
  }

  duplicate(name: string, copyName: string): Scene {
    const index = this.indexOf(name);
    this.checkFree(copyName, name);
    const copy = { ...withName(this.items[index], copyName), before: '', tail: this.lineEnd() };
    return this.inserted(index + 1, copy, this.parts.ending).withExpressionsChecked();
  }

  rename(name: string, newName: string): Scene {
    const index = this.indexOf(name);
    if (newName === name) return this;
    this.checkFree(newName, name);
    const items = this.withMentions(new Set([name]), newName);
    return this.withItems(items.with(index, withName(items[index], newName))).withExpressionsChecked();
  }

  freeName(wish: string): string {
    if (!this.get(wish)) return wish;
    const stem = wish.replace(/\d+$/, '');
    let number = 2;
    while (this.get(stem + number)) number++;
    return stem + number;
  }

  locate(name: string, key?: string, offset?: number): Place {
    const index = this.parts.indices.get(name);
    if (index === undefined) return placeOf(this.text, this.text.length);
    const item = this.items[index];
    const at = item.fields.findIndex((field) => field.key === key);
    const passed = at < 0 ? '' : lineText({ ...item, fields: item.fields.slice(0, at) });
    const space = offset ?? (item.fields[at]?.text ?? item.head).search(/[^\s,;]/);
    return placeOf(this.text, this.textBefore(index).length + item.before.length + passed.length + space);
  }

  withExpressionsChecked(former?: Scene): this {
    if (this.isAuthored) authoring().check(this, former);
    return this;
  }

  /** Throws unless the line's keys agree with each other, and the lines that it mentions exist. */
  check(item: Item): void {
    const fault = KINDS[item.kind].check?.(readerOf(item));
    if (fault) this.fail(fault[1], item.name, fault[0]);

    for (const key of mentioningKeys(item)) {
      const { mentions = ['body'] } = KINDS[item.kind].keys[key];
      const suits = (other: Item | undefined) =>
        other && other !== item && (mentions.includes(other.kind) || mentions.includes(KINDS[other.kind].role));
      const unknown = readKey<string[]>(item, key).find((name) => !suits(this.get(name)));
      if (unknown === undefined) continue;
      const names = this.items.filter(suits).map(({ name }) => name);
      const wanted = mentions.join(', ').replace(/, (\w+)$/, ' or $1');
      this.fail(`there is no ${wanted} named ${quote(unknown)}${didYouMean(unknown, names)}`, item.name, key);
    }
  }

  private fail(reason: string, name = '', key?: string): never {
    throw new SceneError(reason, this.locate(name, key));
  }

  private indexOf(name: string): number {
    return this.parts.indices.get(name) ?? this.fail(`there is nothing named ${quote(name)}`, name);
  }

  private checkFree(name: string, formerName?: string): void {
    if (formerName === '') this.fail('the camera has no name');
    if (!/^.+$/.test(name)) this.fail('a name must be one line, and not empty', formerName);
    if (this.get(name)) this.fail(`the name ${quote(name)} is already taken`, name);
  }

  private textBefore(index: number): string {
    return this.parts.preamble + this.items.slice(0, index).map(wholeText).join('');
  }

  /** New lines end as the scene's first does. */
  private lineEnd(): string {
    const { preamble, ending } = this.parts;
    return (preamble + (this.items[0]?.tail ?? ending)).match(/\r\n?|\n/)?.[0] ?? '\n';
  }

  private ended(text: string): string {
    return text === '' || endsLine(text) ? text : text + this.lineEnd();
  }

  private inserted(index: number, item: Item, ending: string): TextScene {
    if (this.items.length >= SCENE_LIMITS.things) this.fail(`a scene may hold ${SCENE_LIMITS.things} things at most`);
    const items = this.items.toSpliced(index, 0, item);
    const above = items[index - 1];
    if (above && !endsLine(above.tail)) items[index - 1] = { ...above, tail: above.tail + this.lineEnd() };
    return this.withItems(items, ending, this.ended(this.parts.preamble));
  }

  private withItems(items: Item[], ending = this.parts.ending, preamble = this.parts.preamble): TextScene {
    const indices = new Map(items.map((item, index) => [item.name, index]));
    return new TextScene({ preamble, items, ending, indices });
  }

  /** The items, with `newName` wherever one mentions one of `names`. Without a new name, lists drop those. */
  private withMentions(names: ReadonlySet<string>, newName?: string): Item[] {
    return this.items.map((item) => {
      if (newName === undefined && names.has(item.name)) return item;
      let edited = item;
      if (this.isAuthored) for (const name of names) edited = authoring().replaceName(this, edited, name, newName);
      for (const key of mentioningKeys(item)) {
        const mentioned = readKey<string[]>(item, key);
        if (!mentioned.some((name) => names.has(name))) continue;
        const others = mentioned.flatMap((name) => (names.has(name) ? (newName ?? []) : name));
        edited = withValues(edited, { [key]: key === 'group' || others.length === 0 ? others[0] : others });
      }
      return edited;
    });
  }
}

function mentioningKeys(item: Item): string[] {
  return item.fields.map(({ key }) => key).filter((key) => KINDS[item.kind].keys[key].type === 'names');
}
