/** Gives out names that differ, by adding `_2`, `_3` and so on. */
export class Names {
  private readonly taken: Set<string>;
  private readonly given: Set<string>;
  private readonly lastSuffixes = new Map<string, number>();

  /** `given` are the names that things have of their own, which no made-up name may take. */
  constructor(taken: Iterable<string>, given: Iterable<string> = []) {
    this.taken = new Set(taken);
    this.given = new Set(given);
  }

  take(wanted: string, isGiven: boolean): string {
    let name = wanted;
    let suffix = this.lastSuffixes.get(wanted) ?? 1;
    while (this.taken.has(name) || (this.given.has(name) && !(isGiven && name === wanted))) {
      name = `${wanted}_${++suffix}`;
    }
    this.lastSuffixes.set(wanted, suffix);
    this.taken.add(name);
    return name;
  }
}
