// Draws a plot's rasters on a canvas beneath its SVG.
import { useLayoutEffect, useRef } from "preact/hooks";
import { preferences } from "../../state/browser/preferences.js";
import { getPlotArea } from "./frame.js";

/** Red, green and blue of a tone in the current theme. @param {string} tone */
function getToneColour(tone) {
  // The bundler shortens #ffffff to #fff.
  const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${tone}`).trim();
  const pairs = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex;
  return (pairs.match(/\w\w/g) ?? []).map((pair) => Number.parseInt(pair, 16));
}

/** @param {import("../../core/wire.js").Picture} picture @param {string} [tone] @param {string} [lowTone] For grey pixels; see `Raster` in Python. */
export function toImageData({ bytes, shape: [height, width, channels] }, tone = "ink", lowTone) {
  const image = new ImageData(width, height);
  const { data } = image;
  if (channels) {
    for (let index = 0; index < bytes.length; index++)
      data[index + Math.floor(index / 3)] = bytes[index];
    for (let alpha = 3; alpha < data.length; alpha += 4) data[alpha] = 255;
  } else {
    const [pixels, palette] = [new Uint32Array(data.buffer), getPalette(tone, lowTone)];
    for (let index = 0; index < bytes.length; index++) pixels[index] = palette[bytes[index]];
  }
  return image;
}

/** @type {Map<string, Uint32Array>} */
const palettes = new Map();

/** Return an RGBA pixel for each of the 256 grey levels. @param {string} tone @param {string} [lowTone] */
function getPalette(tone, lowTone) {
  const key = `${preferences.theme} ${tone} ${lowTone}`;
  let palette = palettes.get(key);
  if (!palette) {
    const [high, low] = [getToneColour(tone), getToneColour(lowTone ?? tone)];
    const entries = Array.from({ length: 256 }, (_, grey) => {
      const strength = lowTone ? 2 * (grey - 128) : grey;
      return [...(strength < 0 ? low : high), Math.abs(strength)];
    });
    palette = new Uint32Array(Uint8ClampedArray.from(entries.flat()).buffer);
    palettes.set(key, palette);
  }
  return palette;
}

const bufferCanvas = document.createElement("canvas");

/** @param {{rasters: SceneNode[], scales: Scales, width: number, height: number, zoom: number}} props */
export function Rasters({ rasters, scales, width, height, zoom }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const { theme } = preferences;
  const previous = useRef(/** @type {unknown[]} */ ([]));
  const density = Math.min(devicePixelRatio, 2) * zoom;

  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    const dependencies = [scales, theme, density, ...rasters];
    const isDrawn =
      dependencies.length === previous.current.length &&
      dependencies.every((value, index) => value === previous.current[index]);
    if (!context || isDrawn) return;
    previous.current = dependencies;
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.save();
    context.beginPath();
    const area = getPlotArea(scales);
    context.rect(area.x * density, area.y * density, area.width * density, area.height * density);
    context.clip();
    for (const raster of rasters) {
      const image = toImageData(raster.pixels, raster.tone, raster.low_tone);
      Object.assign(bufferCanvas, { width: image.width, height: image.height });
      bufferCanvas.getContext("2d")?.putImageData(image, 0, 0);
      const [left, right] = [raster.x1, raster.x2].map((x) => scales.x(x) * density);
      const [top, bottom] = [raster.y1, raster.y2].map((y) => scales.y(y) * density);
      context.setTransform(right - left, 0, 0, bottom - top, left, top);
      context.imageSmoothingEnabled = Boolean(raster.smooth);
      context.globalAlpha = raster.opacity ?? 1;
      context.drawImage(bufferCanvas, 0, 0, 1, 1);
    }
    context.restore();
  });
  const size = { width: Math.round(width * density), height: Math.round(height * density) };
  return <canvas ref={canvas} {...size} />;
}
