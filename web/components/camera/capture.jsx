// Converts video frames and photos to `Picture`s, and displays those.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Picture } from "../../core/wire.js";
import { FileButton } from "../common/file-button.jsx";
import { memo } from "../common/memo.jsx";
import { useSession } from "../common/session-context.js";
import { toImageData } from "../plot/rasters.jsx";

const MAX_PHOTO_MB = 40;

const canvas = document.createElement("canvas");

/**
 * Return the centre crop of `source`, scaled to `size`.
 * @param {CanvasImageSource} source @param {number[]} sourceSize @param {number[]} size
 * @param {boolean} [isMirrored] As a front camera is shown, so that snapshots look the same.
 */
export function capturePicture(source, [sourceWidth, sourceHeight], [width, height], isMirrored) {
  Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  const scale = Math.max(width / sourceWidth, height / sourceHeight);
  context.fillStyle = "white"; // Behind transparent pixels.
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "medium";
  context.setTransform(isMirrored ? -scale : scale, 0, 0, scale, width / 2, height / 2);
  context.drawImage(source, -sourceWidth / 2, -sourceHeight / 2);
  const rgba = context.getImageData(0, 0, width, height).data;
  const rgb = new Uint8Array(width * height * 3);
  for (let index = 0; index < rgb.length; index++) rgb[index] = rgba[index + Math.floor(index / 3)];
  return new Picture(rgb, [height, width, 3]);
}

/**
 * A button that lets the user choose photos. Those that cannot be read are named in a notice.
 * @param {{size: number[], multiple?: boolean, label: string, class?: string,
 *   onPictures: (pictures: Picture[]) => void}} props
 */
export function PhotoButton({ size, onPictures, ...props }) {
  const session = useSession();

  /** @param {File[]} files */
  async function readPhotos(files) {
    const pictures = [];
    const failedNames = [];
    for (const file of files) {
      const isSmallEnough = file.size <= MAX_PHOTO_MB * 1e6;
      const photo = isSmallEnough && (await createImageBitmap(file).catch(() => undefined));
      if (photo) {
        pictures.push(capturePicture(photo, [photo.width, photo.height], size));
        photo.close();
      } else failedNames.push(file.name);
    }
    if (pictures.length) onPictures(pictures);
    const args = { names: failedNames.join(", "), limit: MAX_PHOTO_MB };
    if (failedNames.length) session.showNotice({ key: "camera.unreadable", args });
  }

  return <FileButton icon="photo" accept="image/*" onFiles={readPhotos} {...props} />;
}

export const PictureCanvas = memo((/** @type {{picture: Picture}} */ { picture }) => {
  const element = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useLayoutEffect(() => {
    element.current?.getContext("2d")?.putImageData(toImageData(picture), 0, 0);
  }, [picture]);
  return <canvas ref={element} width={picture.shape[1]} height={picture.shape[0]} />;
});
