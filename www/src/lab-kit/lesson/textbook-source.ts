/** The textbook tests as text, taken from the crate when the page is built. */

const FOLDER = '../../../../crate/src/textbook/';

const texts = import.meta.glob<string>('../../../../crate/src/textbook/{box,gjk,ray,sphere,step}_*.rs', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The named functions of a file, each with its comment. */
export function textbookSource(file: string, ...functions: string[]): string {
  const items = texts[FOLDER + file].replaceAll('\r', '').split(/\n\n(?=\/\/\/)/);
  const wanted = items.filter((item) => functions.some((name) => item.includes(`pub fn ${name}(`)));
  return wanted.join('\n\n').trimEnd();
}
