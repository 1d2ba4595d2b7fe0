// A scene as it is passed on, and its link: `<playground>#scene=<packed JSON>`.
// All of it is in the one packed value, so a cut anywhere in the link is noticed.

import { LinkError, packLink, unpackLink } from './link.js';

/** What a link, a tag or a fence carries. Each member is the `<hit-lab>` attribute of the same name. */
export interface SharedScene {
  /** Absent for a lab's own scene. */
  text?: string;
  lab?: string;
  camera?: string;
  step?: string;
  settings?: string;
  caption?: string;
}

const MEMBERS = ['lab', 'caption', 'camera', 'step', 'settings', 'text'] as const;
const KEY = 'scene';

/** Browsers take more, but little else that carries a link does. */
const MAX_LINK_CHARACTERS = 64_000;
/** A longer text is not even packed, and a link that unpacks to more is refused. */
const MAX_UNPACKED_BYTES = 8_000_000;

/** The members that have a value, in the order that they are written. */
export function attributesOf(shared: SharedScene): [name: keyof SharedScene, value: string][] {
  return MEMBERS.flatMap((name) => (shared[name] === undefined ? [] : [[name, shared[name]]]));
}

/** The link that opens a scene in the playground at `playground`, or `null` if the scene is too big for one. */
export async function sceneLink(playground: string | URL, shared: SharedScene): Promise<string | null> {
  const link = new URL(playground);
  const attributes = attributesOf(shared);
  if (shared.lab && attributes.length === 1) {
    link.hash = String(new URLSearchParams({ lab: shared.lab }));
    return link.href;
  }
  const json = JSON.stringify(Object.fromEntries(attributes));
  if (new Blob([json]).size > MAX_UNPACKED_BYTES) return null;
  link.hash = `${KEY}=${await packLink(json)}`;
  return link.hash.length > MAX_LINK_CHARACTERS ? null : link.href;
}

/** Whether a fragment is a scene's, even one that was cut within its first word. */
export function isSceneLink(hash: string): boolean {
  return hash.length > 1 && `#${KEY}=`.startsWith(hash.slice(0, KEY.length + 2));
}

/** Reads a fragment that `isSceneLink`. Rejects with a `LinkError`. */
export async function readSceneLink(hash: string): Promise<SharedScene> {
  const json = await unpackLink(hash.slice(KEY.length + 2), MAX_UNPACKED_BYTES);
  try {
    const members: Record<string, unknown> = JSON.parse(json);
    return Object.fromEntries(
      MEMBERS.filter((name) => typeof members[name] === 'string').map((name) => [name, members[name]]),
    );
  } catch {
    throw new LinkError('damaged', 'This link does not hold a scene.');
  }
}
