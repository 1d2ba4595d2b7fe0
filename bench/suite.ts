// All that runs inside the engine under test. The same bundle of it goes to Node and to Chromium.

import { init } from '../www/src/core/index.js';
import { type EditFinding, studyEdits } from './edits.js';
import { type GrowthFinding, studyGrowth, unstudiedCalls } from './growth/study.js';
import { Inputs, type Settings } from './inputs/inputs.js';
import { RAPIER } from './peers/rapier.js';
import type { CostFinding } from './planar.js';
import { effortFor, runRace } from './race.js';
import {
  describeCost,
  describeEdit,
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
  edits: EditFinding[];
  planar: CostFinding[];
  growth: GrowthFinding[];
}

const rows = Object.values(import.meta.glob<Row>('./rows/*.ts', { eager: true, import: 'row' }));
rows.sort((a, b) => a.order - b.order);

export const rowIds = rows.map((row) => row.id);

/** What `--only` accepts. */
export const partIds = [...rowIds, 'memory', 'scaling', 'edits', 'planar', 'growth'];

async function runRow({ races, ...heading }: Row, inputs: Inputs): Promise<RowResult> {
  const result: RowResult = { ...heading, races: [] };
  for await (const race of races(inputs)) {
    const raceResult = await runRace(race, effortFor(inputs.settings.quick));
    result.races.push(raceResult);
    console.log(describeRace(heading, raceResult));
  }
  if (result.races.length > 0) console.log(describeRow(result));
  return result;
}

async function collect<Finding>(
  findings: Iterable<Finding> | AsyncIterable<Finding>,
  describe: (finding: Finding) => string,
): Promise<Finding[]> {
  const collected: Finding[] = [];
  for await (const finding of findings) {
    console.log(describe(finding));
    collected.push(finding);
  }
  return collected;
}

/** Runs what the settings select, and prints each result as it comes. */
export async function runSuite(settings: Settings): Promise<SuiteResult> {
  await init();
  await RAPIER.init();
  const inputs = new Inputs(settings);
  const isChosen = (id: string) => settings.only.length === 0 || settings.only.includes(id);

  const memory = isChosen('memory') ? await collect(studyMemory(inputs), describeMemory) : [];
  const results: RowResult[] = [];
  for (const row of rows.filter(({ id }) => isChosen(id))) results.push(await runRow(row, inputs));
  const scaling = isChosen('scaling') ? await collect(studyScaling(inputs), describeScaling) : [];
  const edits = isChosen('edits') ? await collect(studyEdits(inputs), describeEdit) : [];
  const planar = isChosen('planar')
    ? await collect(await (await import('./planar.js')).studyPlanar(), describeCost)
    : [];
  const growth = isChosen('growth') ? await collect(studyGrowth(inputs), describeGrowth) : [];
  if (growth.length > 0) for (const call of unstudiedCalls()) console.log(`growth         ${call} has no case yet`);
  return { rows: results.filter((row) => row.races.length > 0), memory, scaling, edits, planar, growth };
}
