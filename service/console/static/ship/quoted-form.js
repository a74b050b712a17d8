// An order's form, with the server's quote for it, which follows each change.

import { debounced, h, latestOnly, redraw } from "../dom.js";
import { Form } from "../forms/form.js";
import { asOrder } from "../forms/requests.js";
import { whileFactsChange } from "../game/live.js";

const TYPING_MILLISECONDS = 80;

/**
 * `quote(order)` asks the server, or gives nothing while there is nothing to ask about.
 * `figures(quoted)` shows its answer, and `submit(order)` gives the order.
 * @param {Game} game @param {AbortSignal} signal @param {Options} options
 */
export function quotedForm(
  game,
  signal,
  { fields, action, fixed, quote, figures, prompt, submit },
) {
  const shown = h(".quote", { "aria-live": "polite" });
  const order = () => asOrder(game, { ...fixed, ...form.read() });
  const form = new Form({ fields, action, submit: () => submit(order()), aside: shown });
  const latest = latestOnly();
  let asked;
  let refusal;

  /** @param {any} problem */
  function show(question, quoted, problem = null) {
    if (signal.aborted) return;
    // A refusal of the order itself stays until the order, or what is wrong with it, changes.
    const wrong = JSON.stringify([question, problem?.message]);
    if (wrong !== refusal) form.show(problem);
    refusal = wrong;
    const next = h("", quoted ? figures(quoted) : !problem && h("p.note", prompt));
    if (next.textContent !== shown.textContent) redraw(shown, [...next.children]);
    game.set({ preview: quoted?.to ? [quoted.from, quoted.to] : [] });
  }

  function requote() {
    // Half a name is no destination, so a name is quoted once it is settled.
    if (signal.aborted || form.element.querySelector("[data-typing]")) return;
    const question = (asked = JSON.stringify([order(), game.version]));
    latest(
      quote(order()),
      (quoted) => show(question, quoted),
      (problem) => show(question, null, problem),
    );
  }

  const ifChanged = () => JSON.stringify([order(), game.version]) === asked || requote();
  form.element.addEventListener("input", debounced(TYPING_MILLISECONDS, ifChanged));
  form.element.addEventListener("change", ifChanged);
  whileFactsChange(game, signal, requote);
  signal.addEventListener("abort", () => queueMicrotask(() => game.set({ preview: [] })));
  return form;
}
