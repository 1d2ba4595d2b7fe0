// All that runs inside the engine under test. The same bundle of it goes to Node and to Chromium.

import { init } from '../www/src/core/index.js';
import { type GrowthFinding, studyGrowth, unstudiedCalls } from './growth/study.js';
import { Inputs, type Settings } from './inputs/inputs.js';
import { RAPIER } from './peers/rapier.js';
import type { CostFinding } from './planar.js';
import { effortFor, runRace } from './race.js';
import {
  describeCost,
  describeGrowth,
  describeMemory,
  describeRace,
  describeRow,
  describeScaling,
} from './report/lines.js';
import type { Row, RowResult } from './row.js';
import { type MemoryFinding, type ScalingFinding, studyMemory, studyScaling } from './studies.js';

export interface SuiteResult {
  rows: RowResult[];
  memory: MemoryFinding[];
  scaling: ScalingFinding[];
  planar: CostFinding[];
  growth: GrowthFinding[];
}

const rows = Object.values(import.meta.glob<Row>('./rows/*.ts', { eager: true, import: 'row' }));
rows.sort((a, b) => a.order - b.order);

/** What `--only` accepts. */
export const partIds = [...rows.map((row) => row.id), 'memory', 'scaling', 'planar', 'growth'];

async function runRow({ races, ...heading }: Row, inputs: Inputs): Promise<RowResult> {
  const result: RowResult = { ...heading, races: [] };
  for await (const race of races(inputs)) {
    const raceResult = runRace(race, effortFor(inputs.settings.quick));
    result.races.push(raceResult);
    console.log(describeRace(heading, raceResult));
  }
  if (result.races.length > 0) console.log(describeRow(result));
  return result;
}

function collect<Finding>(findings: Iterable<Finding>, describe: (finding: Finding) => string): Finding[] {
  return Array.from(findings, (finding) => {
    console.log(describe(finding));
    return finding;
  });
}

/** Runs what the settings select, and prints each result as it comes. */
export async function runSuite(settings: Settings): Promise<SuiteResult> {
  await init();
  await RAPIER.init();
  const inputs = new Inputs(settings);
  const isChosen = (id: string) => settings.only.length === 0 || settings.only.includes(id);

  const memory = isChosen('memory') ? collect(studyMemory(inputs), describeMemory) : [];
  const results: RowResult[] = [];
  for (const row of rows.filter(({ id }) => isChosen(id))) results.push(await runRow(row, inputs));
  const scaling = isChosen('scaling') ? collect(studyScaling(inputs), describeScaling) : [];
  const planar = isChosen('planar') ? collect(await (await import('./planar.js')).studyPlanar(), describeCost) : [];
  const growth = isChosen('growth') ? collect(studyGrowth(inputs), describeGrowth) : [];
  if (growth.length > 0) for (const call of unstudiedCalls()) console.log(`growth         ${call} has no case yet`);
  return { rows: results.filter((row) => row.races.length > 0), memory, scaling, planar, growth };
}
