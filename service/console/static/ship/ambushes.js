// Interdiction fields and homing beacons: the GM's dialogs, and the selected ship's cards.

import { h } from "../dom.js";
import { names, ship as shipField } from "../forms/fields.js";
import { button } from "../widgets/buttons.js";
import { formDialog } from "../widgets/dialog.js";

/** @param {Game} game @param {Ship} ship */
function raiseField(game, { name }) {
  formDialog(`Raise ${name}'s field`, {
    note: "It pulls out the jumps that come into this square, until it is lowered.",
    fields: [
      names("targets", "Only these ships", { hint: "One a line. With none, it takes every ship." }),
      names("spares", "Or all but these", { hint: "One a line." }),
    ],
    action: "Raise the field",
    submit: (fields) => game.after(game.api.post("interdictions", { ship: name, ...fields })),
  });
}

/** @param {Game} game @param {Ship} ship */
function plantBeacon(game, { name }) {
  formDialog(`Plant a beacon on ${name}`, {
    note: `The tracker learns each place where ${name} comes out. Its own crew learns nothing.`,
    fields: [shipField(game.api, "ship", "Tracker", { always: true })],
    action: "Plant it",
    submit: (fields) => game.after(game.api.post("beacons", { quarry: name, ...fields })),
  });
}

/** @param {Game} game @param {Ship} ship */
export const ambushButtons = (game, ship) =>
  game.isGm && [
    game.can("interdict") && button("Interdict", () => raiseField(game, ship), { kind: "small" }),
    button("Plant a beacon", () => plantBeacon(game, ship), { kind: "small" }),
  ];

/**
 * What the selected ship's cards show, so that they are drawn again when it changes.
 * @param {Game} game
 */
export const ambushesOf = (game) => ({
  fields: game.doing.fields ?? [],
  beacons: game.beacons.filter(({ ship, quarry }) => [ship, quarry].includes(game.selected)),
});

/** @param {Game} game */
export function ambushCards(game, { fields, beacons }) {
  const card = (title, { id, summary }, path, action) =>
    h(
      "section.card",
      { "aria-label": title },
      h("h3", title),
      h("p", summary),
      game.isGm &&
        h(
          ".buttons",
          button(action, () => game.after(game.api.delete(`${path}/${id}`))),
        ),
    );
  return [
    fields.map((field) => card("Interdiction field", field, "interdictions", "Lower the field")),
    beacons.map((beacon) => card("Beacon", beacon, "beacons", "Remove the beacon")),
  ];
}
