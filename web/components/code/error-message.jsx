import { useSession } from "../common/session-context.js";
import { Translator, useTranslator } from "../common/translator.jsx";

/** @param {{codeError: CodeError}} props */
export function CodeErrorMessage({ codeError: { traceback, line, hint } }) {
  const translator = useTranslator();
  const { translate, language } = translator;
  const { advice } = useSession().lab;
  const { renderText } = advice ? new Translator(language, advice[language]) : translator;
  return (
    <div class="mistake" role="alert">
      {traceback && <pre lang="en">{String(traceback)}</pre>}
      {(line || hint) && (
        <p>
          {line && <strong>{translate("code.line", { line })}. </strong>}
          {hint && renderText(hint)}
        </p>
      )}
    </div>
  );
}
