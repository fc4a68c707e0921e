// @ts-check
// Formats numbers and times for display.

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** Three significant digits, or whole from 100 up. @param {number} value */
export const plain = (value) => (value >= 100 ? WHOLE : SHORT).format(value);

/** @param {number} amount @param {string} noun */
export const counted = (amount, noun) => `${plain(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${plain(100 * share)}%`;

/** @param {number} value @param {string} unit */
export function metric(value, unit) {
  if (value >= 1e6) return `${plain(value / 1e6)} M${unit}`;
  return value >= 1e3 ? `${plain(value / 1e3)} k${unit}` : `${plain(value)} ${unit}`;
}

const JOULES_PER_WATT_HOUR = 3600;

/** @param {number} joules */
export const energy = (joules) => metric(joules / JOULES_PER_WATT_HOUR, "Wh");

/** @param {number} value */
export const seconds = (value) =>
  value > 0 && value < 1 ? `${plain(1000 * value)} ms` : `${plain(value)} s`;

/** A model time, such as `1:02:03` or `2d 1:02:03`. @param {number} time */
export function clock(time) {
  const days = Math.floor(time / 86400);
  const ofDay = new Date(1000 * (time % 86400)).toISOString().slice(11, 19).replace(/^0/, "");
  return days > 0 ? `${days}d ${ofDay}` : ofDay;
}

const LONGEST_LABEL = 8;

/** The sites' names if all fit on the map, or else their numbers: a name that is cut may lose what
 * tells it from the others. @param {string[]} names */
export const siteLabels = (names) =>
  names.every((name) => name.length <= LONGEST_LABEL)
    ? names
    : names.map((_, index) => `#${index + 1}`);

/** @param {import("./types.js").Kind} kind */
export const kindName = (kind) => (kind === "voip" ? "call" : "batch");
