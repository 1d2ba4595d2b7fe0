/** A copy that shares its original's fields. `Object.create` would make the original a prototype, which slows it down. */
export function shallowCopy<T extends object>(original: T, changes: object = {}): T {
  return Object.assign(Object.create(Object.getPrototypeOf(original)), original, changes);
}
