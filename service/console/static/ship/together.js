// Ships that travel together: joining a convoy, docking and launching.

import { h } from "../dom.js";
import { choice, several } from "../forms/fields.js";
import { button } from "../widgets/buttons.js";
import { formDialog } from "../widgets/dialog.js";

/** @param {Game} game */
export function convoyField(game) {
  const ships = game.doing.escorts ?? [];
  return ships.length > 0 && several("with", "In convoy with", ships, { wide: true });
}

/** @param {Game} game @param {string} ship @param {string | null} carrier */
const dock = (game, ship, carrier) => game.after(game.api.post("dockings", { ship, carrier }));

/** @param {Game} game */
function chooseCarrier(game, name) {
  const carriers = game.doing.carriers?.map((carrier) => [carrier, carrier]);
  formDialog(`Dock ${name}`, {
    note: "It goes wherever its carrier goes, and can only be repaired until it is launched.",
    fields: [choice("carrier", "Carrier", carriers, { always: true, wide: true })],
    action: "Dock",
    submit: ({ carrier }) => dock(game, name, carrier),
  });
}

/** @param {Game} game @param {Ship} ship */
export function hangarChips(game, { name, status, aboard, carrying = [] }) {
  const { carriers = [], launches = [] } = game.doing;
  const launch = (label, ship) => button(label, () => dock(game, ship, null), { kind: "small" });
  const inHangar = (ship) =>
    launches.includes(ship) ? launch(`Launch ${ship}`, ship) : h("span.chip", ship);
  return [
    carriers.length > 0 && button("Dock", () => chooseCarrier(game, name), { kind: "small" }),
    (aboard || status === "aboard") && h("span.chip", `Aboard ${aboard ?? "an unknown ship"}`),
    game.can("launch") && launch("Launch", name),
    carrying.length > 0 &&
      h(
        "details.aside",
        h("summary", `Carrying ${carrying.length}`),
        h(".chips", carrying.map(inHangar)),
      ),
  ];
}
