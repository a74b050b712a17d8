// The page that a campaign is played from, by the GM and the players alike.

import { h, redraw } from "../dom.js";
import { keepUpToDate } from "../game/live.js";
import { mapPanel } from "../map/map.js";
import { onBack } from "../navigation.js";
import { agendaPanel } from "../panels/agenda.js";
import { checksPanel } from "../panels/checks.js";
import { commandBox } from "../panels/command-box.js";
import { fleetPanel } from "../panels/fleet.js";
import { groupsPanel } from "../panels/groups.js";
import { headerPanel } from "../panels/header.js";
import { logPanel } from "../panels/log.js";
import { newsBar } from "../panels/news.js";
import { notesPanel } from "../panels/notes.js";
import { tracesPanel } from "../panels/traces.js";
import { reopen } from "../session.js";
import { openSetup } from "../setup/setup.js";
import { storageWarning } from "../setup/storage.js";
import { webhookWarning } from "../setup/webhooks.js";
import { shipPanel } from "../ship/panel.js";
import { tabs } from "../widgets/tabs.js";

const PANES = ["Orders", "Map", "Ships", "Log"];

/** The tabs under the list of ships. Each is built from the game and a signal for its end. */
const HISTORY_TABS = { Log: logPanel, Agenda: agendaPanel, Traces: tracesPanel, Notes: notesPanel };
const GM_TABS = { Groups: groupsPanel };

/**
 * A phone shows one pane at a time. A wider screen shows them all, and hides this bar.
 * @param {Game} game
 */
function paneBar(game, page) {
  const label = (pane) => (pane === "Log" && game.gmApi ? "Clock, log" : pane);
  const buttons = PANES.map((pane) =>
    h("button", { onclick: () => game.tell("pane", pane) }, label(pane)),
  );
  const bar = h("nav.panes", { "aria-label": "Panes" }, buttons);
  let away;
  game.on("pane", (pane) => {
    page.dataset.pane = pane;
    buttons.forEach((each, at) => (each.ariaCurrent = PANES[at] === pane ? "page" : null));
    away?.abort();
    away = new AbortController();
    if (pane !== PANES[0] && bar.offsetParent)
      onBack(() => game.tell("pane", PANES[0]), away.signal);
  });
  game.signal.addEventListener("abort", () => away.abort());
  game.tell("pane", game.ship ? "Orders" : "Ships");
  return bar;
}

/** @param {Game} game */
function historyPanel(game) {
  const onOpen = (title) => game.set({ showsLog: title === "Log" });
  const shown = tabs("History", { ...HISTORY_TABS, ...(game.isGm && GM_TABS) }, game, { onOpen });
  game.on("history", shown.open);
  return h("section.history", { "aria-label": "History" }, shown.element);
}

/** @param {Game} game */
function errorBar(game) {
  const bar = h("p.page-error", { role: "alert" });
  game.watch(
    () => game.error?.message,
    (message) => {
      // The token is revoked, or the link whose view the table was shown.
      if (game.error?.status === 401 || game.error?.code === "no_such_id") reopen();
      else redraw(bar, message && `${message} What you see may be out of date.`);
    },
  );
  return bar;
}

/** @param {Game} game */
export async function campaignPage(game) {
  await game.refresh();
  if (game.error) throw game.error;
  if (!game.ship) await game.select(null);

  const page = h(
    ".campaign-page",
    headerPanel(game),
    h(
      ".alerts",
      errorBar(game),
      storageWarning(game),
      game.isGm && webhookWarning(game, () => openSetup(game, "Webhooks")),
      checksPanel(game),
      newsBar(game),
    ),
    h(
      "main",
      fleetPanel(game),
      shipPanel(game),
      mapPanel(game),
      historyPanel(game),
      commandBox(game),
    ),
  );
  page.append(paneBar(game, page));
  keepUpToDate(game);
  return page;
}
