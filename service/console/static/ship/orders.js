// The tabs of orders that the selected ship can take.

import { h, redraw } from "../dom.js";
import { tabs } from "../widgets/tabs.js";
import { cacheOrder } from "./charts.js";
import { followOrder, pursueOrder } from "./following.js";
import { jumpOrder, redirectOrder } from "./jumps.js";
import { planOrder } from "./plans.js";
import { repairOrder, surveyOrder } from "./repairs.js";
import { sublightOrder } from "./sublight.js";

/**
 * Each tab's title, the one of the server's `orders` that it needs, and what builds its `Form` from
 * the game and a signal for its end. A form that has more around it gives the whole as its `pane`.
 * @type {[string, string, Function][]}
 */
const ORDERS = [
  ["Jump", "jump", jumpOrder],
  ["Plan", "jump", planOrder],
  ["Follow", "jump", followOrder],
  ["Repair", "repair", repairOrder],
  ["Pursue", "pursue", pursueOrder],
  ["Survey", "survey", surveyOrder],
  ["Sublight", "sublight", sublightOrder],
  ["Cache", "cache", cacheOrder],
  ["Redirect", "redirect", redirectOrder],
];
const SET_A_COURSE = ["jump", "pursue", "redirect"];

/** @param {Game} game */
export function ordersPane(game) {
  const pane = h(".orders");
  const offered = () => ORDERS.filter(([, order]) => game.can(order));
  /** What has been typed for the selected ship. All the tabs that set a course share one draft. */
  let drafts = new Map();
  let ending;
  let shown;

  const withDraft = (order, build) => (_, signal) => {
    const key = SET_A_COURSE.includes(order) ? "course" : order;
    const draft = drafts.get(key) ?? drafts.set(key, new Map()).get(key);
    const form = build(game, signal);
    // The map sets the destination too, so the game keeps that.
    draft.delete("to");
    form.restore(draft);
    signal.addEventListener("abort", () => form.saveTo(draft));
    return form.pane ?? form.element;
  };

  function rebuild() {
    const first = drafts.size ? shown?.current() : null;
    ending?.abort();
    ending = new AbortController();
    const panes = offered().map(([title, order, build]) => [title, withDraft(order, build)]);
    if (panes.length)
      shown = tabs("Orders", Object.fromEntries(panes), game, { signal: ending.signal, first });
    redraw(pane, panes.length && shown.element);
  }

  // A draft ends when its ship sets about something, or another ship is selected.
  game.watch(
    () => [game.selected, game.ship?.activity, game.ship?.standing_order],
    () => (drafts = new Map()),
  );
  game.watch(
    () => [
      game.selected,
      game.ship?.activity,
      Boolean(game.ship?.backup_hyperdrive),
      game.campaign.house_rules.player_rolls,
      offered().map(([title]) => title),
      game.doing.escorts,
    ],
    rebuild,
  );
  game.on("order", (title) => offered().some(([each]) => each === title) && shown.open(title));
  game.on("destination", () => pane.querySelector("[name=to]") || game.tell("order", "Jump"));
  game.signal.addEventListener("abort", () => ending.abort());
  return pane;
}
