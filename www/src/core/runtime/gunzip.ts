import { fromBase64 } from '../../platform/bytes.js';

/** The bytes of an inlined module. The generated `<module>-bytes.ts` calls this. */
export function gunzip(base64: string): Promise<ArrayBuffer> {
  const packed = new Blob([fromBase64(base64)]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}
