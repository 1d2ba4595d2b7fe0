import { useSignal } from '@preact/signals';
import { download } from '../../element/download.js';
import { LABS } from '../../labs/index.js';
import { messageOf } from '../../platform/message.js';
import { type Listed, listWork } from '../../storage/listing.js';
import { ARENA, LEVEL_TITLES, levelOf } from '../../storage/script-text.js';
import type { UnreadableWork, Work } from '../../storage/work.js';
import { resumeDraft, testOf } from '../tools/check/drafts.js';
import { Button } from '../ui/button.js';
import { useApp } from '../ui/context.js';
import { Icon } from '../ui/icons.js';

const labTitle = ({ lab }: Work) => LABS.find(({ id }) => id === lab)?.title;

/** The title of work that has no name. */
function describe(work: Work): string {
  if (work.caption) return work.caption;
  if (work.lab === ARENA) return `Arena: ${LEVEL_TITLES[levelOf(work.text)]}`;
  if (work.lab === 'marble') return 'Marble level';
  return labTitle(work) ?? testOf(work) ?? `Scene ${work.number ?? ''}`.trim();
}

function detailsOf(work: Work): string {
  const date = new Date(work.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const lab = testOf(work) ? 'Check my function' : labTitle(work);
  // Work with no name of its own is already called after its lab.
  const place = (work.name || work.caption || testOf(work)) && lab;
  return [date, place, work.link && 'From a link'].filter(Boolean).join(' · ');
}

export function SavedScenesDialog() {
  const { store } = useApp().playground.workspace.session;
  const rows = listWork(store.works.value, describe);
  const unreadable = store.unreadable.value;
  return (
    <>
      <p class="muted">All that you make is kept in this browser until you delete it. Click a name to change it.</p>
      {rows.length + unreadable.length === 0 && <p class="empty">Nothing is saved yet.</p>}
      <ul class="saved-scenes">
        {rows.map((row) => (
          <SavedRow key={row.work.id} {...row} />
        ))}
        {unreadable.map((record) => (
          <UnreadableRow key={record.id} {...record} />
        ))}
      </ul>
    </>
  );
}

function SavedRow({ work, title, ids }: Listed) {
  const { playground } = useApp();
  const { session } = playground.workspace;
  const problem = useSignal('');
  /** What is being typed as its name. */
  const typed = useSignal<string | null>(null);
  const test = testOf(work);
  const isOpen = ids.includes(playground.work.value.id);

  const rename = (name: string) => {
    typed.value = name;
    for (const id of ids) session.store.label(id, { name: name.trim() || undefined });
  };
  const open = async () => {
    try {
      if (test) resumeDraft(test, work);
      else await playground.resume(session.open(work));
      playground.openDialog(test ? 'check' : null);
    } catch (error) {
      problem.value = messageOf(error);
    }
  };

  return (
    <li>
      {work.picture?.startsWith('data:image/') ? (
        <img class="saved-picture" src={work.picture} alt="" />
      ) : (
        <span class="saved-picture">
          <Icon name={test || work.lab === ARENA ? 'code' : 'box'} />
        </span>
      )}
      <div class="saved-words">
        <input
          type="text"
          aria-label="Name"
          value={typed.value ?? title}
          onInput={({ currentTarget }) => rename(currentTarget.value)}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
          onBlur={() => {
            typed.value = null;
          }}
        />
        <span class="muted">{detailsOf(work)}</span>
        {problem.value && (
          <span class="problem" role="alert">
            {problem.value}
          </span>
        )}
      </div>
      {isOpen ? <span class="tag">Open now</span> : <Actions ids={ids} label="Open" onPress={open} />}
    </li>
  );
}

function UnreadableRow({ id, problem, salvage }: UnreadableWork) {
  return (
    <li>
      <span class="saved-picture">
        <Icon name="warning" />
      </span>
      <div class="saved-words">
        <strong>Unreadable scene</strong>
        <span class="muted">Not restored, because {problem}</span>
      </div>
      <Actions ids={[id]} label="Download" onPress={() => download('recovered.hitlab', salvage)} />
    </li>
  );
}

/** One thing to do with a row, and Delete, which cannot be undone and so takes two presses. */
function Actions({ ids, label, onPress }: { ids: readonly string[]; label: string; onPress(): void }) {
  const { workspace } = useApp().playground;
  const isConfirming = useSignal(false);
  const toggle = () => {
    isConfirming.value = !isConfirming.value;
  };
  return (
    <div class="saved-actions">
      {isConfirming.value ? (
        <>
          <Button label="Delete for good" look="outlined" onPress={() => workspace.delete(ids)} />
          <Button label="Keep" onPress={toggle} />
        </>
      ) : (
        <>
          <Button label={label} look="outlined" onPress={onPress} />
          <Button label="Delete" icon="delete" iconOnly onPress={toggle} />
        </>
      )}
    </div>
  );
}
