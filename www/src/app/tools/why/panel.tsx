import { useEffect } from 'preact/hooks';
import { isExplained } from '../../../scene/explain.js';
import { Button } from '../../ui/button.js';
import { isCompact, useApp } from '../../ui/context.js';
import { Menu } from '../../ui/menu.js';
import { NameChoice } from './name-choice.js';
import { StepsTab } from './steps-tab.js';
import { TreeTab } from './tree-tab.js';
import { VerdictsTab } from './verdicts.js';
import type { WhyTab } from './why.js';

const TABS = {
  verdicts: { label: 'Verdicts', tip: 'Why each body was hit, or was not', Content: VerdictsTab },
  steps: { label: 'Steps', tip: 'Step through the query, beside its source', Content: StepsTab },
  tree: { label: 'Tree', tip: "What the query did in a mesh's tree, and what it cost", Content: TreeTab },
};

const CASE_DIALOGS = [
  { id: 'paste', label: 'Paste a case', tip: 'Rebuild a query from the numbers in a log' },
  { id: 'check', label: 'Check my function', tip: 'Test your JavaScript against the core' },
  { id: 'copy', label: 'Copy as a test', tip: 'Copy a query as Rust, TypeScript or JSON' },
];

/** A bar under the picture, which opens into one tool at a time. On a phone it is a sheet, always open. */
export function WhyPanel() {
  const { why, playground } = useApp();
  const { tab, query } = why.value;
  const compact = isCompact.value;
  const queries = playground.figure.live?.queries.filter(isExplained) ?? [];
  const Content = tab && TABS[tab].Content;

  useEffect(() => {
    if (!compact) return undefined;
    why.set({ tab: why.value.tab ?? 'verdicts' });
    return () => why.set({ tab: null });
  }, [compact, why]);

  const dialogs = CASE_DIALOGS.map(({ id, label, tip }) => ({ label, tip, run: () => playground.openDialog(id) }));
  return (
    <div class="why">
      <div class="why-bar">
        {!compact && <h2>Why?</h2>}
        <fieldset class="segments" aria-label="Question the query">
          {(Object.keys(TABS) as WhyTab[]).map((id) => (
            <Button
              key={id}
              label={TABS[id].label}
              tip={TABS[id].tip}
              pressed={id === tab}
              onPress={() => why.set({ tab: id === tab && !compact ? null : id })}
            />
          ))}
        </fieldset>
        {tab && (
          <NameChoice label="Query" things={queries} value={query} onChoose={(name) => playground.select(name)} />
        )}
        <span class="spacer" />
        <div class="why-actions">
          {dialogs.map(({ run, ...entry }) => (
            <Button key={entry.label} {...entry} onPress={run} />
          ))}
        </div>
        <Menu label="Cases" align="end" entries={() => dialogs} />
        {tab && !compact && (
          <Button label="Close the tool" icon="close" iconOnly onPress={() => why.set({ tab: null })} />
        )}
      </div>
      {Content && (
        <div class={`why-body why-${tab}`}>
          <Content />
        </div>
      )}
    </div>
  );
}
