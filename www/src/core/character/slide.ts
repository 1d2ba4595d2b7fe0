/** `world.moveAndSlide`, and its explanation. */

import { filteredBodyMove, filteredQuery, type Movable } from '../filter.js';
import { VECTOR_VALUE } from '../generated/figure-table.js';
import type { RawWorld } from '../generated/world.js';
import { readSlide, readSlideExplanation } from '../generated/world-table.js';
import { stageOptions } from '../query.js';
import { readId, readNumber, writeVec3 } from '../runtime/arguments.js';
import { fromList } from '../runtime/buffers.js';
import { decode } from '../runtime/reader.js';
import { type Resource, rawOf } from '../runtime/resource.js';
import type { BodyId, SlideOptions, SlideResult, Vec3Like } from '../types.js';
import { toReport } from './report.js';
import type { SlideExplanation, SlideQuery } from './types.js';

export function moveAndSlide(
  world: Resource & Movable,
  id: BodyId,
  delta: Vec3Like,
  options?: SlideOptions,
): SlideResult {
  return filteredBodyMove(world, id, options, (own) => {
    const skin = stageSlide(delta, own);
    return fromList(rawOf<RawWorld>(world).moveAndSlide(readId(id, 'id'), skin), readSlide);
  });
}

export function explainSlide(world: Resource, { body, delta, options }: SlideQuery): SlideExplanation {
  const explanation = filteredQuery(options, (own) => {
    const skin = stageSlide(delta, own);
    return decode(rawOf<RawWorld>(world).explainSlide(readId(body, 'body'), skin), readSlideExplanation);
  });
  return { result: explanation.result, ...toReport(explanation) };
}

/** Stages a slide, and returns its skin. */
function stageSlide(delta: Vec3Like, options: SlideOptions | undefined): number | undefined {
  writeVec3(stageOptions(options), VECTOR_VALUE, delta, 'delta');
  return options?.skin === undefined ? undefined : readNumber(options.skin, 'skin');
}
