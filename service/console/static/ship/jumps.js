// Ordering a jump or a redirect, and asking first when it may cost a crew its ship.

import { percent } from "../format.js";
import { circumstanceFields, destinationField, rescueField } from "../forms/requests.js";
import { button } from "../widgets/buttons.js";
import { askFirst } from "../widgets/dialog.js";
import { courseFigures } from "./figures.js";
import { quotedForm } from "./quoted-form.js";
import { convoyField } from "./together.js";

/**
 * Ask first if the server's quote or plan for the order says to, and give the order as agreed.
 * @param {Options} order @param {Schema["Quote"] | Schema["Alternative"] | null} quoted
 */
async function agreedOrder(order, quoted, otherButtons) {
  // It may have become deadly since it was quoted.
  if (!quoted?.needs_confirmation) return { ...order, if_risky: "ask" };
  const risk = quoted.odds?.destroyed;
  const which = order.with?.length ? "any" : "the";
  await askFirst(
    `Risk losing ${order.with?.length ? "a ship" : order.ship}?`,
    risk
      ? `The chance that ${which} ship is destroyed is ${percent(risk)}.`
      : "Even the easiest course that it could be is a great risk.",
    "Jump anyway",
    otherButtons,
  );
  return { ...order, if_risky: "accept" };
}

/**
 * Give an order that has that quote or plan. With `canPlan`, a plan may find a safer way.
 * @param {Game} game
 */
export async function sendOrder(game, path, order, quoted, canPlan = false) {
  const safer = button("Plan a safer way", () => {
    safer.closest("dialog").close();
    game.tell("order", "Plan");
    game.tell("compare");
  });
  await game.api.post(path, await agreedOrder(order, quoted, canPlan ? [safer] : []));
  game.destination = null;
  await game.refresh();
}

/**
 * `asJump` turns the order into the jump to quote, or gives nothing while it has no goal.
 * `asTrip` does the same for an order that flies a plan of its own.
 * @param {Game} game @param {AbortSignal} signal @param {Options} options
 */
export function jumpForm(game, signal, { path = "jumps", asJump, asTrip, canPlan, ...options }) {
  const quote = (order) => asJump(order) && game.api.ask("quotes", asJump(order));
  const judge = (order) => quote(order) || (asTrip?.(order) && game.api.ask("plans", asTrip(order)));
  // The quote on show may be for an earlier keystroke, so the risk is asked for anew.
  const submit = async (order) => sendOrder(game, path, order, await judge(order), canPlan);
  return quotedForm(game, signal, { ...options, quote, submit, figures: courseFigures });
}

/**
 * The destination is one for the map, the jump and the plan.
 * @param {Game} game
 */
export function shareDestination(game, form, signal) {
  const input = form.element.elements.to;
  input.value = game.destination ?? "";
  for (const type of ["input", "change"])
    input.addEventListener(type, () => (game.destination = input.value));
  const take = () => {
    input.value = game.destination;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  };
  game.on("destination", take, signal);
}

/** @param {Game} game */
function towards(game, signal, options) {
  const form = jumpForm(game, signal, {
    fields: [
      destinationField(game),
      !options.fixed && convoyField(game),
      ...circumstanceFields(game),
      rescueField(game),
    ],
    asJump: (order) => order.to && order,
    prompt: "Name a destination, or pick one on the map.",
    ...options,
  });
  shareDestination(game, form, signal);
  return form;
}

/** @param {Game} game */
export const jumpOrder = (game, signal) => towards(game, signal, { action: "Jump", canPlan: true });

/** @param {Game} game */
export const redirectOrder = (game, signal) =>
  towards(game, signal, { action: "Redirect", fixed: { redirect: true } });
