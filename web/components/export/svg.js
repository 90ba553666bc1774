// Copies plots from the page into one SVG that needs neither the page's styles nor its canvases.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const MARGIN = 8;
const LEGEND = ".chips:not(.scrolls)";
const GEOMETRY = new Set(
  "id d x y x1 y1 x2 y2 dx dy cx cy r rx ry width height points transform clip-path".split(" "),
);
const PAINTS = ["fill", "stroke"];
const INHERITED = [
  ...PAINTS,
  ...["fill-opacity", "fill-rule", "stroke-opacity", "stroke-width", "stroke-dasharray"],
  ...["stroke-linecap", "stroke-linejoin", "paint-order", "shape-rendering", "visibility"],
  ...["font-family", "font-size", "font-style", "font-weight", "text-anchor", "dominant-baseline"],
];
const INVALID_XML_PATTERN = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Plots and legends keep their relative positions. @param {Element[]} plots @param {string} title */
export function buildSvg(plots, title) {
  const legends = [...(plots[0].closest(".panel")?.querySelectorAll(LEGEND) ?? [])];
  const parts = [...plots, ...legends];
  const { left, top, width, height } = computeBounds(parts);
  const svg = createElement("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  const background = getComputedStyle(document.documentElement).getPropertyValue("--paper").trim();
  svg.append(createElement("title"), createElement("rect", { width, height, fill: background }));
  svg.children[0].textContent = title;
  // Inside this group, coordinates are client coordinates.
  const root = svg.appendChild(createElement("g", { transform: `translate(${-left} ${-top})` }));
  for (const layer of parts.flatMap((part) => [...part.querySelectorAll("canvas, svg")])) {
    root.append(layer instanceof SVGSVGElement ? copySvg(layer) : copyCanvas(layer));
  }
  root.append(...legends.flatMap(copyTextNodes));
  const text = new XMLSerializer().serializeToString(svg).replace(INVALID_XML_PATTERN, "\ufffd");
  return new Blob([text], { type: "image/svg+xml" });
}

/** Include labels that overflow a plot, up to the panel's bounds. @param {Element[]} plots */
function computeBounds(plots) {
  const labels = plots.flatMap((plot) => [...plot.querySelectorAll("text")]);
  const boxes = [...plots, ...labels.filter((label) => !label.closest("[clip-path]"))]
    .map((part) => part.getBoundingClientRect())
    .filter((box) => box.width > 0);
  const container = (plots[0].closest(".panel") ?? plots[0]).getBoundingClientRect();
  /** @param {"left" | "top"} start @param {"right" | "bottom"} end */
  function computeExtent(start, end) {
    const low = Math.max(container[start], Math.min(...boxes.map((box) => box[start])));
    const high = Math.min(container[end], Math.max(...boxes.map((box) => box[end])));
    return [low - MARGIN, Math.ceil(high - low) + 2 * MARGIN];
  }
  const [left, width] = computeExtent("left", "right");
  const [top, height] = computeExtent("top", "bottom");
  return { left, top, width, height };
}

/** @param {SVGSVGElement} svg */
function copySvg(svg) {
  const { a, b, c, d, e, f } = svg.getScreenCTM() ?? new DOMMatrix();
  const group = createElement("g", { transform: `matrix(${[a, b, c, d, e, f].join(" ")})` });
  group.append(copyNode(svg, {}));
  return group;
}

/** @param {Node} node @returns {Element[]} */
function copyTextNodes(node) {
  if (!(node instanceof Text)) return [...node.childNodes].flatMap(copyTextNodes);
  const range = new Range();
  range.selectNode(node);
  const [line] = range.getClientRects();
  if (!line || !node.parentElement) return [];
  const { color, fontFamily, fontSize, fontWeight } = getComputedStyle(node.parentElement);
  const label = createElement("text", {
    x: line.left,
    y: line.top + line.height / 2 + 0.35 * Number.parseFloat(fontSize),
    fill: normalizeColour(color),
    "font-family": fontFamily,
    "font-size": fontSize,
    "font-weight": fontWeight,
  });
  label.append(node.data);
  return [label];
}

/** @param {Element} canvas */
function copyCanvas(canvas) {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const image = createElement("image", { x, y, width, height, preserveAspectRatio: "none" });
  const pixels = /** @type {HTMLCanvasElement} */ (canvas).toDataURL();
  // Office programs know only the older attribute.
  image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", pixels);
  return image;
}

/** @param {Node} node @param {Record<string, string>} inherited @returns {Node | string} */
function copyNode(node, inherited) {
  if (!(node instanceof SVGElement)) return node instanceof Text ? node.data : "";
  const style = getComputedStyle(node);
  if (style.display === "none") return "";
  const copy = createElement(node instanceof SVGSVGElement ? "g" : node.tagName);
  for (const { name, value } of node.attributes) {
    if (GEOMETRY.has(name)) copy.setAttribute(name, value);
  }
  const styles = Object.fromEntries(INHERITED.map((name) => [name, style.getPropertyValue(name)]));
  for (const name of INHERITED.filter((name) => styles[name] !== inherited[name])) {
    copy.setAttribute(name, PAINTS.includes(name) ? normalizeColour(styles[name]) : styles[name]);
  }
  // The opacity of `.marks` only signals an outdated scene.
  if (style.opacity !== "1" && !node.matches(".marks")) copy.setAttribute("opacity", style.opacity);
  for (const child of node.childNodes) copy.append(copyNode(child, styles));
  return copy;
}

/** Convert `color(srgb ...)`, which drawing programs lack, to `rgb()`. @param {string} colour */
function normalizeColour(colour) {
  if (colour === "rgba(0, 0, 0, 0)") return "none";
  const mixed = colour.match(/^color\(srgb (\S+) (\S+) (\S+)\)$/)?.slice(1);
  return mixed ? `rgb(${mixed.map((channel) => Math.round(255 * Number(channel)))})` : colour;
}

/** @param {string} name @param {Record<string, string | number>} attributes */
function createElement(name, attributes = {}) {
  const element = document.createElementNS(SVG_NAMESPACE, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}
