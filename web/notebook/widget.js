// The widget's code in Jupyter's page. An iframe isolates the styles.

export default function createWidget() {
  const sharedState = {}; // Persists across frames.
  /** @param {{model: import("./kernel.js").Model, el: HTMLElement}} view */
  function render({ model, el }) {
    const frame = Object.assign(document.createElement("iframe"), {
      title: model.get("title"),
      srcdoc: model.get("page"),
      allow: "camera",
      // For the frame's script, which has this page's origin.
      model,
      sharedState,
    });
    frame.style.cssText = "display: block; width: 100%; height: 640px; border: 0";
    // Inside the frame, this is the colour scheme that the user prefers.
    const syncTheme = () => {
      const { jpThemeLight } = document.body.dataset;
      if (jpThemeLight) frame.style.colorScheme = jpThemeLight === "true" ? "light" : "dark";
    };
    const observer = new MutationObserver(syncTheme);
    observer.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
    syncTheme();
    el.append(frame);
    return () => observer.disconnect();
  }
  return { render };
}
