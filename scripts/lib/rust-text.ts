// What the generators of the two tables share: reading Rust's text, and spelling its names as TypeScript does.

/** With LF line ends, and without the lines that are only a comment. */
export const withoutCommentLines = (source: string) => source.replaceAll('\r\n', '\n').replace(/^ *\/\/.*\n/gm, '');

const wordsOf = (name: string) => name.split(/_|(?=[A-Z])/).map((word) => word.toLowerCase());

export const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
export const kebabCase = (name: string) => wordsOf(name).join('-');
export const constantCase = (...names: string[]) => names.flatMap(wordsOf).join('_').toUpperCase();
