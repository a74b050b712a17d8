// The GM's dialogs for a ship's sheet and its place.

import { named, refusal, unlessGone } from "../api.js";
import { place, ship as shipField, text } from "../forms/fields.js";
import { asErrorOf } from "../forms/form.js";
import { shipFields } from "../forms/requests.js";
import { toast } from "../widgets/buttons.js";
import { formDialog } from "../widgets/dialog.js";

/** @param {Game} game */
export function addShip(game) {
  async function submit({ name, ...fields }) {
    const path = named("ships", name);
    // A PUT would replace the sheet of a ship that has the name.
    const taken = await game.api.get(path).catch(unlessGone).catch(asErrorOf("name"));
    if (taken) throw refusal("name", `There is already a ship named ${taken.name}.`);
    await game.select((await game.api.put(path, fields)).name);
  }
  const name = text("name", "Name", { always: true, wide: true });
  formDialog("Add a ship", { fields: [name, ...shipFields(game)], action: "Add", submit });
}

/** @param {Game} game @param {Ship} ship */
export function editShip(game, ship) {
  const path = named("ships", ship.name);
  const noDrive = { hyperdrive: ship.hyperdrive ?? "None" };
  formDialog(`Edit ${ship.name}`, {
    fields: shipFields(game),
    values: { ...ship, ...noDrive, location: ship.location?.name },
    note: !ship.location && "Giving a location ends the jump there.",
    action: "Save",
    submit: (changes) => game.after(game.api.patch(path, changes)),
    removeNote:
      "Whatever it is doing ends, and so do its entries on the agenda and any pursuit of it. Undo brings it back.",
    async remove() {
      const removed = await game.api.delete(path);
      await game.select(null);
      // Once the dialogs have closed, or it would close with them.
      if (removed?.summary) setTimeout(() => toast(removed.summary));
    },
  });
}

/** @param {Game} game @param {Ship} ship */
export function moveShip(game, ship) {
  formDialog(`Move ${ship.name}`, {
    fields: [
      place(game.api, "location", "Location", { always: true }),
      shipField(game.api, "location/ship", "Or beside a ship"),
    ],
    note: ship.location ? "No time passes, and no trace is left." : "This ends its jump there.",
    action: "Move",
    submit: (changes) => game.after(game.api.patch(named("ships", ship.name), changes)),
  });
}
