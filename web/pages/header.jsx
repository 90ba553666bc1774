import { Button, IconButton } from "../components/common/button.jsx";
import { Icon } from "../components/common/icons.jsx";
import { useTranslator } from "../components/common/translator.jsx";
import { shareDialog } from "../components/share/dialog.jsx";
import { NewLearnerButton, useLearnerName } from "../components/work/learners.jsx";
import { site } from "../runtime/site.js";
import { address } from "../state/browser/address.js";
import { preferences } from "../state/browser/preferences.js";
import { activeLearner } from "../state/storage/learner.js";
import { storage } from "../state/storage/storage.js";
import { openInNewTab } from "../state/work/transfer.js";
import { OfflineButton } from "./offline-button.jsx";

/** @param {{lab?: PageEntry}} props */
export function Header({ lab }) {
  const { translate, language } = useTranslator();
  const { writeError } = storage;
  const otherTheme = preferences.theme === "dark" ? "light" : "dark";
  const otherLanguage = language === "de" ? "en" : "de";
  function switchLanguage() {
    preferences.update({ language: otherLanguage });
    if (!lab) address.writeQuery(address.query);
  }
  function openShareDialog() {
    shareDialog.isOpen = true;
  }
  const learnerName = useLearnerName()(activeLearner.current);
  const getStandaloneUrl = () => address.url.replace(/[?&]embed=1/, "");
  /** @param {MouseEvent} event */
  function onNewTabClick(event) {
    event.preventDefault();
    openInNewTab(getStandaloneUrl());
  }
  return (
    <header class="masthead">
      <a class="brand" href="#/" aria-label={`pyml: ${translate("all_labs")}`}>
        <svg viewBox="0 0 32 32" aria-hidden="true">
          <circle class="tone-blue" cx="10" cy="11" r="9" />
          <path class="tone-red" d="M21 12l11 19H10z" />
        </svg>
        <span>pyml</span>
      </a>
      {lab && <h1>{lab[language].title}</h1>}
      <div class="site-tools">
        {address.isEmbedded ? (
          <a
            href={getStandaloneUrl()}
            target="_blank"
            rel="noopener"
            data-action="new-tab"
            onClick={onNewTabClick}
          >
            <Icon name="outside" /> <span class="wide">{translate("share.new_tab")}</span>
          </a>
        ) : (
          lab && (
            <Button class="quiet" action="share" icon="share" onClick={openShareDialog}>
              <span class="wide">{translate("share.button")}</span>
            </Button>
          )
        )}
        <a href="#/work" class="own-work" data-problem={writeError}>
          <Icon name={writeError ? "warning" : "person"} />
          <span class="wide">{translate(writeError ? "work.unsaved" : "work.title")}:</span>{" "}
          <b class="learner-name">{learnerName}</b>
        </a>
        <NewLearnerButton isCompact />
        <OfflineButton />
        <Button
          class="icon-button projector"
          action="projector"
          labelKey="projector"
          aria-pressed={preferences.isProjector}
          icon="projector"
          onClick={() => preferences.update({ isProjector: !preferences.isProjector })}
        />
        <Button class="quiet" action="language" lang={otherLanguage} onClick={switchLanguage}>
          {site.texts[otherLanguage].language}
        </Button>
        <IconButton
          icon={otherTheme}
          labelKey={`theme.${otherTheme}`}
          onClick={() => preferences.update({ theme: otherTheme })}
        />
      </div>
    </header>
  );
}
