// The campaign's name, the clock, and the GM's buttons for Setup and Table view.

import { rulesOf } from "../catalog.js";
import { h, redraw } from "../dom.js";
import { logo } from "../pages/welcome.js";
import { adminToken, enter } from "../session.js";
import { openSetup } from "../setup/setup.js";
import { button } from "../widgets/buttons.js";
import { clockControls, clockFace } from "./clock.js";
import { hideSecretsButton, markSecretStops, showSecretsButton } from "./table-view.js";

/** @param {Game} game */
const gmButtons = (game) =>
  game.isGm
    ? [hideSecretsButton(game), button("Setup", () => openSetup(game))]
    : [markSecretStops(game, showSecretsButton())];

/** @param {Game} game */
export function headerPanel(game) {
  const title = h(".title");
  const role = game.isGm ? "GM's view" : game.gmApi ? "Table view" : "Crew";
  const toList = () => enter(adminToken.get());
  const listLink = game.isGm &&
    adminToken.get() && [" · ", button("All campaigns", toList, { kind: "link" })];
  game.watch(
    () => game.campaign.name,
    (name) => {
      document.title = `${name} · ${role}`;
      const badge = h(game.isGm ? "span.role.secret" : "span.role", role);
      const facts = h("small", `${rulesOf(game).title} · `, badge, listLink);
      redraw(title, logo(), h("", h("h1", name), facts));
    },
  );
  return h(
    "header.top",
    title,
    clockFace(game),
    game.gmApi && clockControls(game),
    game.gmApi && h(".buttons", gmButtons(game)),
  );
}
