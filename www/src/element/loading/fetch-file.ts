import { decodeText } from '../../formats/text.js';

/** Fetches a file that a figure names. A failure says what to change. */
export async function fetchFile(url: URL, name: string, init: RequestInit): Promise<Response> {
  const fail = (advice: string, cause?: unknown) => new Error(`Could not load "${name}": ${advice}`, { cause });
  let response: Response;
  try {
    response = await fetch(url, init);
  } catch (error) {
    if (url.protocol === 'file:')
      throw fail(
        'a page opened from disk cannot fetch files. Put the scene inside the tag, or serve the folder over HTTP.',
        error,
      );
    throw fail(
      `the request for ${url} failed. Check the address, the server's CORS headers and the page's connect-src policy.`,
      error,
    );
  }
  if (!response.ok) throw fail(`the server answered ${response.status} for ${url}. Check the path in src.`);
  return response;
}

export async function fetchScene(url: URL, name: string, signal: AbortSignal): Promise<string> {
  const text = decodeText(new Uint8Array(await (await fetchFile(url, name, { signal })).arrayBuffer()));
  if (!/^\s*<(!doctype|html)/i.test(text)) return text;
  throw new Error(`Could not load "${name}": the server sent a web page, not a scene. Check the path in src.`);
}
