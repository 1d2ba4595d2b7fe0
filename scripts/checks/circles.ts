/** The circles in a graph of imports: one for each import that leads back to a file on the way to it. */
export function findCircles(imports: ReadonlyMap<string, readonly string[]>): string[][] {
  const circles: string[][] = [];
  const done = new Set<string>();
  const way: string[] = [];

  function visit(file: string): void {
    if (done.has(file)) return;
    if (way.includes(file)) {
      circles.push(way.slice(way.indexOf(file)));
      return;
    }
    way.push(file);
    for (const next of new Set(imports.get(file))) visit(next);
    way.pop();
    done.add(file);
  }

  for (const file of imports.keys()) visit(file);
  return circles;
}
