// The server keeps only hashes of tokens, so a link can be shown again only by whoever kept it.
// This browser keeps the players' tokens that it made. A GM's lasts only as long as the tab.

import { realTime } from "./format.js";

const storageFor = (role) => (role === "gm" ? sessionStorage : localStorage);

export function keep(campaign, granted) {
  storageFor(granted.role).setItem(`${campaign.id} ${granted.id}`, granted.token);
}

export const secretOf = (campaign, listed) =>
  storageFor(listed.role).getItem(`${campaign.id} ${listed.id}`);

/** @param {Api} api */
export async function grant(api, campaign, fields) {
  const granted = await api.post("tokens", fields);
  keep(campaign, granted);
  return granted.token;
}

/** @param {Api} api */
export async function revoke(api, campaign, listed) {
  await api.delete(`tokens/${listed.id}`);
  storageFor(listed.role).removeItem(`${campaign.id} ${listed.id}`);
}

/** @param {Api} api */
export const listTokens = async (api) => (await api.get("tokens", { limit: 1000 })).items;

/**
 * A token for the party. One is made only if this browser has none that works, and its label says
 * when, since other browsers make their own.
 * @param {Api} api
 */
export async function playersToken(api, campaign) {
  const kept = (await listTokens(api))
    .filter(({ role, label }) => role === "player" && label?.startsWith("Players"))
    .filter(({ ships, spectator }) => !ships.length && !spectator)
    .map((listed) => secretOf(campaign, listed))
    .find(Boolean);
  return kept ?? grant(api, campaign, { role: "player", label: `Players, ${realTime(Date.now())}` });
}
