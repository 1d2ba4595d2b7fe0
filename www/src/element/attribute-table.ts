// Every attribute of `<hit-lab>`, declared once. docs/embedding.md says what each means.

import { wordsOf } from './dom.js';

/** What an attribute's change can ask of the element, besides a new picture. */
export type Reaction =
  'loadSource' | 'followInlineText' | 'followCamera' | 'followCollide' | 'restartLab' | 'followStep';

interface Attribute {
  read(element: Element, name: string): unknown;
  /** The element has a property of the same name, which reads and writes the attribute. */
  reflected?: true;
  onChange?: Reaction;
}

const text = (element: Element, name: string) => element.getAttribute(name);
const flag = (element: Element, name: string) => element.hasAttribute(name);

function theme(element: Element, name: string): 'auto' | 'light' | 'dark' {
  const written = element.getAttribute(name);
  return written === 'light' || written === 'dark' ? written : 'auto';
}

/** Written from 1, and read from 0. */
function step(element: Element, name: string): number | undefined {
  const written = Number.parseInt(element.getAttribute(name) ?? '', 10);
  return written >= 1 ? written - 1 : undefined;
}

const TABLE = {
  lab: { read: text, reflected: true, onChange: 'loadSource' },
  src: { read: text, reflected: true, onChange: 'loadSource' },
  text: { read: text, onChange: 'followInlineText' },
  camera: { read: text, onChange: 'followCamera' },
  settings: { read: wordsOf, onChange: 'restartLab' },
  step: { read: step, onChange: 'followStep' },
  theme: { read: theme, reflected: true },
  editing: { read: flag, reflected: true },
  collide: { read: flag, reflected: true, onChange: 'followCollide' },
  caption: { read: text },
  height: { read: text },
  playground: { read: text },
  handles: { read: wordsOf },
  readouts: { read: wordsOf },
  controls: { read: wordsOf },
  overlays: { read: wordsOf },
  'allow-origins': { read: wordsOf },
  prose: { read: flag },
  fill: { read: flag },
} as const satisfies Record<string, Attribute>;

export type AttributeName = keyof typeof TABLE;

/** The attributes that are on when they are present. */
export type FlagName = {
  [Name in AttributeName]: ReturnType<(typeof TABLE)[Name]['read']> extends boolean ? Name : never;
}[AttributeName];

export const ATTRIBUTES: Readonly<Record<AttributeName, Attribute>> = TABLE;
export const ATTRIBUTE_NAMES = Object.keys(TABLE) as AttributeName[];

export const isFlag = (name: AttributeName): boolean => ATTRIBUTES[name].read === flag;

export function readAttribute<Name extends AttributeName>(element: Element, name: Name) {
  return ATTRIBUTES[name].read(element, name) as ReturnType<(typeof TABLE)[Name]['read']>;
}

/** Some frameworks hand an attribute's text to the property of the same name, so even a flag may be a string. */
export function writeAttribute(element: Element, name: AttributeName, value: unknown): void {
  if (typeof value === 'string') element.setAttribute(name, value);
  else element.toggleAttribute(name, Boolean(value));
}

/** Gives an element's class a property for each reflected attribute. */
export function reflectAttributes(prototype: Element): void {
  for (const name of ATTRIBUTE_NAMES.filter((each) => ATTRIBUTES[each].reflected)) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: Element) {
        return readAttribute(this, name);
      },
      set(this: Element, value: unknown) {
        writeAttribute(this, name, value);
      },
    });
  }
}

/**
 * A property that a page set before the tag was defined hides the class's own. This sets each again, in the order
 * that the class declares them. Attributes go first, since a new `lab` or `src` drops the `text`.
 */
export function applyEarlyProperties(element: Element, prototype: Element): void {
  const members = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  const settable = members.filter(([, member]) => member.set).map(([name]) => name);
  const reflected = ATTRIBUTE_NAMES.filter((name) => ATTRIBUTES[name].reflected);
  for (const name of [...reflected, ...settable]) {
    if (!Object.hasOwn(element, name)) continue;
    const value = Reflect.get(element, name);
    Reflect.deleteProperty(element, name);
    Reflect.set(element, name, value);
  }
}
