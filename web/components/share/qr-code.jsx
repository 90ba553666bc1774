import { useEffect, useState } from "preact/hooks";
import { Failure } from "../../core/failure.js";
import { loadScript } from "../../runtime/script.js";
import { site } from "../../runtime/site.js";
import { Button } from "../common/button.jsx";
import { FailureMessage } from "../common/failure-message.jsx";
import { useTranslator } from "../common/translator.jsx";

/** @param {{url: string}} props */
export function QrCode({ url }) {
  const { translate } = useTranslator();
  const [isLarge, setLarge] = useState(false);
  const [rows, setRows] = useState(/** @type {boolean[][] | Failure} */ ([[]]));
  const loadCode = () =>
    void loadScript(site.qr, "encodeQr")
      .then((encode) => encode(url, { ecc: "L", border: 4 }).data, Failure.from)
      .then(setRows);
  useEffect(loadCode, [url]);
  if (rows instanceof Failure) return <FailureMessage failure={rows} onRetry={loadCode} />;
  const size = rows.length;
  const paths = rows.map((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <Button class="qr" data-large={isLarge} onClick={() => setLarge(!isLarge)}>
      <svg viewBox={`0 0 ${size} ${size}`} shape-rendering="crispEdges" aria-hidden="true">
        <path d={paths.flat().join("")} />
      </svg>
      {translate(isLarge ? "share.qr_large" : "share.qr")}
    </Button>
  );
}
