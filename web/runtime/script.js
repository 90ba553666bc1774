import { fetchText } from "./site.js";

/**
 * Load a separate bundle once, and return `window[name]`. The content security policy allows each
 * such script by its hash.
 * @param {SiteFile} file @param {string} name
 */
export async function loadScript(file, name) {
  if (!(name in window)) {
    const textContent = await fetchText(file);
    document.head.append(Object.assign(document.createElement("script"), { textContent }));
  }
  return Reflect.get(window, name);
}
