// Opens the page that this tab's token is for.

import { Api } from "./api.js";
import { adminPage } from "./pages/admin.js";
import { tablePage } from "./pages/table.js";
import { welcomePage } from "./pages/welcome.js";
import { forgetToken, isCurtained, setCurtained, tabToken } from "./session.js";
import { keptToken } from "./tokens.js";
import { button } from "./widgets/buttons.js";

const root = document.getElementById("page");
let leaving = new AbortController();

async function pageFor(token, signal) {
  const api = new Api(token, signal);
  const campaign = await api.get("campaign").catch((problem) => {
    if (problem.status !== 403) throw problem;
  });
  if (!campaign) return adminPage(api);
  const keeper = campaign.role === "gm" ? api : null;
  // Behind the curtain the page reads as a player, so that the server decides what is secret.
  const curtained = keeper && isCurtained();
  const reader = curtained ? new Api(await keptToken(api, campaign, "Table view"), signal) : api;
  return tablePage({ api: reader, keeper, signal, reopen: open });
}

async function open() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  document.querySelectorAll("dialog, .toast").forEach((shown) => shown.remove());
  root.replaceChildren();
  const token = tabToken();
  const page = await (token ? pageFor(token, signal).catch(turnedAway) : welcomePage());
  if (!signal.aborted) root.replaceChildren(page);
}

function turnedAway(problem) {
  if (problem.status === 401) forgetToken();
  const showSecrets = () => {
    setCurtained(false);
    open();
  };
  const ways = [button("Try again", open), isCurtained() && button("Show secrets", showSecrets)];
  return welcomePage(problem, problem.status === 401 ? [] : ways);
}

addEventListener("hashchange", open);
open();
