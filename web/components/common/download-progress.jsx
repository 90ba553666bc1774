import { useTranslator } from "./translator.jsx";

/** @param {{progress: ByteProgress}} props */
export function DownloadProgress({ progress: { received, total } }) {
  const { translate } = useTranslator();
  return <progress aria-label={translate("status.loading")} value={received} max={total} />;
}

/** Return the arguments of the "megabytes" text. @param {ByteProgress} progress */
export function toMegabytes({ received, total }) {
  return { received: received / 1e6, total: total / 1e6 };
}
