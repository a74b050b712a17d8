// The campaign's name, the clock, and the GM's ways to the setup and behind the curtain.

import { h, redraw } from "../dom.js";
import { rulesOf } from "../forms/requests.js";
import { emblem } from "../pages/welcome.js";
import { setCurtained } from "../session.js";
import { openSetup } from "../setup/setup.js";
import { button } from "../widgets/buttons.js";
import { clockControls, clockFace } from "./clock.js";

function curtainButton(game, reopen) {
  const toggle = () => {
    setCurtained(game.isGm);
    reopen();
  };
  addEventListener(
    "keydown",
    (event) => {
      // The key only ever hides: a slip of the hand must not show the table a secret.
      if (event.altKey && event.code === "KeyH" && game.isGm) toggle();
    },
    { signal: game.signal },
  );
  if (!game.isGm) return button("Show secrets", toggle);
  const title = "Show only what the players may see (Alt+H)";
  return button("Hide secrets", toggle, { title, "aria-keyshortcuts": "Alt+H" });
}

export function headerPanel(game, reopen) {
  const title = h(".title");
  const seat = game.isGm ? "GM's view" : game.keeper ? "Table view" : "Crew";
  game.watch(
    () => game.campaign.name,
    (name) => {
      document.title = `${name} · ${seat}`;
      const badge = h(game.isGm ? "span.seat.secret" : "span.seat", seat);
      redraw(title, emblem(), h("", h("h1", name), h("small", `${rulesOf(game).title} · `, badge)));
    },
  );
  return h(
    "header.top",
    title,
    clockFace(game),
    game.keeper && clockControls(game),
    game.keeper &&
      h(
        ".buttons",
        curtainButton(game, reopen),
        game.isGm && button("Setup", () => openSetup(game)),
      ),
  );
}
