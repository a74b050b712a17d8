// The selected ship's charts and cached jumps, and naming the place where it is.

import { named } from "../api.js";
import { h } from "../dom.js";
import { moment } from "../format.js";
import { flag, names, place, ship as shipField, text } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { asOrder } from "../forms/requests.js";
import { button } from "../widgets/buttons.js";
import { formDialog } from "../widgets/dialog.js";

const MOST_LISTED = 1000;

/** @param {Game} game @param {Ship} ship */
async function showCharts(game, { name }) {
  const { items } = await game.api.get("charts", { ship: name, limit: MOST_LISTED });
  const row = (chart) => {
    async function take() {
      const whose = new URLSearchParams({ ship: name });
      await game.after(game.api.delete(`${named("charts", chart.name)}?${whose}`));
      shown.remove();
    }
    const shown = h(
      "li",
      `${chart.name} (${chart.secret ? "secret " : ""}${chart.kind}) `,
      game.isGm && button("Take away", take, { kind: "small" }),
    );
    return shown;
  };
  const giving = ({ to, ...fields }) => ({ ...fields, ship: to || name, ...(to && { from: name }) });
  const dialog = formDialog(`${name}'s charts`, {
    fields: [
      names("charts", "Charts to give", { hint: "Systems or lanes, one a line.", always: true }),
      shipField(game.api, "to", "Copy them to", {
        always: !game.isGm,
        hint: game.isGm ? `Leave it empty to give them to ${name}.` : "A ship beside this one.",
      }),
      flag("off_map", "Off the map"),
    ],
    action: "Give",
    submit: (fields) => game.after(game.api.post("charts", giving(fields))),
  });
  dialog.form.element.before(
    items.length ? h("ul.notes", items.map(row)) : h("p.note", "It has no charts of its own."),
  );
}

/** @param {Game} game @param {Ship} ship */
function nameThePlace(game, ship) {
  formDialog("Name this place", {
    note: "It becomes a system of the map, and the ships here know the way to it.",
    fields: [
      text("name", "Name", { always: true, wide: true }),
      flag("public", "Show it to all the players"),
    ],
    action: "Add to the map",
    submit({ name, public: isPublic }) {
      const system = { at: { ship: ship.name }, hidden: !isPublic };
      return game.after(game.api.put(named("systems", name), system));
    },
  });
}

/** @param {Game} game @param {Ship} ship */
export const chartButtons = (game, ship) => [
  ship.status && button("Charts", () => showCharts(game, ship), { kind: "small" }),
  game.can("discover") &&
    button("Name this place", () => nameThePlace(game, ship), { kind: "small" }),
];

/** @param {Game} game */
export const cacheOrder = (game) =>
  new Form({
    fields: [
      place(game.api, "to", "Destination", { always: true }),
      place(game.api, "from", "From", { example: "Here" }),
    ],
    action: "Cache the jump",
    aside: h("p.note", "It is worked out while the ship does other things, and loads in a minute."),
    submit: (fields) => game.after(game.api.post("cached-jumps", asOrder(game, fields))),
  });

/** @param {Game} game @param {Schema["CachedJump"][]} cached */
export function cachedJumpsCard(game, cached = []) {
  const row = ({ id, from, to, ready, ready_at: readyAt }) =>
    h(
      "li",
      `${from.name} → ${to.name}${ready ? "" : `, ready ${moment(readyAt)}`} `,
      button("Forget", () => game.after(game.api.delete(`cached-jumps/${id}`)), { kind: "small" }),
    );
  return (
    cached.length > 0 &&
    h(
      "section.card",
      { "aria-label": "Cached jumps" },
      h("h3", "Cached jumps"),
      h("ul.notes", cached.map(row)),
    )
  );
}
