/** A module with all that it imports, as the text of one classic script. scripts/build/script-text.ts makes it. */
declare module '*?script' {
  const text: string;
  export default text;
}
