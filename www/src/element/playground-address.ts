import { readAttribute } from './attribute-table.js';

/** The playground that the page names or has, or `''`. It is `undefined` until that is known. */
let ofPage: string | undefined;
let search: Promise<void> | undefined;

/** The `site/` beside the `dist/` that the script is served from, if it was published too. */
async function findBesideScript(): Promise<string> {
  const script = document.querySelector<HTMLScriptElement>('[src$="dist/hitlab.js"],[src$="dist/element.js"]')?.src;
  if (!script?.startsWith('http')) return '';
  const address = new URL('../site/index.html', script).href;
  const response = await fetch(address);
  // A host may answer for a missing file with a page of its own.
  return response.ok && (await response.text()).includes('<title>hitlab playground') ? address : '';
}

/**
 * Where "Open in the playground" leads, or `''` if nowhere: there is no public playground to fall back on. While that
 * is being found out it is `''` too, and `known` is called afterwards.
 */
export function playgroundAddress(element: Element, known: () => void): string {
  const own = readAttribute(element, 'playground');
  if (own !== null) return own;
  ofPage ??= document.querySelector<HTMLMetaElement>('meta[name=hitlab-playground]')?.content;
  if (ofPage !== undefined) return ofPage;
  search ??= findBesideScript()
    .catch(() => '')
    .then((address) => {
      ofPage = address;
    });
  void search.then(() => ofPage && known());
  return '';
}
