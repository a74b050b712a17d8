// Flying at sublight: the button that flies in, and the tab that flies out or to another ship.

import { h } from "../dom.js";
import { number, ship as shipField, text } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { asOrder } from "../forms/requests.js";
import { button } from "../widgets/buttons.js";
import { convoyField } from "./together.js";

/** @param {Game} game @param {Ship} ship */
export const flyInButton = (game, { name, sublight_hours: hours }) =>
  hours &&
  game.can("sublight") &&
  button("Fly in", () => game.after(game.api.post("sublight", { ship: name })), { kind: "small" });

/** @param {Game} game */
export const sublightOrder = (game) =>
  new Form({
    fields: [
      number("hours", "Hours out", { example: "6" }),
      text("label", "Towards", { example: "the belt" }),
      shipField(game.api, "beside", "Or to a ship"),
      convoyField(game),
    ],
    action: "Fly",
    aside: h("p.note", "Out from port there is no restocking, and supplies are used."),
    submit({ label, beside, ...fields }) {
      const to = beside ? { ship: beside } : label;
      return game.after(game.api.post("sublight", asOrder(game, { ...fields, to })));
    },
  });
