import { createContext } from "preact";
import { useContext } from "preact/hooks";

export const SessionContext = createContext(/** @type {Session} */ (/** @type {unknown} */ (null)));
export const useSession = () => useContext(SessionContext);
