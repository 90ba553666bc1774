import { needsStorageConsent } from "../../core/exposure.js";
import { Button } from "../common/button.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";
import { SnapshotConsent } from "./snapshot-consent.jsx";

/** The learner's own answers, which go into the hand-in. @param {{router: WorkRouter}} props */
export function Notes({ router }) {
  const session = useSession();
  const { translate } = useTranslator();
  /** @param {string} notes */
  function setNotes(notes) {
    session.notes = notes;
  }
  return (
    <section class="notes writing">
      <h2>
        <label for="notes">{translate("notes.title")}</label>
      </h2>
      <textarea
        id="notes"
        rows={4}
        placeholder={translate("notes.placeholder")}
        spellcheck={false}
        value={session.notes}
        onInput={({ currentTarget }) => setNotes(currentTarget.value)}
      />
      {router.previousNotes && !session.notes && (
        <Button action="take-notes" onClick={() => setNotes(router.previousNotes)}>
          {translate("notes.take_earlier")}
        </Button>
      )}
      <FrameWarning />
      <a href={`#/hand-in?lab=${session.lab.id}`}>{translate("hand_in.make")}</a>
      {session.lab.params.some(needsStorageConsent) && <SnapshotConsent />}
    </section>
  );
}

/** Browsers may partition a frame's storage, and clear it on exit. */
export function FrameWarning() {
  const { translate } = useTranslator();
  return window === top ? null : <p class="note notice">{translate("work.frame")}</p>;
}

/** @param {{onRetry: () => void}} props */
export function ReadFailure({ onRetry }) {
  const { translate } = useTranslator();
  return (
    <p class="note notice read-failure" role="status">
      {translate("work.not_read")}
      <Button action="read-again" textKey="work.read_again" onClick={onRetry} />
    </p>
  );
}
