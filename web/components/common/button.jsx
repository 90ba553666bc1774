import { Icon } from "./icons.jsx";
import { useTranslator } from "./translator.jsx";

/**
 * @typedef {object} ButtonFields
 * @property {string} [action] Becomes `data-action`.
 * @property {import("./icons.jsx").IconName} [icon]
 * @property {string} [textKey] The key of the visible text.
 * @property {string} [label] The accessible name and the tooltip.
 * @property {string} [labelKey] The key of `label`.
 * @typedef {ButtonFields & import("preact").JSX.IntrinsicElements["button"]} ButtonProps
 */

/** @param {ButtonProps} props */
export function Button({ action, icon, textKey, labelKey, label, children, ...props }) {
  const { translate } = useTranslator();
  const name = labelKey ? translate(labelKey) : label;
  return (
    <button type="button" data-action={action} aria-label={name} title={name} {...props}>
      {icon && <Icon name={icon} />}
      {textKey ? translate(textKey) : children}
    </button>
  );
}

/** @param {ButtonProps} props */
export const IconButton = (props) => <Button class="icon-button" {...props} />;
