import { useLayoutEffect, useRef } from 'preact/hooks';
import { LABS } from '../../labs/index.js';
import { addressOf } from '../state/address.js';
import { Button } from '../ui/button.js';
import { useApp } from '../ui/context.js';
import { Icon } from '../ui/icons.js';

export function LessonPanel() {
  const { playground, documents, inspector } = useApp();
  const lab = playground.lab.value;
  const { given, settings } = playground.work.value;
  // Over a program's page, a link would lead to that page, and no scene is the reader's own.
  const hasThings = !inspector && playground.scene.value.items.length > 0;
  const next = !inspector && lab && LABS[LABS.indexOf(lab) + 1];
  const prose = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => playground.figure.mountProse(prose.current as HTMLElement), [playground]);

  return (
    <div class="panel lesson">
      <h3>{lab?.title}</h3>
      <div ref={prose} />
      {next && (
        <a class="next-lab" href={addressOf(next.id)}>
          <span class="muted">Next</span> {next.title}
          <Icon name="chevron" />
        </a>
      )}
      <div class="lesson-foot">
        {hasThings && (
          <Button label="Copy to my scene" icon="duplicate" look="outlined" onPress={() => documents.copyToOwn()} />
        )}
        {hasThings && (given !== 'first' || settings) && (
          <Button
            label="Start afresh"
            icon="undo"
            look="outlined"
            tip="Show the lab as it first was. Your version stays among the saved scenes."
            onPress={() => documents.startAfresh()}
          />
        )}
      </div>
    </div>
  );
}
