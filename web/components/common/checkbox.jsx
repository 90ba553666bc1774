import { useTranslator } from "./translator.jsx";

/** @param {{label?: string, labelKey?: string, checked: boolean, disabled?: boolean, onChange: (checked: boolean) => void}} props */
export function Checkbox({ label, labelKey = "", onChange, ...props }) {
  const { translate } = useTranslator();
  return (
    <label class="checkbox">
      <input type="checkbox" {...props} onChange={(e) => onChange(e.currentTarget.checked)} />
      <span>{label ?? translate(labelKey)}</span>
    </label>
  );
}
