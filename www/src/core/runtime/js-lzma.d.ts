declare module 'js-lzma' {
  const lzma: {
    decompressFile(input: { readByte(): number }, output: { writeByte(byte: number): void }): boolean;
  };
  export default lzma;
}
