/** `world.explain({type: 'overlaps'})`. `crate/src/region/explain.rs` is the other side. */

import { readBodyState } from '../body-state.js';
import { readExplanation } from '../generated/figure-table.js';
import type { RawWorld } from '../generated/world.js';
import { stageProbe } from '../probe.js';
import { stageRegionOptions } from '../region.js';
import { decode } from '../runtime/reader.js';
import { type Resource, rawOf } from '../runtime/resource.js';
import type { BodyId } from '../types.js';
import { brief, sentenceFor } from './sentences.js';
import type { Explanation, OverlapsQuery, Verdict } from './types.js';
import { toExplanation } from './verdicts.js';

export function explainOverlaps(world: Resource, query: OverlapsQuery, asked: BodyId | undefined): Explanation {
  const contained = stageRegionOptions(query.options);
  const numbers = rawOf<RawWorld>(world).explainOverlaps(contained, asked, ...stageProbe(query.probe));
  const found = decode(numbers, readExplanation);
  const explanation = toExplanation(
    found,
    found.hits.map(({ body }) => body),
  );
  for (const verdict of explanation.verdicts) verdict.message = sentenceOf(verdict, query, world);
  return explanation;
}

function sentenceOf(verdict: Verdict, query: OverlapsQuery, world: Resource): string {
  const { probe } = query;
  const options = query.options ?? {};
  const { body, outcome, margin, hit } = verdict;
  if (body === probe) return 'this is the probe itself';
  if (outcome === 'missed')
    return hit ? 'touches the probe, but is not wholly inside' : `lies ${brief(margin)} from the probe`;
  if (outcome === 'hit') {
    if (options.contained) return 'is wholly inside';
    return hit?.inside ? `overlaps the probe, ${brief(hit.depth)} deep` : 'just touches the probe';
  }
  const circumstances = {
    body: readBodyState(world, body, false),
    options,
    isSweep: false,
    lineLength: 0,
    stopsAtFirst: false,
  };
  return sentenceFor({ ...verdict, hit: undefined }, circumstances) + (hit ? '; it does touch the probe' : '');
}
