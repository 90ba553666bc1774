import { Button, IconButton } from "./button.jsx";
import { useTranslator } from "./translator.jsx";

/** @param {{notice: Notice, onClose: () => void}} props */
export function Toast({ notice, onClose }) {
  const { translate, renderText, hasKey } = useTranslator();
  const args = { ...notice.args };
  // Replace value names with their labels, except where a link has spelled out those names.
  const hasValueNames = notice.key.startsWith("error.") && !notice.isFromLink;
  for (const field of hasValueNames ? ["name", "other"] : []) {
    const label = `value.${args[field]}`;
    if (field in args) args[field] = translate(hasKey(label) ? label : `unlabelled.${field}`);
  }
  return (
    <div class="toast" role="alert">
      <p>{renderText({ key: notice.key, args })}</p>
      {notice.action && <Button textKey={notice.action.key} onClick={notice.action.onClick} />}
      <IconButton icon="cross" labelKey="close" onClick={onClose} />
    </div>
  );
}
