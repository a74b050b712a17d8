// The ship's log, to read out at the start of an evening.

import { download, h, redraw } from "../dom.js";
import { date, flag, ship } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { button } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";

/** @param {Game} game */
export function openRecap(game) {
  const log = h(".stack", { role: "document", "aria-label": "Recap", "aria-live": "polite" });
  let markdown = "";

  /** It is for reading aloud, so the GM gets the secrets only by asking. */
  async function show({ secrets, ...query }) {
    const audience = game.isGm && !secrets ? "players" : null;
    const recap = await game.api.get("recap", { ...query, audience });
    markdown = recap.markdown;
    redraw(
      log,
      h("h3", recap.title),
      recap.days.map((day) => h("p", h("strong", `${day.date}. `), day.text)),
      recap.note && h("p.note", recap.note),
    );
  }

  const save = () => download("recap.md", new Blob([markdown], { type: "text/markdown" }));
  const form = new Form({
    fields: [
      date("since", "Since", { example: "The start", datesOnly: true }),
      { ...ship(game.api, "ship", "Ship", { example: "All" }), wide: false },
      game.isGm && flag("secrets", "With the GM's secrets", { wide: true }),
    ],
    action: "Show",
    submit: show,
    buttons: button("Save as Markdown", save),
  });
  openDialog("Recap", [form.element, log]);
  form.attempt(show);
}
