// The page that a campaign is played from, by the GM and the players alike.

import { h, redraw } from "../dom.js";
import { keepUp, readTail } from "../game/feed.js";
import { Game } from "../game/game.js";
import { helmPanel } from "../helm/helm.js";
import { mapPanel } from "../map/map.js";
import { checksPanel } from "../panels/checks.js";
import { fleetPanel } from "../panels/fleet.js";
import { headerPanel } from "../panels/header.js";
import { logPanel } from "../panels/log.js";
import { tracesPanel } from "../panels/traces.js";
import { tabs } from "../widgets/tabs.js";

const PANES = ["Helm", "Map", "Ships", "Log"];

/** A phone shows one pane at a time. A wider screen shows them all, and hides this bar. */
function paneBar(game, page) {
  const bar = h("nav.panes", { "aria-label": "Panes" });
  const label = (pane) => (pane === "Log" && game.keeper ? "Clock, log" : pane);
  const buttons = PANES.map((pane) =>
    h("button", { onclick: () => game.tell("pane", pane) }, label(pane)),
  );
  game.on("pane", (pane) => {
    page.dataset.pane = pane;
    buttons.forEach((each, at) => (each.ariaCurrent = PANES[at] === pane ? "page" : null));
  });
  game.tell("pane", game.ship ? "Helm" : "Ships");
  bar.append(...buttons);
  return bar;
}

function troubleBar(game, reopen) {
  const bar = h("p.trouble", { role: "alert" });
  game.watch(
    () => game.trouble?.message,
    (message) => (game.trouble?.status === 401 ? reopen() : redraw(bar, message)),
  );
  return bar;
}

export async function tablePage({ api, keeper, signal, reopen }) {
  const game = new Game(api, keeper, signal);
  // The feed comes first, so that whatever happens while the rest is read is heard of.
  const cursor = await readTail(game);
  await game.refresh();
  if (game.trouble) throw game.trouble;
  signal.throwIfAborted();

  const history = { Log: (end) => logPanel(game, end), Traces: (end) => tracesPanel(game, end) };
  const page = h(
    ".table-page",
    headerPanel(game, reopen),
    h(".alerts", troubleBar(game, reopen), checksPanel(game)),
    h(
      "main",
      fleetPanel(game),
      helmPanel(game),
      mapPanel(game),
      h("section.history", { "aria-label": "History" }, tabs("History", history, signal).element),
    ),
  );
  page.append(paneBar(game, page));
  keepUp(game, cursor);
  return page;
}
