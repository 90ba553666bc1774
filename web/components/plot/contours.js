import { contours } from "d3-contour";

/** The SVG path of a `Contours` mark. @param {SceneNode} mark @param {Scales} scales */
export function buildContourPath({ pixels, x1, y1, x2, y2, levels }, { x, y }) {
  const [rows, columns] = pixels.shape;
  const generator = contours().size([columns, rows]);
  let path = "";
  for (const level of levels) {
    for (const ring of generator.contour(pixels.bytes, level).coordinates.flat()) {
      let command = "M";
      for (const [column, row] of ring) {
        // d3 puts samples in the middle of cells, and closes each ring outside the outermost ones.
        const [u, v] = [(column - 0.5) / (columns - 1), (row - 0.5) / (rows - 1)];
        const isInside = u >= 0 && u <= 1 && v >= 0 && v <= 1;
        const position = [x(x1 + u * (x2 - x1)), y(y1 + v * (y2 - y1))];
        if (isInside) path += command + position.map((pixel) => Math.round(pixel * 10) / 10);
        command = isInside ? "L" : "M";
      }
    }
  }
  return path;
}
