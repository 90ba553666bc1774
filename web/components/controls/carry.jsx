import { site } from "../../runtime/site.js";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";

/** Links that open other labs with these points and their `private_with` source. @param {{block: SceneNode}} props */
export function Carry({ block: { points } }) {
  const session = useSession();
  const { translate, language } = useTranslator();
  const { id } = session.lab;
  const names = [points, session.getParam(points).private_with].filter(Boolean);
  const values = Object.fromEntries(names.map((name) => [name, session.getValue(name)]));
  const targets = site.labs.filter((lab) => lab.id !== id && lab.points.includes(points));
  /** @param {MouseEvent} event @param {LabEntry} lab */
  function onClick(event, lab) {
    event.preventDefault();
    session.openInLab(lab.id, { ...values, ...lab.carried });
  }
  return (
    <nav class="carry" aria-label={translate("plane.carry")}>
      {targets.map((lab) => (
        <a key={lab.id} href={`#/${lab.id}`} onClick={(event) => onClick(event, lab)}>
          {lab[language].title}
        </a>
      ))}
    </nav>
  );
}
