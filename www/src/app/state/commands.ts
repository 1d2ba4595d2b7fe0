import type { LabEntry } from '../../lab-kit/lab.js';
import { distance, scale } from '../../math/vector.js';
import { duplicateGroup } from '../../scene/groups.js';
import { KINDS, type Scene, type SceneBody } from '../../scene/index.js';
import { isEndless } from '../../shapes/index.js';
import { movedBy, rightOf, startingValues } from './new-things.js';
import { placeNewThing } from './placement.js';
import type { Playground } from './playground.js';
import { roundAll } from './rounding.js';

/** The kinds that "Add" offers: bodies, queries, marks and values, or in a flat picture only what its lab draws. */
export function addableKinds(lab: LabEntry | null): readonly string[] {
  const withRole = (role: string) => Object.keys(KINDS).filter((kind) => KINDS[kind].role === role);
  if (lab?.group !== '2D') return ['body', 'query', 'mark', 'value'].flatMap(withRole);
  return lab.kinds ? [...lab.kinds, ...['mark', 'value'].flatMap(withRole)] : [];
}

/** Makes an edit, and says why if it is refused. True when it was made. */
export function editOrExplain(playground: Playground, change: (scene: Scene) => Scene): boolean {
  const error = playground.edit(change);
  if (error) playground.notices.show({ id: 'edit', tone: 'error', text: `That cannot be done: ${error.reason}.` });
  else playground.notices.hide('edit');
  return !error;
}

const VALUE_NAMES: Record<string, string> = { let: 'k', slider: 's', clock: 't' };

export function addThing(playground: Playground, kind: string): void {
  const { live, view, focusPoint } = playground.figure;
  // Expressions read a value by its name, so that is kept short.
  const name = playground.scene.value.freeName(VALUE_NAMES[kind] ?? kind);
  // A distance is most likely wanted from the selected body, and least from a floor.
  const rank = (body: SceneBody) => Number(body.name === playground.selection.value) - Number(isEndless(body.shape));
  const bodies = live?.bodies.toSorted((a, b) => rank(a) - rank(b)).map((body) => body.name);
  const middle = { at: focusPoint.at, size: 0.8 * focusPoint.size, right: rightOf(view), bodies };
  const values = live ? placeNewThing(live, kind, middle, view.position) : startingValues(kind, middle);
  if (editOrExplain(playground, (scene) => scene.add(kind, name, values))) playground.select(name);
}

/** The copy is set a little aside, so that both show. */
export function duplicateSelection(playground: Playground): void {
  const item = playground.scene.value.get(playground.selection.value ?? '');
  if (!item?.name) return;
  const { view, focusPoint } = playground.figure;
  const aside = KINDS[item.kind].role === 'query' ? [0, 0.6, 0] : scale(rightOf(view), 1.5);
  const group = playground.figure.live?.group(item.name);
  const size = group ? (group.scale[0] * distance(group.bounds.min, group.bounds.max)) / 2 : focusPoint.size;
  const offset = roundAll(scale(aside, size), (size || 1) / 4);
  const name = playground.scene.value.freeName(item.name);
  const copy = (scene: Scene) => {
    const doubled = item.kind === 'group' ? duplicateGroup(scene, item, name) : scene.duplicate(item.name, name);
    return doubled.set(name, movedBy(item, offset));
  };
  if (editOrExplain(playground, copy)) playground.select(name);
}

export function deleteSelection(playground: Playground): void {
  const name = playground.selection.value;
  if (name !== null) editOrExplain(playground, (scene) => scene.remove(name));
}

/** Fits the selection in the picture, or everything when nothing is selected. */
export function frameSelection({ figure, selection, lab }: Playground): void {
  // A lab may have a camera of its own.
  if (!lab.value) figure.frame(selection.value ? [selection.value] : undefined);
}

/** Writes what the picture shows now into the scene's `camera` line. */
export function keepView(playground: Playground): void {
  const { view, focusPoint } = playground.figure;
  const step = focusPoint.size / 50;
  const values = {
    at: roundAll(view.position, step),
    target: roundAll(view.target, step),
    orthographic: Boolean(view.orthographic),
    height: view.orthographic ? roundAll([view.orthographic.height], step)[0] : undefined,
  };
  editOrExplain(playground, (scene) => (scene.get('') ? scene.set('', values) : scene.add('camera', '', values)));
}
