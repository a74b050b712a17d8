// Game times as dates. The page needs its own copy of `write_date` for the clock that ticks in it,
// and a test holds the two together. It never reads a date: what is typed goes to the server.

const DAY = 86_400;
const YEAR = 368;

let calendar = null;

export const useCalendar = (rule) => (calendar = rule);

/** @param {number} time */
export function dayOf(time) {
  const days = Math.floor(time / DAY);
  if (!calendar) return `Day ${days.toLocaleString("en")}`;
  const start = (calendar.era === "BBY" ? -1 : 1) * calendar.year * YEAR + calendar.day - 1;
  const year = Math.floor((start + days) / YEAR);
  return `Day ${start + days - year * YEAR + 1}, ${Math.abs(year)} ${year < 0 ? "BBY" : "ABY"}`;
}

const timeOfDay = (time) => new Date((time % DAY) * 1000).toISOString().slice(11, 19);

/** @param {number} time */
export const hourOf = (time) => timeOfDay(time).slice(0, 5);

/**
 * To the second, for a field that is sent back.
 * @param {number} time
 */
export const exactDate = (time) =>
  time % DAY ? `${dayOf(time)}, ${time % 60 ? timeOfDay(time) : hourOf(time)}` : dayOf(time);

/** @param {number} time */
export const moment = (time) => exactDate(time - (time % 60));
