import { useEffect, useState } from 'preact/hooks';
import { download } from '../../element/download.js';
import { messageOf } from '../state/notices.js';
import {
  deleteScene,
  isReadable,
  listScenes,
  type SavedScene,
  type UnreadableScene,
} from '../storage/scene-database.js';
import { Button } from '../ui/button.js';
import { useApp } from '../ui/context.js';

const NAMES_SHOWN = 6;

/** The names of a scene's first things, which is the nearest that it has to a title. */
function summarise({ text }: SavedScene): string {
  const lines = text.slice(0, 10_000).matchAll(/^\s*(?!hitlab|camera)[a-z]+[ \t]+("[^"]*"|[^\s#]+)/gim);
  const names = [...lines].map(([, name]) => name.replaceAll('"', ''));
  return names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? '…' : '') || 'An empty scene';
}

export function SavedScenesDialog() {
  const { playground, documents } = useApp();
  const [records, setRecords] = useState<(SavedScene | UnreadableScene)[]>();
  const [problem, setProblem] = useState('');
  const [doomed, setDoomed] = useState<string>();

  const complain = (error: unknown) => setProblem(messageOf(error));
  const refresh = () => listScenes().then(setRecords, complain);
  useEffect(() => void refresh(), []);

  const open = (record: SavedScene) => documents.resume(record).then(() => playground.openDialog(null), complain);

  const actions = (record: SavedScene | UnreadableScene) => {
    if (documents.autosave.isCurrent(record.id)) return <span class="tag">Open now</span>;
    if (doomed === record.id) {
      return (
        <>
          <Button
            label="Delete for good"
            look="outlined"
            onPress={() => deleteScene(record.id).then(refresh, complain)}
          />
          <Button label="Keep" onPress={() => setDoomed(undefined)} />
        </>
      );
    }
    return (
      <>
        {isReadable(record) ? (
          <Button label="Open" look="outlined" onPress={() => open(record)} />
        ) : (
          <Button label="Download" look="outlined" onPress={() => download('recovered.hitlab', record.salvage)} />
        )}
        <Button label="Delete" icon="delete" iconOnly onPress={() => setDoomed(record.id)} />
      </>
    );
  };

  return (
    <>
      <p class="muted">Each scene that you change is kept in this browser, with its meshes, until you delete it.</p>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {records?.length === 0 && <p class="empty">Nothing is saved yet.</p>}
      <ul class="saved-scenes">
        {records?.map((record) => (
          <li key={record.id}>
            <div>
              <strong>{isReadable(record) ? summarise(record) : 'Unreadable scene'}</strong>
              <span class="muted">
                {isReadable(record)
                  ? new Date(record.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
                  : `Not restored, because ${record.problem}`}
              </span>
            </div>
            {actions(record)}
          </li>
        ))}
      </ul>
    </>
  );
}
