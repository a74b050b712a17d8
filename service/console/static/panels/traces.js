// The latest departures that this token knows of.

import { h, redraw } from "../dom.js";
import { names } from "../forms/fields.js";
import { button } from "../widgets/buttons.js";
import { formDialog } from "../widgets/dialog.js";
import { moment, placeName } from "../format.js";

/** @param {Game} game @param {Schema["Trace"]} trace */
function nameWitnesses(game, trace) {
  formDialog(`Who saw ${trace.ship} leave?`, {
    note: `Ships that were at ${placeName(trace.from)} saw it anyway, and can follow it.`,
    fields: [names("witnesses", "Other witnesses", { hint: "One ship a line.", always: true })],
    values: trace,
    action: "Save",
    submit: (fields) => game.after(game.api.patch(`traces/${trace.id}`, fields)),
  });
}

/** @param {Game} game @param {Schema["Trace"]} trace */
function entry(game, trace) {
  const kind = trace.posted ? "posted" : "unposted";
  return h(
    `li.event.trace.${kind}`,
    h("time", `${moment(trace.departed_at)} · ${kind}${trace.cold ? " · cold" : ""}`),
    h(
      "p",
      h("strong", [trace.ship, ...trace.with].join(", ")),
      `: ${placeName(trace.from)} → ${placeName(trace.to)}`,
    ),
    game.isGm &&
      button("Witnesses", () => nameWitnesses(game, trace), {
        kind: "small",
        "data-key": trace.id,
      }),
  );
}

/** @param {Game} game */
export function tracesPanel(game, signal) {
  const list = h("ol.events", { reversed: true });
  const show = (traces) =>
    redraw(
      list,
      traces.toReversed().map((trace) => entry(game, trace)),
      !traces.length && h("li.note", "No ship has been seen to leave."),
    );
  game.watch(() => game.traces, show, signal);
  return h(".scrolls", { tabindex: 0 }, list);
}
