// Stopping a jump, and the GM's ways to put one right.

import { h } from "../dom.js";
import { placeName } from "../format.js";
import { date, flag, place, ship } from "../forms/fields.js";
import { checkField, laterRollFields } from "../forms/requests.js";
import { button } from "../widgets/buttons.js";
import { askFirst, formDialog } from "../widgets/dialog.js";

/** @param {Game} game @param {Jump} jump */
function amend(game, jump) {
  formDialog(`Amend ${jump.ship}'s jump`, {
    note: "The DC stays as it was plotted. The players learn of the change only when the jump ends.",
    fields: [
      place(game.api, "to", "Destination"),
      date("arrives_at", "Arrives at"),
      checkField("astrogation"),
      flag("correct", "It was a mistake: correct it for everyone, now", { wide: true }),
      ship(game.api, "to/ship", "Go to a ship", { hint: "In place of the destination." }),
      ...laterRollFields(game),
    ],
    values: { to: placeName(jump.to), arrives_at: jump.arrives_at },
    action: "Amend",
    submit: (changes) => game.after(game.api.patch(`jumps/${jump.id}`, changes)),
  });
}

/** @param {Game} game @param {Jump} jump */
export function jumpButtons(game, jump) {
  const path = `jumps/${jump.id}`;
  const interrupt = (fields) => game.after(game.api.post(`${path}/interruption`, fields));
  const verb = game.isGm ? "Pull out" : "Shut off the drive";
  const pullOut = () =>
    formDialog(`${jump.ship}: leave hyperspace now?`, {
      note: "The ship comes out where it is on its course. Leaving early has its risks.",
      fields: laterRollFields(game),
      action: verb,
      submit: interrupt,
    });
  async function makeVoid() {
    const ships = [...new Set([jump.ship, ...jump.with, game.selected])];
    const note = `That puts back ${ships.join(", ")} and all that is aboard. To take out one ship, move it.`;
    if (ships.length > 1) await askFirst(`Void ${jump.ship}'s whole jump?`, note, "Void it");
    await game.after(game.api.delete(path));
  }
  const title = "Put the ship back as it was, and take its trace away";
  return h(
    ".buttons",
    jump.status === "calculating" ? button("Call off", () => interrupt({})) : button(verb, pullOut),
    game.isGm && button("Amend", () => amend(game, jump)),
    game.isGm && button("Void", makeVoid, { kind: "danger", title }),
  );
}
