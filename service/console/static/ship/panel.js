// The selected ship: how it stands, what it is doing, and the orders that it can take.

import { rulesOf } from "../catalog.js";
import { h, redraw } from "../dom.js";
import { moment, placeName, signed, span, withSpaces } from "../format.js";
import { placeNotes, sideOf } from "../panels/fleet.js";
import { noteList } from "../panels/notes.js";
import { editShip, moveShip } from "../panels/ship-editor.js";
import { button } from "../widgets/buttons.js";
import { activityCards } from "./activity.js";
import { ordersPane } from "./orders.js";
import { flyInButton } from "./sublight.js";
import { chartButtons } from "./charts.js";
import { ambushButtons } from "./ambushes.js";
import { hangarChips } from "./together.js";

/** The GM's buttons beside a ship's name. Each is given the game and the ship. */
const GM_BUTTONS = { Move: moveShip, Edit: editShip };

/**
 * The rule set's fields that matter at a glance, or that differ from a plain ship's.
 * @param {Game} game @param {Ship} ship
 */
function sheetChips(game, ship) {
  const { sheet, sheet_defaults: defaults } = rulesOf(game);
  return sheet.map((field) => {
    const [value, { label, harm }] = [ship[field.key], field];
    const isUsual = JSON.stringify(value) === JSON.stringify(defaults[field.key]);
    if (value === undefined || (isUsual && !field.always_shown)) return null;
    const tag = harm && !isUsual ? "span.chip.bad" : "span.chip";
    if (typeof value === "boolean") return h(tag, value ? label : `${label}: no`);
    if (Array.isArray(value)) return h(tag, { title: value.join(", ") }, `${label}: ${value.length}`);
    const shown = field.signed ? signed(value) : withSpaces(String(value));
    return h(tag, `${label}${harm ? ":" : ""} ${shown}`);
  });
}

/** @param {Ship} ship */
function driveChips({ drives, hyperdrive, backup_hyperdrive: backup }) {
  if (!drives) return [];
  const drive = (label, rating, state) =>
    h(
      state === "ok" ? "span.chip" : "span.chip.bad",
      `${label} ×${rating}${state === "ok" ? "" : `, ${withSpaces(state)}`}`,
    );
  return [
    hyperdrive ? drive("Drive", hyperdrive, drives.main) : h("span.chip", "No hyperdrive"),
    backup && drive("Backup", backup, drives.backup),
  ];
}

/** @param {Ship} ship */
const suppliesChip = ({ consumables, supplies_seconds: left }) =>
  consumables &&
  h(
    left && left * 5 > consumables ? "span.chip" : "span.chip.bad",
    left ? `Supplies for ${span(left, 2)}` : "No supplies",
  );

/** @param {Game} game @param {Ship} ship */
function restockButton(game, { name, consumables, supplies_seconds: left }) {
  const restock = () => game.after(game.api.post("restocks", { ship: name }));
  return game.can("restock") && left !== consumables && button("Restock", restock, { kind: "small" });
}

/** @param {Game} game @param {Ship} ship */
function heading(game, ship) {
  const { location } = ship;
  const name = location ? (game.doing.place ?? placeName(location)) : "In hyperspace";
  const grid = location?.grid && !name.includes(location.grid) && location.grid;
  return [
    h(
      "header",
      h(
        `.grow.${sideOf(game, ship)}`,
        h("h2", ship.name),
        h(
          "small",
          [name, grid, location?.surroundings, ...placeNotes(ship)].filter(Boolean).join(" · "),
        ),
      ),
      game.isGm &&
        Object.entries(GM_BUTTONS).map(([label, open]) =>
          button(label, () => open(game, game.ship ?? ship), { kind: "small" }),
        ),
    ),
    h(
      ".chips",
      driveChips(ship),
      sheetChips(game, ship),
      suppliesChip(ship),
      ship.hidden && h("span.chip.secret", "Hidden"),
    ),
    h(".chips", flyInButton(game, ship), restockButton(game, ship), hangarChips(game, ship), chartButtons(game, ship), ambushButtons(game, ship)),
    !ship.status && h("p.note", "You do not crew this ship."),
  ];
}

/**
 * What last happened to a ship that is at rest, for a crew that comes back after a day away.
 * @param {Game} game
 */
function latestNews(game) {
  const event = game.events.findLast(
    ({ id, ship, undone }) => id === game.doing.latest || (ship === game.selected && !undone),
  );
  return event && !game.ship?.activity ? `${moment(event.at)}: ${event.summary}` : "";
}

/** @param {Game} game */
function noShip(game) {
  if (!game.selected) return h("p.note", "No ship is selected.");
  const first = game.ships[0]?.name;
  return [
    h("p.note", `${game.selected} is ${game.isGm ? "no longer in the campaign" : "out of sight"}.`),
    first &&
      h(
        ".buttons",
        button(`Go to ${first}`, () => game.select(first)),
      ),
  ];
}

/** @param {Game} game */
export function shipPanel(game) {
  const top = h(".ship-summary");
  const offers = () => [game.doing.place, game.doing.orders, game.doing.carriers, game.doing.launches];
  game.watch(
    () => [game.ship ?? [game.selected, game.ships[0]?.name], latestNews(game), offers()],
    ([, news]) =>
      redraw(top, game.ship ? [heading(game, game.ship), h("p.facts.latest", news)] : noShip(game)),
  );
  const notes = h("");
  game.watch(
    () => game.doing.notes ?? [],
    (all) => {
      const title = h("summary", `Notes (${all.length})`);
      redraw(notes, all.length > 0 && h("details.notes-here", title, noteList(game, all)));
    },
  );
  const panel = h(
    "section.ship-panel",
    { "aria-label": "Selected ship" },
    top,
    notes,
    activityCards(game),
    ordersPane(game),
  );
  game.watch(
    () => [game.selected, game.ship?.activity, game.ship?.standing_order],
    () => panel.scrollTo(0, 0),
  );
  return panel;
}
