/** How many times larger the second size is. */
export const SCALE = 10;

/** How many times an answer grows: not at all, as a line across a surface does, or in proportion. */
export const GROWS = { never: 1, asRoot: Math.sqrt(SCALE), inProportion: SCALE };

/** Has a resource disposed when its case is done. */
export type Own = <Resource extends { dispose(): void }>(resource: Resource) => Resource;

export interface GrowthCase {
  /** `new Class`, `Class.method` or a function's name, and after a comma what sets this case apart. */
  call: string;
  /** The usual size. */
  size: number;
  unit: string;
  grows: number;
  /** Sets up at some size, and returns the call to time. */
  prepare(size: number, own: Own): () => unknown;
}

/** The calls whose arguments and objects have no size that could grow. */
export const SIZELESS =
  /^(new (World|Camera|Arena|\w+Selector|Carry|Walker|GravityGun|Character)|Camera\.|Carry\.centerOnScreen|Character\.update|GravityGun\.throw|Arena\.setTopSpeed|\w+\.dispose)/;

/** Cases that share a size, a rate of growth and a subject, which `make` sets up afresh for each. */
export function casesOn<Subject>(
  shared: Pick<GrowthCase, 'size' | 'unit' | 'grows'>,
  make: (size: number, own: Own) => Subject,
  calls: Record<string, (subject: Subject) => unknown>,
): GrowthCase[] {
  return Object.entries(calls).map(([call, run]) => ({
    call,
    ...shared,
    prepare(size, own) {
      const subject = make(size, own);
      return () => run(subject);
    },
  }));
}
