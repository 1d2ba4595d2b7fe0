// The attributes that also mean something where there is no element: in a link, a fence or a printed picture.

import type { View } from '../render/display-list.js';
import { flatView } from '../render/framing.js';
import { DEFAULT_OVERLAYS, type Overlays } from '../render/overlays.js';
import {
  didYouMean,
  type Item,
  KINDS,
  parseScene,
  readKey,
  resolveCamera,
  type Scene,
  SceneError,
} from '../scene/index.js';
import { allows } from './dom.js';

function readCamera<Result>(keys: string, read: (line: Item) => Result): Result | undefined {
  if (keys.includes('{'))
    throw new Error("The camera attribute is wrong: only the scene's camera line takes expressions");
  try {
    const line = parseScene(`camera ${keys}`).get('');
    return line && read(line);
  } catch (error) {
    const reason = error instanceof SceneError ? error.reason : error;
    throw new Error(`The camera attribute is wrong: ${reason}`, { cause: error });
  }
}

/** The view of a `camera` line's keys. */
export const cameraOf = (keys: string): View | undefined => readCamera(keys, resolveCamera);

/** The same for a 2D picture, which goes by `target` and `height`. Keys with no `height` choose no view. */
export function flatCameraOf(keys: string): View | undefined {
  return readCamera(keys, (line) => {
    const height = readKey<number | undefined>(line, 'height');
    return height ? flatView(readKey(line, 'target'), height) : undefined;
  });
}

/** What words such as `names` and `no-grid` turn on and off. */
export function overlaysOf(words: readonly string[]): Partial<Overlays> {
  const overlays: Partial<Overlays> = {};
  for (const word of words) {
    const name = word.replace(/^no-/, '');
    if (Object.hasOwn(DEFAULT_OVERLAYS, name)) overlays[name as keyof Overlays] = name === word;
  }
  return overlays;
}

/** Says which of the `overlays` words means nothing, if one does. */
export function findBadOverlay(words: readonly string[]): string | undefined {
  const known = Object.keys(DEFAULT_OVERLAYS).flatMap((name) => [name, `no-${name}`]);
  const bad = words.find((word) => !known.includes(word));
  return bad && `There is no overlay "${bad}"${didYouMean(bad, known) || '.'}`;
}

/** Says which of the `handles` words names nothing, if one does. `labIds` are those of a lab's own handles. */
export function findBadHandle(words: readonly string[], scene: Scene, labIds: readonly string[]): string | undefined {
  const isKnown = (word: string) => {
    const [, name, key] = /^(.+)\.(.*)$/.exec(word) ?? [];
    const item = scene.get(name);
    const isOfScene = scene.get(word) || (item && Object.hasOwn(KINDS[item.kind].keys, key));
    return isOfScene || ['all', 'none', ...labIds].some((id) => allows([word], id));
  };
  const bad = words.find((word) => !isKnown(word));
  return (
    bad && `There is no handle "${bad}"${didYouMean(bad, [...scene.items.map(({ name }) => name), ...labIds]) || '.'}`
  );
}
