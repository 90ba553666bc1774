/** The bounds may come in either order. @param {number} value @param {number} a @param {number} b */
export const clamp = (value, a, b) => Math.max(Math.min(a, b), Math.min(value, Math.max(a, b)));

/** Also removes floating-point error, which would lengthen links. @param {number} value @param {number} step */
export const snap = (value, step) => Number((Math.round(value / step) * step).toPrecision(12));

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);
