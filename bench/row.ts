// A row of the table is one file in rows/, which exports `row`. Nothing else needs to list it.

import type { Inputs } from './inputs/inputs.js';
import type { Race, RaceResult } from './race.js';

/** What the table says about a row. */
export interface RowHeading {
  /** What `--only` calls it. */
  id: string;
  /** Rows are sorted by this. */
  order: number;
  /** Markdown. */
  work: string;
  /** Whether the README shows it too. */
  isHeadline?: boolean;
  /** The ratio that the geometric mean should reach. No single race should fall below half of it. */
  target?: number;
}

export interface Row extends RowHeading {
  /** Each race is run before the next is asked for, so code after a `yield` can free what the race used. */
  races(inputs: Inputs): Iterable<Race> | AsyncIterable<Race>;
}

export interface RowResult extends RowHeading {
  races: RaceResult[];
}
