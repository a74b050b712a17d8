// Ordering a repair or a survey.

import { h } from "../dom.js";
import { count, percent, span as spanOf } from "../format.js";
import { span } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { asOrder, repairFields } from "../forms/requests.js";
import { figure, modifierChips, toneOf } from "./figures.js";
import { quotedForm } from "./quoted-form.js";

/** @param {Schema["RepairQuote"]} terms */
function repairFigures(terms) {
  const needed = terms.successes_needed - terms.successes;
  const facts = [
    `The ${terms.drive} drive needs ${count(needed, "good check")}`,
    terms.expected_seconds && `${spanOf(terms.expected_seconds, 2)} on average`,
  ];
  return [
    h(
      "dl.figures",
      figure("DC", terms.dc),
      figure("A check", spanOf(terms.seconds_per_check, 2)),
      figure("Odds", percent(terms.chance), toneOf(terms.chance)),
    ),
    h("p.facts", facts.filter(Boolean).join(" · ")),
    h(".chips", modifierChips(terms.modifiers)),
  ];
}

/** @param {Game} game */
export const repairOrder = (game, signal) =>
  quotedForm(game, signal, {
    fields: repairFields(game),
    action: "Repair",
    quote: (order) => game.api.ask("repair-quotes", order),
    figures: repairFigures,
    submit: (order) => game.after(game.api.post("repairs", order)),
  });

/** @param {Game} game */
export const surveyOrder = (game) =>
  new Form({
    fields: [game.isGm && span("duration", "Takes", { example: "By the rules" })],
    action: "Survey",
    aside: h("p.note", "A survey charts this place for this ship."),
    submit: (fields) => game.after(game.api.post("surveys", asOrder(game, fields))),
  });
