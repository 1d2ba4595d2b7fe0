const STORAGE_PREFIX = 'hitlab.marble.';

/** For a browser that allows no storage. */
const remembered = new Map<string, number>();

/** A time belongs to the very text that it was set on (by its FNV-1a hash), so an edited level starts afresh. */
function keyOf(scene: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < scene.length; index++) hash = Math.imul(hash ^ scene.charCodeAt(index), 0x01000193);
  return STORAGE_PREFIX + (hash >>> 0).toString(36);
}

export function bestTime(scene: string): number | undefined {
  const key = keyOf(scene);
  try {
    const stored = Number(localStorage.getItem(key));
    return remembered.get(key) ?? (stored > 0 ? stored : undefined);
  } catch {
    return remembered.get(key);
  }
}

/** Keeps a time if it is the best, and says whether it was. */
export function offerTime(scene: string, seconds: number): boolean {
  if (seconds >= (bestTime(scene) ?? Infinity)) return false;
  remembered.set(keyOf(scene), seconds);
  try {
    localStorage.setItem(keyOf(scene), String(seconds));
  } catch {
    // It lasts until the page is closed.
  }
  return true;
}
