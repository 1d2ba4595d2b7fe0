import type { BodyId, FilterOptions } from '../../core/index.js';
import type { RecordedOptions } from './calls.js';

type Question = (id: BodyId) => boolean;
export type GivenOptions = (FilterOptions & { interactable?: Question }) | undefined;

/** Whether options can be read again after the call, and ask nothing of the caller during it. */
export function isPlain(options: GivenOptions): boolean {
  if (options === undefined || options === null) return true;
  const { filter, exclude } = options;
  return filter === undefined && (exclude === undefined || Array.isArray(exclude));
}

/**
 * Options to give the world in place of the caller's, and the same as they are to be recorded once it has answered.
 * `ask` runs the caller's functions. Whatever is wrong is passed on as it is, for the world to refuse.
 */
export function watchOptions<Options extends GivenOptions>(
  options: Options,
  ask: (question: () => boolean) => boolean,
): [given: Options, recorded: RecordedOptions] {
  if (typeof options !== 'object' || options === null || Symbol.iterator in options) return [options, {}];
  const given = { ...options };
  const { filter, interactable, exclude } = options;
  if (typeof exclude === 'object' && typeof exclude?.[Symbol.iterator] === 'function') given.exclude = [...exclude];
  const recorded = { ...given } as RecordedOptions;

  function recordingAnswers(question: Question, key: 'refused' | 'notInteractable'): Question {
    const refused: BodyId[] = [];
    recorded[key] = refused;
    return (id) => {
      const answer = ask(() => question.call(options, id));
      if (!answer) refused.push(id);
      return answer;
    };
  }
  if (typeof filter === 'function') given.filter = recordingAnswers(filter, 'refused');
  if (typeof interactable === 'function') given.interactable = recordingAnswers(interactable, 'notInteractable');
  return [given, recorded];
}
