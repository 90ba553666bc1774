import { useEffect } from "preact/hooks";
import { site } from "../runtime/site.js";
import { address } from "../state/browser/address.js";
import { storage } from "../state/storage/storage.js";
import { hasUnstoredSnapshots, saveOpenLabs } from "../state/work/open-labs.js";

/**
 * If a lab cannot be opened because a new release has replaced its files, the page moves on to
 * that release by itself, provided that nothing is lost by it.
 * @param {import("../core/failure.js").Failure | undefined} failure
 */
export function useReleaseReload(failure) {
  useEffect(() => {
    if (failure?.kind !== "outdated" || history.state?.left === site.release) return;
    saveOpenLabs();
    if (storage.writeError || hasUnstoredSnapshots()) return;
    address.updateState({ left: site.release }); // Once, in case the same release comes back.
    location.reload();
  }, [failure]);
}
