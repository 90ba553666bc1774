// Checks storage, offline support and the camera, and times real Python runs.

import { useEffect, useState } from "preact/hooks";
import { Button } from "../components/common/button.jsx";
import { DownloadProgress } from "../components/common/download-progress.jsx";
import { Icon } from "../components/common/icons.jsx";
import { useTranslator } from "../components/common/translator.jsx";
import { getFailureKey } from "../core/failure.js";
import { openCache } from "../runtime/cache.js";
import { python } from "../runtime/python.js";
import { fetchJson, site } from "../runtime/site.js";
import { storage } from "../state/storage/storage.js";

/** @typedef {{isPassed: boolean, key: string, args?: Values}} CheckResult */

const REQUIRED_BYTES = 150e6;

/** @param {string} key @param {Values} [args] @returns {CheckResult} */
const makeSuccess = (key, args) => ({ isPassed: true, key: `device.${key}`, args });
/** @param {string} key @returns {CheckResult} */
const makeFailure = (key) => ({ isPassed: false, key });

/** Runs the first lab that needs these libraries. @param {boolean} needsLibraries */
async function runLab(needsLibraries) {
  const entry = site.labs.find((lab) => lab.needsLibraries === needsLibraries) ?? site.labs[0];
  const start = performance.now();
  const { packs } = await fetchJson(entry.declaration);
  await python.ask(() => ({ lab: entry.id, values: {} }), packs);
  return makeSuccess("seconds", { seconds: (performance.now() - start) / 1000 });
}

/** @type {Record<string, () => Promise<CheckResult>>} */
const CHECKS = {
  async storage() {
    const isWritten = await storage.write("check", 0);
    const writeError = isWritten ? undefined : (storage.writeError ?? "forbidden");
    await storage.remove(["check"]).catch(() => storage.pendingWrites.delete("check"));
    return writeError ? makeFailure(`work.${writeError}`) : makeSuccess("works");
  },
  async offline() {
    if (!isSecureContext) return makeFailure("failure.offline_insecure");
    if (!(await openCache()) || !navigator.serviceWorker)
      return makeFailure("failure.offline_forbidden");
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    return quota - usage < REQUIRED_BYTES
      ? makeFailure("failure.offline_full")
      : makeSuccess("works");
  },
  async camera() {
    if (!navigator.mediaDevices) return makeFailure("camera.insecure");
    const devices = await navigator.mediaDevices.enumerateDevices();
    if (!devices.some(({ kind }) => kind === "videoinput")) return makeFailure("camera.missing");
    const permission = await navigator.permissions?.query({ name: "camera" }).catch(() => {});
    return permission?.state === "denied" ? makeFailure("camera.denied") : makeSuccess("found");
  },
  python: () => runLab(false),
  libraries: () => runLab(true),
};

export function DeviceCheck() {
  const { translate } = useTranslator();
  const { progress } = python;
  const [results, setResults] = useState(/** @type {Record<string, CheckResult>} */ ({}));
  async function runChecks() {
    setResults({});
    python.stop(); // Measure a cold start.
    for (const [name, runCheck] of Object.entries(CHECKS)) {
      const result = await runCheck().catch((error) => makeFailure(getFailureKey(error)));
      setResults((previous) => ({ ...previous, [name]: result }));
    }
  }
  useEffect(() => void runChecks(), []);

  let verdict = Object.values(results).every(({ isPassed }) => isPassed) ? "yes" : "mostly";
  if (!results.libraries?.isPassed) verdict = results.python?.isPassed ? "partly" : "no";
  if (!results.libraries) verdict = "running";
  return (
    <div class="prose lone device-check" data-verdict={verdict}>
      <h1>{translate("device.title")}</h1>
      <p class="conclusion" role="status">
        {translate(`device.verdict.${verdict}`)}
      </p>
      <ul>
        {Object.keys(CHECKS).map((name) => {
          const result = results[name];
          return (
            <li key={name} data-fine={result?.isPassed}>
              {result ? <Icon name={result.isPassed ? "check" : "warning"} /> : <span />}
              <strong>{translate(`device.name.${name}`)}</strong>
              <span>{result ? translate(result.key, result.args) : "…"}</span>
            </li>
          );
        })}
      </ul>
      {progress && <DownloadProgress progress={progress} />}
      {results.libraries && <Button textKey="device.again" onClick={runChecks} />}
    </div>
  );
}
