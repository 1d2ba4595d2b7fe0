// No library reads all that the manual lists: those that know Latin-1 take UTF-8 with one stray byte for it.

/** `utf-8` stands for any encoding that keeps ASCII as it is. */
type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** UTF-16 begins with its byte-order mark, or with an ASCII character, which has one zero byte. */
export function detectEncoding([first, second, third, fourth]: Uint8Array): Encoding {
  const goesOn = Boolean(third || fourth);
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && goesOn)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && goesOn)) return 'utf-16be';
  return 'utf-8';
}

/** `decodeText` of `hitlab/formats`, without the check of its argument, which a figure need not load. */
export function decodeText(bytes: Uint8Array | ArrayBuffer): string {
  const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
  const encoding = detectEncoding(view);
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(view);
  const isLatin1 = encoding === 'utf-8' && text.includes('\ufffd') && !/[\u0080-\ufffc]/.test(text);
  // Without `stream`, some versions of Node take a short cut that turns curly quotes into control characters.
  return isLatin1 ? new TextDecoder('latin1').decode(view, { stream: true }) : text.replace(/^\ufeff/, '');
}
