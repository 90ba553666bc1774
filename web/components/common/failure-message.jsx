import { Failure } from "../../core/failure.js";
import { Button } from "./button.jsx";
import { useTranslator } from "./translator.jsx";

/** @param {{failure: unknown, onRetry: () => void}} props Renders only for a `Failure`. */
export function FailureMessage({ failure, onRetry }) {
  const { translate } = useTranslator();
  if (!(failure instanceof Failure)) return null;
  const retry = failure.kind === "outdated" ? () => location.reload() : onRetry;
  return (
    <div class="problem" role="alert">
      <div>
        <p>{translate(`failure.${failure.kind}`)}</p>
        {failure.message && (
          <details>
            <summary>{translate("details")}</summary>
            <pre>{failure.message}</pre>
          </details>
        )}
      </div>
      <Button class="primary" action="retry" textKey="retry" onClick={retry} />
    </div>
  );
}
