// Saves the lab as a script or notebook, and its pictures as SVG or PNG.

import { useEffect, useState } from "preact/hooks";
import { shareUnchanged } from "../../core/equality.js";
import { saveFile } from "../../core/save-file.js";
import { loadScript } from "../../runtime/script.js";
import { site } from "../../runtime/site.js";
import { Button } from "../common/button.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";
import { findStagePictures } from "./pictures.js";

const KINDS = /** @type {const} */ (["py", "ipynb"]);
const VERSIONS = /** @type {const} */ (["running", "draft"]);
const FORMATS = /** @type {const} */ (["svg", "png"]);

export function ExportPanel() {
  const session = useSession();
  const { translate } = useTranslator();
  const { pendingActions } = session.scheduler;
  const [askedKind, setAskedKind] = useState(/** @type {"py" | "ipynb" | undefined} */ (undefined));
  const findPictures = () => findStagePictures(translate("take_home.picture"));
  const [titles, setTitles] = useState(/** @type {string[]} */ ([]));
  useEffect(() => {
    const found = findPictures().map(({ title }) => title);
    setTitles((previous) => shareUnchanged(previous, found));
  }, [session.response, translate]);

  /** @param {number} index @param {"svg" | "png"} format */
  function savePicture(index, format) {
    const picture = findPictures()[index];
    loadScript(site.qr, "exportPicture")
      .then((exportPicture) => exportPicture(picture, format))
      .then(({ name, contents }) => saveFile(name, contents))
      .catch(() => session.showNotice({ key: "take_home.failed" }));
  }

  return (
    <section class="take-home">
      <h2>{translate("take_home.title")}</h2>
      {askedKind && session.hasUnrunEdits && (
        <div class="code-banner" role="alert">
          <p>{translate("take_home.which")}</p>
          {VERSIONS.map((version) => (
            <Button
              key={version}
              action={`export-${version}`}
              textKey={`take_home.${version}`}
              onClick={() => {
                session.exportCode(askedKind, version);
                setAskedKind(undefined);
              }}
            />
          ))}
        </div>
      )}
      <ul>
        <li>
          <span>{translate("take_home.code")}</span>
          {KINDS.map((kind) => (
            <Button
              key={kind}
              data-export={kind}
              aria-busy={pendingActions.some(({ request }) => request.export === kind)}
              icon="download"
              textKey={`take_home.${kind}`}
              onClick={() =>
                session.hasUnrunEdits ? setAskedKind(kind) : session.exportCode(kind, "draft")
              }
            />
          ))}
        </li>
        {titles.map((title, index) => (
          <li key={index}>
            <span>{title}</span>
            {FORMATS.map((format) => (
              <Button
                key={format}
                data-export={format}
                aria-label={translate("take_home.save", { title, format: format.toUpperCase() })}
                onClick={() => savePicture(index, format)}
              >
                {format.toUpperCase()}
              </Button>
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
