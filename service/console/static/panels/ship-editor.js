// The GM's dialogs for a ship's sheet and its place.

import { named, refusal, unlessGone } from "../api.js";
import { number, place, ship as shipField, text } from "../forms/fields.js";
import { asErrorOf } from "../forms/form.js";
import { shipFields } from "../forms/requests.js";
import { placeName } from "../format.js";
import { toast } from "../widgets/buttons.js";
import { askFirst, formDialog } from "../widgets/dialog.js";

const DRIVES = { hyperdrive: "hyperdrive", backup_hyperdrive: "backup drive" };

/**
 * A dialog for a sheet. Choosing a model fills its figures in, so what is shown is what is saved.
 * @param {Game} game @param {string} title @param {Options} options
 */
async function sheetDialog(game, title, { fields, submit, ...options }) {
  const { items: models } = await game.api.get("models");
  const copied = shipField(game.api, "like/ship", "Ship to copy", { group: "Copy a ship's sheet" });
  const { form } = formDialog(title, {
    ...options,
    fields: [...fields, copied],
    submit: (body) => submit(typeof body.like === "string" ? { ...body, like: null } : body),
  });
  const chosen = form.control("like");
  chosen.input.addEventListener("change", () => {
    const model = models.find(({ name }) => name === chosen.read());
    for (const [key, value] of Object.entries(model?.fields ?? {}))
      form.control(key)?.write(value ?? "None");
    const name = form.control("name");
    if (model && name && (!name.read() || models.some((each) => each.name === name.read())))
      name.write(model.name);
  });
}

/** @param {Game} game */
export function addShip(game) {
  async function addOne(name, fields) {
    const path = named("ships", name);
    // A PUT would replace the sheet of a ship that has the name.
    const taken = await game.api.get(path).catch(unlessGone).catch(asErrorOf("name"));
    if (taken) throw refusal("name", `There is already a ship named ${taken.name}.`);
    return game.api.put(path, fields);
  }
  async function submit({ name, count = 1, ...fields }) {
    const ship =
      count === 1
        ? await addOne(name, fields)
        : (await game.api.post("ships", { name, count, ...fields })).items[0];
    await game.select(ship.name);
    return ship;
  }
  const isFirst = !game.party.length && !game.page.items.length;
  const forParty = (field) =>
    field.key === "party" ? { ...field, initial: isFirst, always: true } : field;
  return sheetDialog(game, "Add a ship", {
    fields: [
      text("name", "Name", { always: true }),
      number("count", "How many", { example: "1" }),
      ...shipFields(game)
        .filter(({ key }) => key !== "rename")
        .map(forParty),
    ],
    action: "Add",
    submit,
    done: ({ name, like }) => like && setTimeout(() => toast(`${name} has the sheet of ${like}.`)),
  });
}

/** @param {Game} game @param {Ship} ship */
export function editShip(game, ship) {
  const path = named("ships", ship.name);
  async function submit(changes) {
    const emptied = Object.keys(DRIVES).filter((key) => ship[key] && changes[key] === null);
    const lost = emptied.map((key) => DRIVES[key]).join(" and ");
    if (lost)
      await askFirst(`Remove ${ship.name}'s ${lost}?`, "An empty field means none.", "Remove it");
    await game.select((await game.api.patch(path, changes)).name);
  }
  const shown = { hyperdrive: ship.hyperdrive ?? "None", location: ship.location && placeName(ship.location) };
  return sheetDialog(game, `Edit ${ship.name}`, {
    fields: shipFields(game),
    values: { ...ship, ...shown, rename: ship.name },
    note: !ship.location && "Giving a location ends the jump there.",
    action: "Save",
    submit,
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
