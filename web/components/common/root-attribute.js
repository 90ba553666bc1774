import { useLayoutEffect } from "preact/hooks";

/** Keeps `data-<name>` of the root element at this value. @param {string} name @param {string} [value] */
export function useRootAttribute(name, value) {
  useLayoutEffect(() => {
    if (!value) return;
    const { dataset } = document.documentElement;
    dataset[name] = value;
    return () => {
      if (dataset[name] === value) delete dataset[name]; // Unless another component has taken over.
    };
  }, [name, value]);
}
