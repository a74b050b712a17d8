// An order's form, with the server's quote for it, which follows each change.

import { connection } from "../api.js";
import { debounced, h, latestOnly, redraw } from "../dom.js";
import { Form } from "../forms/form.js";
import { asOrder } from "../forms/requests.js";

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

  function show(quoted, problem = null) {
    if (signal.aborted) return;
    form.show(problem);
    redraw(shown, quoted ? figures(quoted) : !problem && h("p.note", prompt));
    game.set({ preview: quoted?.to ? [quoted.from, quoted.to] : [] });
  }

  function requote() {
    // Half a name is no destination, so a name is quoted once it is settled.
    if (signal.aborted || form.element.querySelector("[data-typing]")) return;
    const question = JSON.stringify([order(), game.version]);
    if (question === asked) return;
    asked = question;
    latest(quote(order()), show, (problem) => show(null, problem));
  }

  function requoteAnew() {
    asked = null;
    requote();
  }

  form.element.addEventListener("input", debounced(TYPING_MILLISECONDS, requote));
  form.element.addEventListener("change", requote);
  connection.addEventListener("back", requoteAnew, { signal });
  game.watch(
    () => game.version,
    () => queueMicrotask(requote),
    signal,
  );
  signal.addEventListener("abort", () => queueMicrotask(() => game.set({ preview: [] })));
  return form;
}
