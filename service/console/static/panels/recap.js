// The ship's log, to read out at the start of an evening.

import { download, h, latestOnly, redraw } from "../dom.js";
import { date, flag, ship } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { button } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";

/** @param {Game} game */
export function openRecap(game) {
  const log = h(".stack", { role: "document", "aria-label": "Recap", "aria-live": "polite" });
  const latest = latestOnly();
  /** Where the page begins, once the reader has turned from the one that the form asks for. */
  let page = {};

  /** It is for reading aloud, so the GM gets the secrets only by asking. */
  function read() {
    const { secrets, ...query } = form.read();
    const audience = game.isGm && !secrets ? "players" : null;
    return game.api.get("recap", { ...query, ...page, audience });
  }

  /** @param {Schema["Recap"]} recap */
  const draw = (recap) =>
    redraw(
      log,
      h("h3", recap.title),
      recap.days.map((day) => h("p", h("strong", `${day.date}. `), day.text)),
      recap.note && h("p.note", recap.note),
      recap.next !== null &&
        h(".buttons", button(recap.next ? "Read on" : "From the start", () => turnTo(recap.next))),
    );
  function turnTo(since) {
    page = { since: String(since) };
    return show();
  }
  const show = () => latest(read(), draw, (problem) => form.show(problem));
  const save = async () =>
    download("recap.md", new Blob([(await read()).markdown], { type: "text/markdown" }));
  const form = new Form({
    fields: [
      date("since", "Since", { example: "The latest news", datesOnly: true }),
      { ...ship(game.api, "ship", "Ship", { example: "All" }), wide: false },
      game.isGm && flag("secrets", "With the GM's secrets", { wide: true }),
    ],
    action: "Show",
    submit() {
      page = {};
      return show();
    },
    buttons: button("Save as Markdown", save),
  });
  // The old text goes at once, whatever becomes of the request for the new.
  form.control("secrets")?.input.addEventListener("change", () => {
    redraw(log);
    show();
  });
  const closing = new AbortController();
  openDialog("Recap", [form.element, log]).addEventListener("close", () => closing.abort());
  game.watch(() => game.events.map(({ id }) => id), show, closing.signal);
}
