// The list of ships: the party first, then a page of the rest.

import { debounced, h, redraw, uniqueBy } from "../dom.js";
import { button } from "../widgets/buttons.js";
import { count, placeName, titled } from "../format.js";
import { addShip } from "./ship-editor.js";

/** @param {Game} game @param {Ship | undefined} ship */
export const sideOf = (game, ship) => {
  if (ship?.hidden) return "hidden";
  return (game.isGm ? ship?.party : ship?.status) ? "party" : "other";
};

/**
 * What goes with a ship's place wherever that is shown.
 * @param {Ship} ship
 */
export const placeNotes = ({ sublight_hours: hours, lost }) =>
  [hours && `${count(hours, "hour")} out at sublight`, lost && "lost"].filter(Boolean);

/** @param {Game} game @param {Ship} ship */
function whereabouts(game, ship) {
  if (ship.aboard) return `Aboard ${ship.aboard}`;
  if (ship.location) return [placeName(ship.location), ...placeNotes(ship)].join(" · ");
  const jump = game.jumps.find(({ id }) => id === ship.activity?.id);
  return jump ? `→ ${placeName(jump.to)}` : "In hyperspace";
}

/** @param {Game} game @param {Ship} ship */
function entry(game, ship) {
  const doing = ship.waiting_for ? "roll" : (ship.standing_order?.kind ?? ship.status);
  return {
    name: ship.name,
    side: sideOf(game, ship),
    where: whereabouts(game, ship),
    doing: doing === "idle" ? undefined : doing?.replace("in_", ""),
    current: ship.name === game.selected,
  };
}

/** @param {Game} game */
function row(game, { name, side, where, doing, current }) {
  const onclick = () => {
    game.select(name);
    game.tell("reveal", name);
    game.tell("pane", "Orders");
  };
  return h(
    "li",
    h(
      `button.ship.${side}`,
      { onclick, "aria-current": current, "data-key": name, tabindex: -1 },
      h("span.grow", h("strong", name), h("small", where)),
      doing && h(`span.chip.${doing}`, titled(doing)),
    ),
  );
}

/** The list is one stop for the Tab key, and the arrow keys move within it. */
function step(event) {
  const way = { ArrowDown: "nextSibling", ArrowUp: "previousSibling" }[event.key];
  const next = way && event.target.closest("li")?.[way]?.querySelector("button");
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** @param {Game} game */
function whyNoShips({ isGm, gmApi }) {
  if (isGm) return "Add the party's ship to begin.";
  return gmApi ? "No ship is in this view." : "The GM has given you no ship yet.";
}

/** @param {Game} game */
export function fleetPanel(game) {
  const turnTo = (changes) => game.listShips(changes);
  const search = h("input", {
    type: "search",
    placeholder: "Find a ship",
    "aria-label": "Find a ship",
    maxlength: 80,
    oninput: debounced(150, () => turnTo({ q: search.value.trim(), after: "" })),
  });
  const list = h("ul.scrolls", { onkeydown: step });
  const pick = () => {
    const { q, after } = game.fleet;
    const ships = uniqueBy("name", [...(q || after ? [] : game.party), ...game.page.items]);
    return { rows: ships.map((ship) => entry(game, ship)), q, after, next: game.page.next };
  };
  game.watch(pick, ({ rows, q, after, next }) => {
    const none = whyNoShips(game);
    search.hidden = rows.length < 8 && !q && !after && document.activeElement !== search;
    redraw(
      list,
      rows.map((each) => row(game, each)),
      !rows.length && h("li.note", q ? "No ship's name begins so." : none),
      (after || next) &&
        h(
          "li.buttons",
          after && button("First page", () => turnTo({ after: "" })),
          next && button("Next page", () => turnTo({ after: next })),
        ),
    );
    const stop = list.querySelector("[aria-current=true]") ?? list.querySelector("button");
    stop?.removeAttribute("tabindex");
  });
  return h(
    "section.fleet",
    { "aria-label": "Ships" },
    h("header", h("h2", "Ships"), game.isGm && button("Add ship", () => addShip(game))),
    search,
    list,
  );
}
