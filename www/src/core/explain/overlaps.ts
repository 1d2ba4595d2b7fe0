/** `world.explain({type: 'overlaps'})`. `crate/src/region/explain.rs` is the other side. */

import { readExplanation } from '../generated/figure-table.js';
import type { RawWorld } from '../generated/world.js';
import { stageProbe } from '../probe.js';
import { stageRegionOptions } from '../region.js';
import { decode } from '../runtime/reader.js';
import type { BodyId, BodyState } from '../types.js';
import { brief, sentenceFor } from './sentences.js';
import type { Explanation, OverlapsQuery, Verdict } from './types.js';
import { toExplanation } from './verdicts.js';

type StateOf = (id: BodyId) => BodyState;

export function explainOverlaps(
  world: RawWorld,
  query: OverlapsQuery,
  asked: BodyId | undefined,
  stateOf: StateOf,
): Explanation {
  const contained = stageRegionOptions(query.options);
  const numbers = world.explainOverlaps(contained, asked, ...stageProbe(query.probe));
  const found = decode(numbers, readExplanation);
  const explanation = toExplanation(
    found,
    found.hits.map(({ body }) => body),
  );
  for (const verdict of explanation.verdicts) verdict.message = sentenceOf(verdict, query, stateOf);
  return explanation;
}

function sentenceOf(verdict: Verdict, query: OverlapsQuery, stateOf: StateOf): string {
  const { probe } = query;
  const options = query.options ?? {};
  const { body, outcome, margin, hit } = verdict;
  if (body === probe) return 'this is the probe itself';
  if (outcome === 'missed')
    return hit ? 'touches the probe, but is not wholly inside' : `lies ${brief(margin)} from the probe`;
  if (outcome === 'hit') {
    if (options.contained) return 'is wholly inside';
    return hit?.inside ? `overlaps the probe, ${brief(hit.depth)} deep` : 'touches the probe';
  }
  const circumstances = {
    body: stateOf(body),
    options,
    isSweep: false,
    lineLength: 0,
    stopsAtFirst: false,
  };
  return sentenceFor({ ...verdict, hit: undefined }, circumstances) + (hit ? '; it does touch the probe' : '');
}
