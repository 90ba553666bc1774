import { useEffect, useState } from "preact/hooks";
import { Button } from "../components/common/button.jsx";
import { toMegabytes } from "../components/common/download-progress.jsx";
import { useRootAttribute } from "../components/common/root-attribute.js";
import { useTranslator } from "../components/common/translator.jsx";
import { Failure } from "../core/failure.js";
import { offlineCopy } from "../runtime/offline-copy.js";
import { python } from "../runtime/python.js";
import { address } from "../state/browser/address.js";
import { showNotice } from "../state/browser/notices.js";

const REFRESH_DELAY_MS = 2000;

export function OfflineButton() {
  const { isReady, missingBytes, progress } = offlineCopy;
  const { translate } = useTranslator();
  const [isPreparing, setPreparing] = useState(false);
  useRootAttribute("offline", isReady && !isPreparing ? "ready" : undefined);
  const isLoading = Boolean(python.progress);
  useEffect(() => {
    const timer = setTimeout(() => offlineCopy.refreshStatus(), REFRESH_DELAY_MS);
    return () => clearTimeout(timer);
  }, [isLoading, address.lab]);

  async function prepareOffline() {
    if (isPreparing) return;
    setPreparing(true);
    showNotice({ key: "offline.started", args: { size: Math.ceil(missingBytes / 1e6) } });
    try {
      await offlineCopy.complete();
      showNotice({ key: "offline.done" });
    } catch (error) {
      const { kind } = Failure.from(error);
      const onClick = kind === "outdated" ? () => location.reload() : prepareOffline;
      const canRetry = !["offline_insecure", "offline_forbidden"].includes(kind);
      const action = canRetry ? { key: "retry", onClick } : undefined;
      showNotice({ key: `failure.${kind}`, action });
    }
    setPreparing(false);
  }

  let label = translate("offline.prepare", { size: Math.ceil(missingBytes / 1e6) });
  if (isReady) label = translate("offline.ready");
  if (progress) label = translate("megabytes", toMegabytes(progress));
  return (
    <Button
      class="quiet offline"
      action="prepare-offline"
      title={label}
      icon={isReady ? "check" : "download"}
      onClick={prepareOffline}
    >
      <span class="wide">{label}</span>
      {progress && <progress aria-hidden="true" value={progress.received} max={progress.total} />}
    </Button>
  );
}
