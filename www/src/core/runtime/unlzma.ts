import lzma from 'js-lzma';
import { fromBase64 } from '../../platform/bytes.js';

/** The bytes of the figure's module, which LZMA packs a sixth smaller than gzip. `figure-bytes.ts` calls this. */
export async function unlzma(base64: string, length: number): Promise<ArrayBuffer> {
  const packed = fromBase64(base64);
  const bytes = new Uint8Array(length);
  let read = 0;
  let written = 0;
  lzma.decompressFile(
    { readByte: () => packed[read++] },
    {
      writeByte(byte) {
        bytes[written++] = byte;
      },
    },
  );
  return bytes.buffer;
}
