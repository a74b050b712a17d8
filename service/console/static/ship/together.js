// Ships that travel together: joining a convoy, docking and launching.

import { h } from "../dom.js";
import { choice, several } from "../forms/fields.js";
import { button } from "../widgets/buttons.js";
import { formDialog } from "../widgets/dialog.js";

/**
 * The other ships at the selected one's place that this token can give orders to.
 * @param {Game} game
 */
function beside({ ship, ships }) {
  const isHere = ({ location }) => location && location.name === ship?.location?.name;
  return ships.filter((other) => other.status && other.name !== ship?.name && isHere(other));
}

/** @param {Game} game */
export const possibleMembers = (game) =>
  beside(game)
    .filter((ship) => ship.status === "idle" && !ship.standing_order && ship.hyperdrive)
    .map(({ name }) => name);

/** @param {Game} game */
const possibleCarriers = (game) =>
  beside(game)
    .filter((ship) => ship.status !== "destroyed" && ship.aboard !== game.selected)
    .map(({ name }) => name);

/** @param {Game} game */
export function convoyField(game) {
  const ships = possibleMembers(game);
  return ships.length > 0 && several("with", "In convoy with", ships, { wide: true });
}

/** @param {Game} game @param {string} ship */
const dock = (game, ship, carrier) => game.after(game.api.post("dockings", { ship, carrier }));

/** @param {Game} game */
function chooseCarrier(game, name) {
  formDialog(`Dock ${name}`, {
    note: "It goes wherever its carrier goes, and can only be repaired until it is launched.",
    fields: [choice("carrier", "Carrier", possibleCarriers(game), { always: true, wide: true })],
    action: "Dock",
    submit: ({ carrier }) => dock(game, name, carrier),
  });
}

/** @param {Game} game */
export const canDock = (game) =>
  game.ship?.status &&
  ["idle", "repairing"].includes(game.ship.status) &&
  !(game.ship.aboard || game.ship.standing_order) &&
  possibleCarriers(game).length > 0;

/** @param {Game} game @param {Ship} ship */
export function hangarChips(game, { name, status, aboard, carrying = [], location }) {
  const launch = (label, ship) =>
    location && button(label, () => dock(game, ship, null), { kind: "small" });
  return [
    canDock(game) && button("Dock", () => chooseCarrier(game, name), { kind: "small" }),
    (aboard || status === "aboard") && [
      h("span.chip", `Aboard ${aboard ?? "an unknown ship"}`),
      launch("Launch", name),
    ],
    carrying.length > 0 &&
      h(
        "details.aside",
        h("summary", `Carrying ${carrying.length}`),
        h(
          ".chips",
          carrying.map((ship) => launch(`Launch ${ship}`, ship) ?? h("span.chip", ship)),
        ),
      ),
  ];
}
