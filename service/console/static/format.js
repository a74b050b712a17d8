// Figures and names as the table reads them.

export { dayOf, hourOf, moment } from "./dates.js";

const DAY = 86_400;
const UNITS = { d: DAY, h: 3600, min: 60, s: 1 };

/** @param {string} name */
export const withSpaces = (name) => name.replaceAll("_", " ");

/** @param {string} name */
export const titled = (name) => name[0].toUpperCase() + withSpaces(name).slice(1);

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/** @param {number} amount */
export const count = (amount, noun) =>
  `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;

/**
 * `3d 4h`, which the API reads back. `most` rounds it to that many of the largest units.
 * @param {number} seconds
 */
export function span(seconds, most = Infinity) {
  const smallest = Object.values(UNITS).filter((length) => seconds >= length)[most - 1] ?? 1;
  seconds = Math.round(seconds / smallest) * smallest;
  const parts = [];
  for (const [unit, length] of Object.entries(UNITS)) {
    if (seconds >= length) parts.push(`${Math.floor(seconds / length)}${unit}`);
    seconds %= length;
  }
  return parts.join(" ") || "0s";
}

/**
 * Never rounds a risk away, or a slim chance.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  return chance > 0.999 && chance < 1 ? ">99.9%" : `${Number((chance * 100).toFixed(1))}%`;
}

/** @param {Place | null | undefined} place */
export const placeName = (place) => place?.label ?? place?.name ?? "parts unknown";

/**
 * A text of the API's without its marks. The server has already worded a refusal for us.
 * @param {string} detail
 */
export const advice = (detail) =>
  detail
    .replace("The path must end in", "Give")
    .replace(/`([^`]*)`/g, (_, field) => `“${withSpaces(field)}”`);

/**
 * A moment of real time, in the reader's own zone.
 * @param {string | number} time
 */
export const realTime = (time) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
