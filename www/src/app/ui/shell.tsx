import { useSignal } from '@preact/signals';
import { DialogHost } from '../dialogs/index.js';
import { CausesPanel } from '../inspector/causes-panel.js';
import { PANELS, type Panel } from '../panels/index.js';
import { opensOnLesson } from '../state/labs.js';
import { isCompact, useApp } from './context.js';
import { DropZone } from './drop-zone.js';
import { Icon } from './icons.js';
import { LabList } from './lab-list.js';
import { Stage } from './stage.js';
import { TopBar } from './top-bar.js';

/** The whole page. */
export function Shell() {
  const compact = isCompact.value;
  const { playground, inspector } = useApp();
  const lab = playground.lab.value;
  const mode = lab ? 'lab' : 'scene';
  const panels = PANELS.filter(({ onlyIn = mode }) => onlyIn === mode);
  return (
    <div class="shell" data-layout={compact ? 'compact' : 'wide'}>
      <TopBar />
      {!compact && !inspector && <LabList />}
      {!compact && inspector?.hasCauses.value && (
        <div class="program-causes">
          <Fold panel={CAUSES_SHEET} startsOpen />
        </div>
      )}
      <Stage />
      {(compact ? [] : panels.filter(({ underPicture }) => underPicture)).map(({ id, title, Content }) => (
        <section key={id} class="under-picture" aria-label={`${title} panel`}>
          <Content />
        </section>
      ))}
      {compact ? (
        <Sheets
          key={lab?.id ?? ''}
          panels={panels}
          inLab={lab !== null}
          startsOpen={lab ? opensOnLesson(lab) : inspector !== undefined}
        />
      ) : (
        <SidePanels
          key={lab?.id ?? ''}
          panels={panels.filter(({ underPicture }) => !underPicture)}
          inLab={lab !== null}
        />
      )}
      <DialogHost />
      <DropZone />
    </div>
  );
}

interface PanelsProps {
  panels: readonly Panel[];
  inLab: boolean;
}

/** In a lab the lesson has the room, and the other panels start folded. */
function SidePanels({ panels, inLab }: PanelsProps) {
  const fold = (panel: Panel) => <Fold key={panel.id} panel={panel} startsOpen={!inLab || panel.onlyIn === 'lab'} />;
  return (
    <aside class="side" aria-label="Panels">
      <div class="side-scroll">{panels.filter(({ docked }) => !docked).map(fold)}</div>
      {panels.filter(({ docked }) => docked).map(fold)}
    </aside>
  );
}

function Fold({ panel, startsOpen }: { panel: Panel; startsOpen: boolean }) {
  const open = useSignal(startsOpen);
  return (
    <section
      class={`fold ${panel.docked ? 'docked' : ''} ${open.value ? 'open' : ''}`}
      aria-label={`${panel.title} panel`}
    >
      <h2>
        <button
          type="button"
          aria-expanded={open.value}
          onClick={() => {
            open.value = !open.value;
          }}
        >
          {panel.title}
          <Icon name="chevron" />
        </button>
      </h2>
      {open.value && <panel.Content />}
    </section>
  );
}

const LABS_SHEET: Panel = { id: 'labs', title: 'Labs', icon: 'labs', Content: LabList };

const CAUSES_SHEET: Panel = { id: 'causes', title: 'Causes', icon: 'warning', Content: CausesPanel };

type Tab = Pick<Panel, 'title' | 'icon'> & { id: string | null };

const CONTROLS_TAB: Tab = { id: null, title: 'Controls', icon: 'controls' };

/**
 * One sheet at a time rises under the picture, which stays in view above it. A lab's controls are the figure's own, and
 * show while no sheet is open, as a game needs from the start.
 */
function Sheets({ panels, inLab, startsOpen }: PanelsProps & { startsOpen: boolean }) {
  const { inspector } = useApp();
  const overProgram = inspector?.hasCauses.value ? [CAUSES_SHEET] : [];
  const sheets = [...(inspector ? overProgram : [LABS_SHEET]), ...panels];
  const openId = useSignal(startsOpen ? (inLab ? panels : sheets)[0].id : null);
  const open = sheets.find(({ id }) => id === openId.value);
  const tabs: readonly Tab[] = inLab ? [...sheets.slice(0, 2), CONTROLS_TAB, ...sheets.slice(2)] : sheets;
  return (
    <aside class="sheets" aria-label="Panels">
      {open && (
        <section key={open.id} class="sheet" aria-label={`${open.title} panel`}>
          <h2 class="unseen">{open.title}</h2>
          <open.Content />
        </section>
      )}
      <div class="sheet-tabs">
        {tabs.map(({ id, title, icon }) => (
          <button
            key={title}
            type="button"
            aria-expanded={id === openId.value}
            onClick={() => {
              openId.value = id === openId.value ? null : id;
            }}
          >
            <Icon name={icon} />
            {title}
          </button>
        ))}
      </div>
    </aside>
  );
}
