import { useEffect, useState } from "preact/hooks";
import { isEqual } from "../../core/equality.js";
import { Button } from "../common/button.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";

const COUNTDOWN_TICK_MS = 800;

/** @param {{block: SceneNode}} props */
export function Buttons({ block: { label, buttons, columns } }) {
  const { renderText } = useTranslator();
  return (
    <fieldset class="control">
      {label && <legend>{renderText(label)}</legend>}
      <div class={`buttons${columns ? " grid" : ""}`} style={{ "--columns": columns }}>
        {buttons.map((/** @type {SceneNode} */ button, /** @type {number} */ index) => (
          <SceneButton key={index} button={button} />
        ))}
      </div>
    </fieldset>
  );
}

/** @param {{button: SceneNode}} props */
export function SceneButton({ button }) {
  const session = useSession();
  const { renderText } = useTranslator();
  const [tickCount, setTickCount] = useState(0);
  const pressButton = () => session.pressButton(button);
  function startCountdown() {
    document.querySelector(".viewfinder")?.scrollIntoView({ block: "nearest" });
    setTickCount(tickCount || button.countdown);
  }
  useEffect(() => {
    if (!tickCount) return;
    const timer = setTimeout(() => {
      setTickCount(tickCount - 1);
      if (tickCount === 1) pressButton();
    }, COUNTDOWN_TICK_MS);
    return () => clearTimeout(timer);
  }, [tickCount]);
  const names = Object.keys(button.sets ?? {});
  if (names.some((name) => session.isHidden(name))) return null;
  return (
    <>
      <Button
        class={button.primary ? "primary" : undefined}
        action={button.action}
        aria-pressed={button.pressed}
        disabled={button.disabled || names.some((name) => session.isLocked(name))}
        onClick={button.countdown ? startCountdown : pressButton}
      >
        {renderText(button.label)}
      </Button>
      {tickCount > 0 && (
        <output class="countdown" key={tickCount}>
          {tickCount}
        </output>
      )}
    </>
  );
}

export function Presets() {
  const session = useSession();
  const { translate } = useTranslator();
  /** @param {Values} values */
  const isApplied = (values) =>
    Object.entries(values).every(
      ([name, value]) =>
        session.getParam(name).passing || isEqual(session.values.current[name], value),
    );
  return (
    <fieldset class="control">
      <legend>{translate("presets")}</legend>
      <div class="buttons">
        {Object.entries(session.lab.presets).map(([name, values]) => (
          <Button
            key={name}
            data-preset={name}
            aria-pressed={isApplied(values)}
            disabled={Object.keys(values).some((name) => session.isLocked(name))}
            textKey={`preset.${name}`}
            onClick={() => session.setValues(values)}
          />
        ))}
      </div>
    </fieldset>
  );
}
