export const createId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
