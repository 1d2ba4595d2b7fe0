/** A figure loads and draws when it is this near to the window. */
const NEAR_MARGIN = '160px';

export interface PageListener {
  nearnessChanged(near: boolean): void;
  resized(): void;
  childrenChanged(): void;
}

/** Tells of what the page does to an element, until the returned function is called. */
export function watchPage(element: Element, stage: Element, listener: PageListener): () => void {
  const nearness = new IntersectionObserver(
    (entries) => listener.nearnessChanged(entries[entries.length - 1].isIntersecting),
    { rootMargin: NEAR_MARGIN },
  );
  const size = new ResizeObserver(() => listener.resized());
  const children = new MutationObserver(() => listener.childrenChanged());
  nearness.observe(element);
  size.observe(stage);
  children.observe(element, { childList: true, characterData: true, subtree: true });
  return () => {
    for (const observer of [nearness, size, children]) observer.disconnect();
  };
}
