import { Button } from "../common/button.jsx";
import { DownloadProgress, toMegabytes } from "../common/download-progress.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";

/** Shows Python's status and download progress. */
export function Status() {
  const session = useSession();
  const { progress } = session.python;
  const { translate } = useTranslator();
  const isDownloading = !session.failure && progress && progress.received < progress.total;
  const { finished, scene } = session.response;
  let phase = finished ? "ready" : "computing";
  if (session.state === "preview") phase = "starting";
  if (!finished && session.isStopped) phase = "paused";
  if (session.scheduler.isRunningCode) phase = "computing";
  if (isDownloading) phase = "loading";
  if (session.failure) phase = "stopped";
  const isComputing = !finished && (phase === "computing" || phase === "paused");
  const hasProgress = isComputing && scene.progress !== undefined;
  return (
    <div class={`status ${phase}`} data-rough={scene.rough}>
      <span role="status" hidden={hasProgress}>
        {translate(`status.${phase}`)}
      </span>
      {hasProgress && (
        <>
          <Button
            action="stop"
            icon={session.isStopped ? "play" : "pause"}
            textKey={session.isStopped ? "resume" : "stop"}
            onClick={() => session.setStopped(!session.isStopped)}
          />
          <progress aria-label={translate("status.computing")} value={scene.progress} />
        </>
      )}
      {isDownloading && (
        <>
          <small>{translate("megabytes", toMegabytes(progress))}</small>
          <DownloadProgress progress={progress} />
        </>
      )}
    </div>
  );
}
