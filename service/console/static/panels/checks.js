// The checks that wait for the table's roll.

import { h } from "../dom.js";
import { number } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { mayRoll } from "../forms/requests.js";
import { withSpaces } from "../format.js";

/** @param {Game} game @param {string} name @param {Schema["AwaitedRoll"]} awaited */
function checkCard(game, name, { roll, dc, may_shut_off }) {
  const answer = async (fields) => {
    await game.after(game.api.post("checks", { ship: name, ...fields }));
    form.control("roll")?.write(null);
  };
  const typed = mayRoll(game);
  const thrown = { type: "button", onclick: () => form.attempt(() => answer({})) };
  const interrupt = () => {
    const jump = game.ships.find((ship) => ship.name === name)?.activity;
    return game.after(game.api.post(`jumps/${jump?.id}/interruption`, {}));
  };
  const shutOff = { type: "button", onclick: () => form.attempt(interrupt) };
  const form = new Form({
    fields: [typed && number("roll", "Your roll", { example: "Dice plus skill", always: true })],
    action: typed ? "Answer" : "Roll for us",
    buttons: [
      typed && h("button", thrown, "Roll for us"),
      may_shut_off && h("button", shutOff, "Shut the drive off"),
    ],
    submit: answer,
  });
  const question = [
    h("strong", name),
    ` needs a ${withSpaces(roll)} roll against `,
    h("b", `DC ${dc}`),
  ];
  return h("section.check", { "aria-label": `${name}'s check` }, h("p", question), form.element);
}

/** @param {Game} game */
export function checksPanel(game) {
  const panel = h(".checks", { "aria-live": "polite" });
  // A card stays while its check does, so that a half-typed roll outlives the news.
  const cards = new Map();
  game.on("change", show);
  show();

  function show() {
    const waiting = game.ships.filter((ship) => ship.waiting_for);
    const wanted = new Map(
      waiting.map((ship) => [JSON.stringify([ship.name, ship.waiting_for, mayRoll(game)]), ship]),
    );
    for (const [key, card] of cards) {
      if (wanted.has(key)) continue;
      card.remove();
      cards.delete(key);
    }
    for (const [key, ship] of wanted) {
      if (ship.waiting_for && !cards.has(key))
        cards.set(key, panel.appendChild(checkCard(game, ship.name, ship.waiting_for)));
    }
  }
  return panel;
}
