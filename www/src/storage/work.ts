/** One state of a piece of work, which undo can go back to. */
export interface Revision {
  /** The last good scene, or the code of a function to check. */
  readonly text: string;
  /** What the editor holds, when that is not a good scene. */
  readonly draft?: string;
  /** Each imported `src`, and the id that its triangles are stored under. */
  readonly meshes?: readonly (readonly [src: string, id: string])[];
}

/** How a scene is shown. Each is the `<hit-lab>` attribute of the same name. */
export interface Presentation {
  readonly settings?: string;
  readonly step?: string;
  readonly caption?: string;
}

/** Where work is done. */
export interface Place {
  /** Absent for the reader's own scene. */
  readonly lab?: string;
  /** Present for work that came by a link, which never takes the place of the reader's own. */
  readonly link?: string;
}

export interface Content extends Revision, Presentation {
  /** The name that the reader, or their file, gave it. */
  readonly name?: string;
  /** Present while the reader has not changed the text: it is the place's first scene, or another that was offered. */
  readonly given?: 'first' | 'other';
}

/** A stored scene, level, script or function. www/test/browser/fixtures/autosave-1.json must always open. */
export interface Work extends Content, Place {
  readonly id: string;
  /** Milliseconds since 1970. It grows at every change, so with `id` it names one version. */
  readonly savedAt: number;
  /** When the reader last turned to it. */
  readonly usedAt?: number;
  /** The version that this one carries on from. */
  readonly replaces?: string;
  /** Tells scenes that have no name apart. */
  readonly number?: number;
  /** A small picture, as a `data:` address. */
  readonly picture?: string;
}

/** A record that is damaged, or from a newer hitlab. It stays until the reader deletes it. */
export interface UnreadableWork {
  readonly id: string;
  readonly problem: string;
  /** Whatever text could be got from it. */
  readonly salvage: string;
}

export const RECORD_VERSION = 1;

const OPTIONAL_MEMBERS = {
  string: ['draft', 'settings', 'step', 'caption', 'lab', 'link', 'name', 'given', 'replaces', 'picture'],
  number: ['usedAt', 'number'],
};

export const versionOf = ({ id, savedAt }: Work): string => `${id}@${savedAt}`;

export const lastUse = ({ savedAt, usedAt = 0 }: Work): number => Math.max(savedAt, usedAt);

export const isAt = (work: Place, { lab, link }: Place): boolean => work.lab === lab && work.link === link;

export function isSameRevision(a: Revision, b: Revision): boolean {
  return a.text === b.text && a.draft === b.draft && String(a.meshes ?? []) === String(b.meshes ?? []);
}

/** An id that no other tab will make. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join('');
}

/** FNV-1a. Best times are stored under it, so it cannot change. */
export function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

export function recordOf({ id: _id, meshes = [], ...work }: Work): object {
  return { version: RECORD_VERSION, meshes, ...work };
}

export function readRecord(id: string, value: unknown): Work | UnreadableWork {
  const record: Record<string, unknown> = Object(value);
  const { version, text, savedAt, meshes } = record;
  const unreadable = (problem: string) => {
    const salvage = [text, value].find((each) => typeof each === 'string') ?? String(JSON.stringify(value));
    return { id, problem, salvage };
  };
  if (typeof version === 'number' && version > RECORD_VERSION) return unreadable('it was saved by a newer hitlab');

  const isPair = (entry: unknown) =>
    Array.isArray(entry) && entry.length === 2 && entry.every((part) => typeof part === 'string');
  const isWhole =
    version === RECORD_VERSION && Number.isFinite(savedAt) && Array.isArray(meshes) && meshes.every(isPair);
  if (!isWhole || typeof text !== 'string') return unreadable('it is damaged');
  const optional = Object.entries(OPTIONAL_MEMBERS).flatMap(([type, names]) =>
    names.filter((name) => typeof record[name] === type).map((name) => [name, record[name]]),
  );
  return { ...Object.fromEntries(optional), id, text, savedAt: Number(savedAt), meshes };
}
