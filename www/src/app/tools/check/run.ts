import { SandboxedFunction } from '../../../scripting/index.js';
import { findEntry } from './entry.js';
import { argumentsOf, type Disagreement, disagreements, problemsFor, type Rules } from './judge.js';
import type { Test } from './tests.js';

/** For all of the cases together. */
const TIME_LIMIT_MS = 3000;

export interface Report {
  rules: Rules;
  edgeCases: number;
  randomCases: number;
  /** Simplest first. */
  found: Disagreement[];
}

/** Runs a user's code in the sandbox, against the core. Rejects with a `ScriptError`. */
export async function checkFunction(source: string, test: Test, rules: Rules): Promise<Report> {
  const { script, name } = findEntry(source, test.name);
  const sandboxed = await SandboxedFunction.load(script, name);
  try {
    const problems = problemsFor(test, rules);
    const outcomes = await sandboxed.callEach(
      problems.map(({ trial }) => argumentsOf(trial)),
      TIME_LIMIT_MS,
    );
    const edgeCases = test.edgeCases.length;
    return { rules, edgeCases, randomCases: problems.length - edgeCases, found: disagreements(problems, outcomes) };
  } finally {
    sandboxed.stop();
  }
}
