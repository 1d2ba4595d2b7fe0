import { loadMeshInBackground } from '../../formats/background.js';
import { MeshFileError } from '../../formats/errors.js';
import type { MeshArrays } from '../api.js';
import { fetchFile } from './fetch-file.js';

export interface FetchRules {
  /** What `src` is relative to: the scene's file, or else the page. */
  base: string;
  /** Asked about any origin but the page's and the scene file's. */
  allow(url: URL): boolean | Promise<boolean>;
  signal: AbortSignal;
}

/** Fetches and reads a mesh file, and the companion files that it turns out to need. */
export async function fetchMesh(src: string, rules: FetchRules): Promise<MeshArrays> {
  const url = new URL(src, rules.base);
  const bytes = await fetchAllowed(url, src, rules);
  const options = { name: src, signal: rules.signal };
  try {
    return await loadMeshInBackground(bytes, options);
  } catch (error) {
    if (!(error instanceof MeshFileError) || error.missingFiles.length === 0) throw error;
    const files = new Map<string, Blob>();
    for (const name of error.missingFiles) files.set(name, await fetchAllowed(new URL(name, url), name, rules));
    return loadMeshInBackground(bytes, { ...options, files });
  }
}

async function fetchAllowed(url: URL, name: string, { base, allow, signal }: FetchRules): Promise<Blob> {
  const isOwn = url.origin === location.origin && url.host === location.host;
  const isTrusted = isOwn || url.protocol === 'data:' || (url.host !== '' && url.origin === new URL(base).origin);
  if (!isTrusted && !(await allow(url))) {
    throw new Error(
      `"${name}" is on another origin, so it was not fetched. To allow it, add allow-origins="${url.origin}" to the tag.`,
    );
  }
  // A redirect must not lead to an origin that nobody allowed.
  const init: RequestInit = isOwn ? { mode: 'same-origin' } : { redirect: 'error', credentials: 'omit' };
  return (await fetchFile(url, name, { ...init, signal })).blob();
}
