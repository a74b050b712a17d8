// Table view: a GM's page that shows only what one crew, or every crew, may know.

import { Api } from "../api.js";
import { h, latestOnly, uniqueBy } from "../dom.js";
import { CONTROLS } from "../forms/controls.js";
import { remembered, reopen, tableView } from "../session.js";
import { listTokens } from "../tokens.js";
import { button } from "../widgets/buttons.js";
import { confirm } from "../widgets/dialog.js";

const EVERYONE = { key: "everyone", label: "What all crews know" };
const PARTY = { key: "party", label: "The party's view" };
const REMINDERS = /^(agenda|note)\./;

const chosenView = (campaign) => remembered(`table view of ${campaign.id}`);

/**
 * The views on offer, the safest first: a lone crew's own, or what rivals share.
 * @param {Api} gmApi
 */
async function viewsOf(gmApi) {
  const [tokens, party] = await Promise.all([
    listTokens(gmApi),
    gmApi.get("ships", { party: true }),
  ]);
  const partyShips = party.items.map(({ name }) => name.toLowerCase());
  const crews = tokens
    .filter(({ ships, label }) => ships.length && !label?.startsWith("Table view"))
    .map(({ id, ships, label }) => ({
      key: id,
      crew: ships.toSorted().join("\n"),
      label: `The view of ${label ?? ships.join(", ")}`,
      inParty: ships.every((ship) => partyShips.includes(ship.toLowerCase())),
    }));
  const views = [...(partyShips.length || !crews.length ? [PARTY] : []), ...uniqueBy("crew", crews)];
  const hasRivals = views.filter(({ inParty }) => !inParty).length > 1;
  return hasRivals ? [EVERYONE, ...views] : [...views, EVERYONE];
}

const viewAmong = (views, campaign) =>
  views.find(({ key }) => key === chosenView(campaign).get()) ?? views[0];

/**
 * The GM's calls, answered as the chosen view's would be.
 * @param {Api} gmApi
 */
export async function tableViewApi(gmApi, campaign) {
  return new Api(gmApi.token, gmApi.signal, viewAmong(await viewsOf(gmApi), campaign).key);
}

/**
 * It names every crew, so it is for Setup and never for the shared screen.
 * @param {Game} game
 */
export async function viewChoice({ api, campaign }) {
  const views = await viewsOf(api);
  const options = views.map(({ key, label }) => [key, label]);
  const { input, read, write } = CONTROLS.choice({ options });
  write(viewAmong(views, campaign).key);
  input.addEventListener("change", () => chosenView(campaign).set(read()));
  return h("label.field", "“Hide secrets” shows", input);
}

function setTableView(isOn) {
  tableView.set(isOn);
  reopen();
}

export function showSecretsButton() {
  const note = "Whoever can see this screen will see hidden ships and how each jump ends.";
  return button("Show secrets", () =>
    confirm("Show secrets?", note, "Show them", () => setTableView(false)),
  );
}

/**
 * A wordless mark on `element` while the clock stands at a reminder that this view does not show.
 * @param {Game} game
 */
export function markSecretStops(game, element) {
  const latest = latestOnly();
  const mark = ({ clock, events }) => {
    const isShown = ({ id }) => game.events.some((shown) => shown.id === id);
    const stoppedFor = (event) =>
      event.at === clock.now && REMINDERS.test(event.type) && !event.undone && !isShown(event);
    element.classList.toggle("marked", !clock.rate && events.some(stoppedFor));
  };
  game.watch(
    () => [game.clock.rate, game.clock.rate || game.clock.now],
    () => latest(game.clockApi.get("overview"), mark),
  );
  return element;
}

export function hideSecretsButton({ signal }) {
  const hide = () => setTableView(true);
  // The key only ever hides: a slip of the hand must not show the table a secret.
  addEventListener("keydown", ({ altKey, code }) => altKey && code === "KeyH" && hide(), {
    signal,
  });
  const title = "Show only what the players may see (Alt+H)";
  return button("Hide secrets", hide, { title, "aria-keyshortcuts": "Alt+H" });
}
