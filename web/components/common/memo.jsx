import { useMemo } from "preact/hooks";

/**
 * Memoise `Component` by its props. (Preact's `memo` is in preact/compat, which
 * would change event names.)
 * @template {object} P @param {import("preact").FunctionComponent<P>} Component
 */
export function memo(Component) {
  return (/** @type {P} */ props) => useMemo(() => <Component {...props} />, Object.values(props));
}
