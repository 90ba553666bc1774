/**
 * Add `listeners` by event type, and return a function that removes them.
 * @param {EventTarget} target @param {Record<string, (event: any) => unknown>} listeners
 * @param {AddEventListenerOptions} [options]
 */
export function addListeners(target, listeners, options) {
  const controller = new AbortController();
  for (const [type, listener] of Object.entries(listeners)) {
    target.addEventListener(type, listener, { ...options, signal: controller.signal });
  }
  return () => controller.abort();
}
