// Converts a picture of the stage to an SVG or PNG file.
import { buildSvg } from "./svg.js";

const MAX_NAME_WORD_COUNT = 8;
const PNG_SCALE = 3; // Sharp enough for print.
const MAX_PIXEL_COUNT = 4096 ** 2; // Safari draws no larger canvas.

/** @param {import("./pictures.js").StagePicture} picture @param {"svg" | "png"} format */
export async function exportPicture({ title, elements }, format) {
  const [first] = elements;
  const svg =
    first instanceof HTMLImageElement
      ? await (await fetch(first.src)).blob()
      : buildSvg(elements, title);
  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["pyml"];
  const name = `${words.slice(0, MAX_NAME_WORD_COUNT).join("-")}.${format}`;
  return { name, contents: format === "svg" ? svg : await convertToPng(svg) };
}

/** @param {Blob} svg @returns {Promise<Blob>} */
async function convertToPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(PNG_SCALE, Math.sqrt(MAX_PIXEL_COUNT / (image.width * image.height)));
  const [width, height] = [image.width, image.height].map((side) => Math.floor(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("no PNG")))),
  );
}
