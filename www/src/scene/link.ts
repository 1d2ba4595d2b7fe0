// Text in a link's fragment, as `version.length.payload`: deflated, in URL-safe base64, with its length in base 36.
// Chat programs and mail cut long links, and add punctuation to their ends. The length detects a cut, and says where
// the payload ends.

import { fromBase64, toBase64 } from '../platform/bytes.js';

const LINK_VERSION = 1;

/** Why the text in a link could not be read. */
export class LinkError extends Error {
  override readonly name = 'LinkError';
  readonly code: 'cut-short' | 'damaged' | 'newer-version' | 'too-large';

  constructor(code: LinkError['code'], message: string) {
    super(message);
    this.code = code;
  }
}

/** Packs text into characters that need no escaping anywhere in a URL. */
export async function packLink(text: string): Promise<string> {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const base64 = toBase64(await new Response(deflated).arrayBuffer());
  const payload = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${LINK_VERSION}.${payload.length.toString(36)}.${payload}`;
}

/** Unpacks what `packLink` made. Rejects with a `LinkError`, and stops inflating as soon as it passes `maxBytes`. */
export async function unpackLink(packed: string, maxBytes: number): Promise<string> {
  const [, version, length, rest = ''] = /^(\d*)(?:\.([\da-z]*)(?:\.(.*))?)?$/s.exec(packed) ?? [];
  if (version === undefined) throw damaged();
  if (Number(version) > LINK_VERSION) {
    throw new LinkError('newer-version', 'This link was made by a newer version of hitlab.');
  }
  const expected = Number.parseInt(length, 36);
  if (!(rest.length >= expected)) {
    throw new LinkError('cut-short', 'This link has been cut short. Ask for the whole of it, or for the file.');
  }
  try {
    const base64 = rest.slice(0, expected).replaceAll('-', '+').replaceAll('_', '/');
    return await inflate(fromBase64(base64), maxBytes);
  } catch (error) {
    throw error instanceof LinkError ? error : damaged();
  }
}

function damaged(): LinkError {
  return new LinkError('damaged', 'This link is damaged: some of its characters have been changed.');
}

/** Deflate can grow a thousandfold, so it is fed a little at a time. */
const FEED_BYTES = 4096;

async function inflate(bytes: Uint8Array<ArrayBuffer>, maxBytes: number): Promise<string> {
  let fed = 0;
  const source = new ReadableStream<BufferSource>({
    pull(controller) {
      controller.enqueue(bytes.subarray(fed, fed + FEED_BYTES));
      fed += FEED_BYTES;
      if (fed >= bytes.length) controller.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream('deflate')).getReader();
  const decoder = new TextDecoder();
  let text = '';
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    if (size > maxBytes) {
      await reader.cancel();
      throw new LinkError('too-large', `This link unpacks to more than ${maxBytes.toLocaleString('en')} bytes.`);
    }
    text += decoder.decode(chunk.value, { stream: true });
  }
  return text + decoder.decode();
}
