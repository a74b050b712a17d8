// Table view: a GM's page that shows only what one crew, or every crew, may know.

import { Api, named, unlessGone } from "../api.js";
import { uniqueBy } from "../dom.js";
import { CONTROLS } from "../forms/controls.js";
import { reopen, tableView } from "../session.js";
import { keptToken, listTokens } from "../tokens.js";
import { button } from "../widgets/buttons.js";
import { confirm } from "../widgets/dialog.js";

const SAFEST = "safest";
const EVERYONE = { key: "everyone", label: "What all crews know", token: { spectator: true } };
const PARTY = { key: "party", label: "The party's view", token: {} };

/**
 * The views on offer, the one to start with first: a lone crew's own, or what rivals share.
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
    .map(({ ships, label }) => ({
      key: ships.toSorted().join("\n"),
      label: `The view of ${label ?? ships.join(", ")}`,
      token: { ships },
      inParty: ships.every((ship) => partyShips.includes(ship.toLowerCase())),
    }));
  const views = [...(partyShips.length || !crews.length ? [PARTY] : []), ...uniqueBy("key", crews)];
  const hasRivals = views.filter(({ inParty }) => !inParty).length > 1;
  return hasRivals ? [EVERYONE, ...views] : [...views, EVERYONE];
}

/**
 * A link may name ships that have since been deleted, and a new token cannot.
 * @param {Api} gmApi
 */
async function withoutDeleted(gmApi, token) {
  if (!token.ships) return token;
  const find = (name) => gmApi.get(named("ships", name)).catch(unlessGone);
  const ships = (await Promise.all(token.ships.map(find))).filter(Boolean).map(({ name }) => name);
  return ships.length ? { ships } : EVERYONE.token;
}

/**
 * The calls of a player's token for the chosen view. It also lists the `views` on offer.
 * @param {Api} gmApi
 */
export async function tableViewApi(gmApi, campaign) {
  const views = await viewsOf(gmApi);
  const view = views.find(({ key }) => key === tableView.get()) ?? views[0];
  const token = await keptToken(
    gmApi,
    campaign,
    "Table view",
    await withoutDeleted(gmApi, view.token),
  );
  return Object.assign(new Api(token, gmApi.signal), { view, views });
}

function showView(key) {
  tableView.set(key);
  reopen();
}

/** @param {Options} api */
export function viewSelect({ view, views }) {
  const { input, read, write } = CONTROLS.choice({
    options: views.map(({ key, label }) => [key, label]),
  });
  input.ariaLabel = "Whose view";
  write(view.key);
  input.addEventListener("change", () => showView(read()));
  return input;
}

export function showSecretsButton() {
  const note = "Whoever can see this screen will see hidden ships and how each jump ends.";
  return button("Show secrets", () =>
    confirm("Show secrets?", note, "Show them", () => showView(null)),
  );
}

export function hideSecretsButton({ signal }) {
  const hide = () => showView(SAFEST);
  // The key only ever hides: a slip of the hand must not show the table a secret.
  addEventListener("keydown", ({ altKey, code }) => altKey && code === "KeyH" && hide(), {
    signal,
  });
  const title = "Show only what the players may see (Alt+H)";
  return button("Hide secrets", hide, { title, "aria-keyshortcuts": "Alt+H" });
}
