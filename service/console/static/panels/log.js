// The live log, the latest event first.

import { catalog } from "../catalog.js";
import { h } from "../dom.js";
import { moment } from "../format.js";
import { rollChips } from "../ship/figures.js";

/** @param {Schema["LogEntry"]} event */
export const toneOfEvent = ({ type }) => catalog.event_types[type]?.tone ?? "neutral";

/**
 * Only a GM is sent events that have been taken back.
 * @param {Schema["LogEntry"]} event
 */
const entry = (event) =>
  h(
    `li.event.${event.undone ? "quiet" : toneOfEvent(event)}`,
    h("time", moment(event.at), event.undone && " · taken back"),
    h("p", event.undone ? h("s", event.summary) : event.summary),
    event.rolls.length &&
      h("details.aside", h("summary", "Dice"), h(".chips", rollChips(event.rolls))),
  );

/** @param {Game} game */
export function logPanel(game, signal) {
  const list = h("ol.events", { reversed: true });
  const empty = h("p.note", "Nothing has happened yet.");
  // Entries that have not changed are left alone, so that a screen reader reads only the news.
  let shown = new Map();
  function show(events) {
    const keys = events.map((event) => JSON.stringify([event, moment(event.at)]));
    const wanted = new Map(keys.map((key, at) => [key, shown.get(key) ?? entry(events[at])]));
    for (const [key, element] of shown) if (!wanted.has(key)) element.remove();
    let earlier = null;
    for (const [key, element] of wanted) {
      if (!shown.has(key)) list.insertBefore(element, earlier);
      earlier = element;
    }
    shown = wanted;
    empty.hidden = wanted.size > 0;
  }
  game.watch(() => game.events, show, signal);
  return h(".scrolls", { role: "log", tabindex: 0, "aria-label": "Events" }, empty, list);
}
