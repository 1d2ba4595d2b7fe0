/** The Rust that queries run, as text, taken from the crate when the page is built. Import this lazily. */

const FOLDER = '../../../../crate/src/';

const texts = import.meta.glob<string>(
  '../../../../crate/src/{geometry,bvh,shape,world,query,region,explain}/**/*.rs',
  {
    query: '?raw',
    import: 'default',
    eager: true,
  },
);

/** The text of a step's `source.file`. */
export function crateSource(file: string): string | undefined {
  return texts[FOLDER + file.replace(/^.*\bsrc\//, '')];
}
