/** How a recorder hears that a mesh or a height field has changed. */

/** `change` is what `update` was given. After `skinMesh` there is none, and the vertices must be read back. */
export type ShapeWatcher = (shared: object, change?: object) => void;

/** By mesh or height field. A handle that takes the place of a disposed one has the same set. */
export const shapeWatchers = new WeakMap<object, Set<ShapeWatcher>>();

export function tellShapeWatchers(shared: object, change?: object): void {
  for (const watcher of shapeWatchers.get(shared) ?? []) watcher(shared, change);
}
