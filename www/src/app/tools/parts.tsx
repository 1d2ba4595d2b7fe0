import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { findExplained, traceOf } from '../../lab-kit/stepper/index.js';
import { isExplainedKind } from '../../scene/explain.js';
import { createLiveScene, parseScene } from '../../scene/index.js';
import { theme } from '../state/theme.js';
import { Button } from '../ui/button.js';
import type { App } from '../ui/context.js';
import { VerdictLine } from './why/verdicts.js';

const MAX_VERDICTS = 4;

interface SegmentsProps<Value extends string> {
  label: string;
  /** The label of each value. */
  options: Readonly<Record<Value, string>>;
  value: Value | undefined;
  onChoose: (value: NoInfer<Value>) => void;
}

export function Segments<Value extends string>({ label, options, value, onChoose }: SegmentsProps<Value>) {
  return (
    <fieldset class="segments" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <Button key={option} label={options[option]} pressed={option === value} onPress={() => onChoose(option)} />
      ))}
    </fieldset>
  );
}

/** A small figure of a case, with its verdicts. The text must be a scene that the core accepts. */
export function CasePreview({ text }: { text: string }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const figure = document.createElement('hit-lab');
    for (const part of ['handles', 'readouts']) figure.setAttribute(part, 'none');
    Object.assign(figure, { text, theme: theme.value });
    holder.current?.replaceChildren(figure);
  }, [text]);

  const live = useMemo(() => {
    const made = createLiveScene();
    made.update(parseScene(text));
    return made;
  }, [text]);
  useEffect(() => () => live.dispose(), [live]);
  const query = findExplained(live);
  const trace = query && traceOf(live, query);
  return (
    <div class="case-preview">
      <div ref={holder} />
      {trace?.explanation.verdicts.slice(0, MAX_VERDICTS).map((verdict) => (
        <p key={verdict.body}>
          <VerdictLine verdict={verdict} trace={trace} />
        </p>
      ))}
    </div>
  );
}

/** Opens a case in place of the reader's scene, which stays among the saved scenes and one undo away. */
export function openCase({ playground, documents, why }: App, text: string): void {
  const { items } = parseScene(text);
  const query = items.find(({ kind }) => isExplainedKind(kind));
  const before = playground.own.value;
  playground.openDialog(null);
  documents.start({ text });
  playground.select(query?.name ?? null);
  why.set({ pinned: { body: items[0].name }, step: 0, tab: why.value.tab && 'verdicts' });
  void playground.figure.frame();
  playground.notices.show({
    id: 'case',
    tone: 'info',
    isAboutScene: true,
    text: 'This case is a new scene. The one that you had is kept.',
    action: { label: 'Go back to it', run: () => documents.start(before) },
  });
}
