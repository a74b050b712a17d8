// While the log is out of sight, what matters in it is shown at the top of the page.

import { catalog } from "../catalog.js";
import { h, redraw } from "../dom.js";
import { count } from "../format.js";
import { remembered } from "../session.js";
import { button } from "../widgets/buttons.js";
import { toneOfEvent } from "./log.js";

const MOST_SHOWN = 2;

const hasPanes = () => matchMedia("(width < 760px), (height < 480px)").matches;

/**
 * Not the clock, a check that has its own bar, or routine, unless a ship beside ours has left.
 * @param {Game} game @param {Schema["LogEntry"]} event
 */
function matters(game, event) {
  if (event.undone || /^(clock|campaign)\.|check\.needed/.test(event.type)) return false;
  const isOurs = game.party.some(({ name }) => name === event.ship);
  const isNear = game.party.some(({ location }) => location && location.name === event.place);
  if (catalog.event_types[event.type]?.routine) return !isOurs && isNear;
  return !game.isGm || isOurs || isNear || !event.place;
}

/** The worst news, or else the latest, in the order in which it came. */
function gravest(events) {
  const gravity = (event) => ["warning", "bad"].indexOf(toneOfEvent(event));
  const chosen = events.toSorted((a, b) => gravity(a) - gravity(b)).slice(-MOST_SHOWN);
  return events.filter((event) => chosen.includes(event));
}

/** @param {Game} game */
export function newsBar(game) {
  const bar = h("section.news", { "aria-label": "News", "aria-live": "polite" });
  // It outlives a reload, which a phone may do to any tab that it has put away.
  const read = remembered(`read by ${game.api.seat}`);
  const markAllRead = () => read.set(game.events.map(({ id }) => id));
  const dismiss = () => {
    markAllRead();
    game.tell("change");
  };
  let pane = "";
  const logIsInSight = () => game.showsLog && (pane === "Log" || !hasPanes());

  function unread() {
    if (logIsInSight() || !read.get()) markAllRead();
    const known = new Set(read.get());
    const newer = game.events.slice(game.events.findLastIndex(({ id }) => known.has(id)) + 1);
    return newer.filter((event) => matters(game, event));
  }

  game.on("pane", (opened) => {
    pane = opened;
    game.tell("change");
  });
  game.watch(unread, (events) => {
    const line = (event) => h(`p.${toneOfEvent(event)}`, event.summary);
    const earlier = events.length - MOST_SHOWN;
    const openLog = () => {
      game.tell("history", "Log");
      game.tell("pane", "Log");
    };
    redraw(
      bar,
      events.length && [
        h(
          ".grow",
          gravest(events).map(line),
          earlier > 0 &&
            button(`${count(earlier, "more event")} in the log`, openLog, { kind: "link" }),
        ),
        button("×", dismiss, { kind: "icon", "aria-label": "Dismiss the news" }),
      ],
    );
  });
  return bar;
}
