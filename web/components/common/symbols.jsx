// Each class has a shape as well as a colour, so that colour is never the only signal.

export const CLASS_TONES = ["blue", "red", "yellow", "green", "pink", "brown"];

/** @type {Record<string, string>} */
const SHAPE_BY_TONE = {
  red: "triangle",
  yellow: "square",
  green: "diamond",
  pink: "star",
  brown: "plus",
};

/** @type {Record<string, number[]>} Corners, as x and y in turn, for a radius of 1. */
const CORNERS = {
  triangle: [0, -1.3, 1.2, 0.85, -1.2, 0.85],
  square: [-0.88, -0.88, 0.88, -0.88, 0.88, 0.88, -0.88, 0.88],
  diamond: [0, -1.25, 1.15, 0, 0, 1.25, -1.15, 0],
  star: makeRadialCorners(10, (corner) => (corner % 2 ? 0.62 : 1.35)),
  plus: makeRadialCorners(12, (corner) => (corner % 3 === 2 ? 0.55 : 1.15), -0.5),
  cross: makeRadialCorners(12, (corner) => (corner % 3 === 2 ? 0.45 : 1.25), 1),
};

/** @param {number} count @param {(corner: number) => number} radius */
function makeRadialCorners(count, radius, offset = 0) {
  return Array.from({ length: count }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + offset)) / count;
    return [radius(corner) * Math.sin(angle), -radius(corner) * Math.cos(angle)];
  }).flat();
}

/** @type {Map<string, string>} */
const pathCache = new Map();

/** The outline around (0, 0). @param {string} tone @param {number} size @param {string} [shape] */
export function getSymbolPath(tone, size, shape = SHAPE_BY_TONE[tone]) {
  const radius = Math.round(size * 4) / 4;
  const key = `${shape} ${radius}`;
  let path = pathCache.get(key);
  if (!path) {
    const arc = `A${radius} ${radius} 0 1 0`;
    path = CORNERS[shape]
      ? `M${CORNERS[shape].map((unit) => (unit * radius).toFixed(2)).join(" ")}Z`
      : `M${radius} 0${arc} ${-radius} 0${arc} ${radius} 0Z`;
    pathCache.set(key, path);
  }
  return path;
}

/** @param {{tone: string}} props */
export function ClassSymbol({ tone }) {
  return (
    <svg class={`symbol tone-${tone}`} viewBox="-7 -7 14 14" aria-hidden="true">
      <path d={getSymbolPath(tone, 5)} />
    </svg>
  );
}
