import { useSignal } from '@preact/signals';
import { counted } from '../../lab-kit/words.js';
import { POSE_KEYS } from '../../scene/common-keys.js';
import { membersOf } from '../../scene/groups.js';
import { type Item, isComputed, KINDS, readKey, type Scene, type Values, writtenKey } from '../../scene/index.js';
import { groupNameOf, readerOf } from '../../scene/kinds.js';
import { OWN_PROBE_KEYS } from '../../scene/queries/overlap.js';
import { isForeignSize, type ProbeType, withProbeShape } from '../../scene/queries/probe.js';
import { aimedByDirection, aimedByEnd } from '../state/aim.js';
import { deleteSelection, duplicateSelection } from '../state/commands.js';
import { Button } from '../ui/button.js';
import { useApp } from '../ui/context.js';
import { TextInput } from '../ui/inputs.js';
import { KeyField } from './key-field.js';
import { labelOf } from './labels.js';

/** Keys that wait behind "More options". */
const ADVANCED_KEYS = [
  ...'layers sensor sensors restitution friction locked minDistance backFaces solid mask exclude up'.split(' '),
  ...'opacity wire hidden when behind toward copies spacing'.split(' '),
];

/** Whether a key has any bearing on this line as it stands. */
function applies(item: Item, key: string): boolean {
  const { keys } = KINDS[item.kind];
  const { group, type, default: initial } = keys[key];
  if (type === 'points' || type === 'indices' || type === 'rings' || type === 'grid') return false;
  if (key === 'triangles' || key === 'group') return false;
  if (writtenKey(item, key) !== undefined) return true;
  if (type === 'corners' || ['matrix', 'columns', 'rows', 'picked'].includes(key)) return false;
  if (writtenKey(item, 'matrix') && key in POSE_KEYS) return false;
  if (writtenKey(item, 'body') && OWN_PROBE_KEYS.includes(key)) return false;
  if ('shape' in keys && isForeignSize(readerOf(item), key)) return false;
  if (group) return initial !== undefined && !item.fields.some((field) => keys[field.key].group === group);

  const collider = readKey(item, 'collider');
  const conditions: Record<string, boolean> = {
    colliderRadius: collider === 'sphere' || collider === 'capsule',
    colliderHalfHeight: collider === 'capsule',
    colliderHalfExtents: collider === 'box',
    detail: !writtenKey(item, 'src') && !writtenKey(item, 'positions'),
    range: !writtenKey(item, 'to'),
    ...Object.fromEntries([...'abcd'].map((corner) => [corner, !writtenKey(item, 'points')])),
    height: readKey(item, 'orthographic') === true,
  };
  return conditions[key] ?? true;
}

/** A collider's sizes mean nothing to another collider, or to none. */
const NO_COLLIDER_SIZES = { colliderRadius: undefined, colliderHalfHeight: undefined, colliderHalfExtents: undefined };

/** An edit, with the sizes that must change along with a shape. */
function withSizes(item: Item, values: Values): Values {
  if ('shape' in values) return withProbeShape(readerOf(item), values.shape as ProbeType);
  return 'collider' in values ? { ...NO_COLLIDER_SIZES, ...values } : values;
}

/** A field for each key of a line, from the table of kinds. */
export function Properties({ item }: { item: Item }) {
  const { playground } = useApp();
  const { kind, name } = item;
  const keys = Object.keys(KINDS[kind].keys).filter((key) => applies(item, key));
  const advanced = keys.filter((key) => ADVANCED_KEYS.includes(key));
  const showsAdvanced = useSignal(advanced.some((key) => writtenKey(item, key) !== undefined));
  // A mesh's arrival changes the results, though not the scene.
  void playground.results.value;
  const shape = playground.figure.live?.body(name)?.shape;
  const group = groupNameOf(item);
  let summary = shape?.type === 'mesh' ? counted(shape.indices.length / 3, 'triangle') : labelOf(kind);
  if (kind === 'group') summary = `Group of ${membersOf(playground.scene.value, name).length.toLocaleString('en')}`;

  const hasAim = KINDS[kind].role === 'query' && 'direction' in KINDS[kind].keys;
  const canSwitchAim = hasAim && !['from', 'to', 'range'].some((key) => isComputed(item, key));

  const edit = (change: (scene: Scene) => Scene, runId?: string) => playground.edit(change, runId)?.reason;
  const set = (values: Values, runId?: string) => edit((scene) => scene.set(name, withSizes(item, values)), runId);
  const rename = (newName: string) => {
    const problem = edit((scene) => scene.rename(name, newName.trim()));
    if (!problem) playground.select(newName.trim());
    return problem;
  };
  const field = (key: string) => <KeyField key={key} item={item} name={key} onSet={set} />;

  return (
    <div class="properties">
      <div class="properties-head">
        {name ? <TextInput label="Name" value={name} onCommit={rename} /> : <strong>{labelOf(kind)}</strong>}
        {name && <span class="muted">{summary}</span>}
        {name && (
          <Button
            label="Duplicate"
            icon="duplicate"
            iconOnly
            tip="Duplicate (Ctrl+D)"
            onPress={() => duplicateSelection(playground)}
          />
        )}
        <Button label="Delete" icon="delete" iconOnly onPress={() => deleteSelection(playground)} />
      </div>
      {group !== undefined && (
        <div class="field part-of" title={KINDS[kind].keys.group.help}>
          <span class="field-label">Part of</span>
          <Button label={group} icon="group" tip="Select the whole group" onPress={() => playground.select(group)} />
        </div>
      )}
      {canSwitchAim && <AimSwitch item={item} onSet={set} />}
      {keys.filter((key) => !advanced.includes(key)).map(field)}
      {advanced.length > 0 && (
        <details
          class="advanced"
          open={showsAdvanced.value}
          onToggle={(event) => {
            showsAdvanced.value = event.currentTarget.open;
          }}
        >
          <summary>More options</summary>
          {advanced.map(field)}
        </details>
      )}
    </div>
  );
}

/** Writes the same ray the other way: with an end, or with a direction and a range. */
function AimSwitch({ item, onSet }: { item: Item; onSet(values: Values): unknown }) {
  const { figure } = useApp().playground;
  const hasEnd = readKey(item, 'to') !== undefined;
  const aimByEnd = () => onSet(aimedByEnd(item, figure.results[item.name]?.hits ?? [], 6 * figure.focusPoint.size));
  return (
    <div class="field">
      <span class="field-label">Aim by</span>
      <div class="segments">
        <Button label="End point" pressed={hasEnd} onPress={() => hasEnd || aimByEnd()} />
        <Button label="Direction" pressed={!hasEnd} onPress={() => hasEnd && onSet(aimedByDirection(item))} />
      </div>
    </div>
  );
}
