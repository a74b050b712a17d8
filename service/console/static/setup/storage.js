// Downloading the campaign, and how much of its quota it uses.

import { download, h, redraw } from "../dom.js";
import { button } from "../widgets/buttons.js";

const MIB = 1024 * 1024;

const megabytes = (bytes) =>
  `${(bytes / MIB).toLocaleString("en", { maximumSignificantDigits: 3 })} MiB`;

/** @param {Game} game */
const downloadButton = (game, label, suffix = "", query = {}) =>
  button(label, async () =>
    download(`${game.campaign.name}${suffix}.json`, await game.api.file("campaign/export", query)),
  );

/** @param {Game} game */
const withoutHistory = (game) =>
  downloadButton(game, "Download without history", " without history", { history: "false" });

/** @param {Game} game */
export function storageSection(game) {
  const { bytes, quota_bytes: quota } = game.campaign;
  return [
    h("h3", "A copy to keep"),
    h("p.note", "The file holds every secret and no link. The admin's page can restore it."),
    h(".buttons", downloadButton(game, "Download the campaign")),
    h("h3", "Making room"),
    h(
      "p.note",
      `The campaign uses ${megabytes(bytes)}${quota ? ` of its ${megabytes(quota)}` : ""}. `,
      "A copy without history keeps the ships, the map, the clock, the rules and all that is ",
      "under way. It has no log, no traces of ended jumps and nothing to undo.",
    ),
    h(".buttons", withoutHistory(game)),
  ];
}

/**
 * Only the GM's view has a `warning`. Dismissed, it comes back with the next percent.
 * @param {Game} game
 */
export function storageWarning(game) {
  const bar = h(".stack", { role: "status" });
  const dismiss = button("×", () => redraw(bar), {
    kind: "icon",
    "aria-label": "Dismiss the warning",
  });
  game.watch(
    () => game.campaign.warning,
    (warning) =>
      redraw(
        bar,
        warning && h(".check", h("span", warning), h(".buttons", withoutHistory(game), dismiss)),
      ),
  );
  return bar;
}
