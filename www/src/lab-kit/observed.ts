import { signal } from '@preact/signals';

/** An object with the same members, each held in a signal. `changed` is called when one gets a different value. */
export function observed<Members extends object>(first: Members, changed: () => void): Members {
  const object = {};
  for (const [name, value] of Object.entries(first)) {
    const member = signal<unknown>(value);
    member.subscribe(changed);
    Object.defineProperty(object, name, {
      enumerable: true,
      get: () => member.value,
      set(next) {
        // A signal takes NaN for a change, which would ask for frames without end.
        if (!Object.is(next, member.peek())) member.value = next;
      },
    });
  }
  return object as Members;
}
