import { isSameRevision, type Work } from './work.js';

/** One row of the list of saved work. */
export interface Listed {
  readonly work: Work;
  /** No two rows have the same. */
  readonly title: string;
  /** Its own id, and those of its exact copies. */
  readonly ids: readonly string[];
}

const isCopy = (a: Work, b: Work) =>
  a.lab === b.lab &&
  isSameRevision(a, b) &&
  a.caption === b.caption &&
  (a.name === b.name || a.name === undefined || b.name === undefined);

/** What the reader made, once each, in the order given. `describe` is the title of work that has no name. */
export function listWork(works: readonly Work[], describe: (work: Work) => string): Listed[] {
  const groups: Work[][] = [];
  for (const work of works.filter(({ given }) => !given)) {
    const group = groups.find((copies) => copies.every((copy) => isCopy(copy, work)));
    if (group) group.push(work);
    else groups.push([work]);
  }
  const taken = new Set<string>();
  // From the oldest, which keeps the plain title.
  const rows = groups.toReversed().map((copies) => {
    const work = copies.find(({ name }) => name) ?? copies[0];
    const wish = work.name ?? describe(work);
    let title = wish;
    for (let number = 2; taken.has(title); number++) title = `${wish} (${number})`;
    taken.add(title);
    return { work, title, ids: copies.map(({ id }) => id) };
  });
  return rows.reverse();
}
