// Opens the page that this tab's token is for.

import { Api, isUnanswered } from "./api.js";
import { loadCatalog } from "./catalog.js";
import { Game } from "./game/game.js";
import { onBack } from "./navigation.js";
import { adminPage } from "./pages/admin.js";
import { campaignPage } from "./pages/campaign.js";
import { welcomePage } from "./pages/welcome.js";
import { showSecretsButton, tableViewApi } from "./panels/table-view.js";
import { adminToken, enter, reopen, tableView, tabToken, takeTokenFromAddress } from "./session.js";
import { button } from "./widgets/buttons.js";
import { ignoreDoublePresses } from "./widgets/double-press.js";

const RETRY_SECONDS = 3;

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();

async function pageFor(token, signal) {
  const api = new Api(token, signal);
  const unlessAdmin = (problem) => {
    if (problem.status !== 403) throw problem;
  };
  const [campaign] = await Promise.all([api.get("campaign").catch(unlessAdmin), loadCatalog(api)]);
  if (!campaign) return adminPage(api);
  const gmApi = campaign.role === "gm" ? api : null;
  // On the shared screen Back stays where it is, since the admin's list opens every secret.
  const stay = () => onBack(stay, signal);
  if (gmApi && tableView.get()) stay();
  else if (gmApi && adminToken.get()) onBack(() => enter(adminToken.get()), signal);
  // In Table view the page reads as a player, so that the server decides what is secret.
  const reader = gmApi && tableView.get() ? await tableViewApi(gmApi, campaign) : api;
  return campaignPage(new Game(campaign, reader, gmApi));
}

function errorPage(problem, signal) {
  if (problem.status === 401) {
    tabToken.set(null);
    return welcomePage(problem);
  }
  if (isUnanswered(problem)) setTimeout(() => signal.aborted || reopen(), RETRY_SECONDS * 1000);
  return welcomePage(problem, [
    button("Try again", reopen),
    tableView.get() && showSecretsButton(),
  ]);
}

async function open() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  document.querySelectorAll(".toast").forEach((toast) => toast.remove());
  root.replaceChildren();
  takeTokenFromAddress();
  const token = tabToken.get();
  const page = token
    ? await pageFor(token, signal).catch((problem) => errorPage(problem, signal))
    : welcomePage();
  if (!signal.aborted) root.replaceChildren(page);
}

ignoreDoublePresses();
addEventListener("hashchange", open);
addEventListener("reopen", open);
open();
