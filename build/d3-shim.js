// Replaces d3-interpolate and d3-format for d3-scale. The page's scales map only numbers and never
// call `tickFormat`; the real modules would add 8 kB to the initial download.
export const interpolateNumber = (from, to) => (t) => from * (1 - t) + to * t;
export const interpolate = interpolateNumber;
export const [interpolateRound, piecewise, format, formatPrefix, formatSpecifier] = [];
export const [precisionFixed, precisionPrefix, precisionRound] = [];
