import { memo } from "../common/memo.jsx";
import { useTranslator } from "../common/translator.jsx";

/** @param {{frame: import("./frame.js").Frame, xTitle?: Words, yTitle?: Words}} props */
function Grid({ frame: { x, y, xTicks, yTicks, yTitleX }, xTitle, yTitle }) {
  const { formatText } = useTranslator();
  const [left, right] = x.range();
  const [bottom, top] = y.range();
  return (
    <g class="axes">
      {xTicks.map(({ value, label }) => (
        <g key={value} transform={`translate(${x(value)} 0)`}>
          <line y1={top} y2={bottom} />
          <text y={bottom + 15}>{label}</text>
        </g>
      ))}
      {yTicks.map(({ value, label }) => (
        <g key={value} transform={`translate(0 ${y(value)})`}>
          <line x1={left} x2={right} />
          <text x={left - 7} y={4} text-anchor="end">
            {label}
          </text>
        </g>
      ))}
      {xTitle && (
        <text class="title" x={(left + right) / 2} y={bottom + (xTicks.length ? 35 : 16)}>
          {formatText(xTitle)}
        </text>
      )}
      {yTitle && (
        <text class="title" transform={`translate(${yTitleX} ${(top + bottom) / 2}) rotate(-90)`}>
          {formatText(yTitle)}
        </text>
      )}
    </g>
  );
}

export const Axes = memo(Grid);
