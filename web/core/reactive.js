import { signal } from "@preact/signals";

/**
 * Back each public field of `target` with a signal, so that components and effects that read the
 * field track it. Only assignment notifies them: replace collections instead of mutating them.
 * @template {object} T @param {T} target
 */
export function makeReactive(target) {
  for (const [name, initialValue] of Object.entries(target)) {
    const field = signal(initialValue);
    Object.defineProperty(target, name, {
      get: () => field.value,
      set(value) {
        field.value = value;
      },
    });
  }
  return target;
}
