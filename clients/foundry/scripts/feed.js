// The event feed. Only the active GM's browser follows it, from a cursor that the world keeps.

import { postCard } from "./cards.js";
import { ID, connection, pause, report, request } from "./server.js";

const WAIT_SECONDS = 25;
const IDLE_MS = 500;
const LONGEST_PAUSE_MS = 15_000;

const pairedCampaign = () => game.settings.get(ID, "pairing").campaign;

/** Whether this browser is the one that acts for the world. */
export function leads() {
  const own = connection();
  return game.users.activeGM?.isSelf && own?.role === "gm" && own.campaign === pairedCampaign();
}

export function feedIsFollowed() {
  return game.users.activeGM?.getFlag(ID, "following") === connection().campaign;
}

/** Start from now: what happened before was told somewhere else. */
export async function skipToTheEnd() {
  const { next } = await request("GET", "/v1/cards?last=0");
  await game.settings.set(ID, "cursor", next);
}

/** While nobody follows the feed, each command posts its own cards. */
async function announce(following) {
  const campaign = following ? pairedCampaign() : "";
  if ((game.user.getFlag(ID, "following") ?? "") !== campaign) {
    await game.user.setFlag(ID, "following", campaign);
  }
}

async function readOn(wait) {
  const after = game.settings.get(ID, "cursor");
  const query = new URLSearchParams({ format: "foundry", after, wait });
  const page = await request("GET", `/v1/cards?${query}`).catch((failure) => {
    // The server has lost that place, as after a restore from an older copy.
    if (failure.refusal?.status === 422) return skipToTheEnd();
    throw failure;
  });
  // During the wait another GM may have taken over, or paired the world anew.
  const stillOurs = () => leads() && game.settings.get(ID, "cursor") === after;
  for (const card of page?.items ?? []) {
    if (stillOurs()) await postCard(card);
  }
  if (page && page.next !== after && stillOurs()) await game.settings.set(ID, "cursor", page.next);
}

export async function followFeed() {
  let failures = 0;
  for (;;) {
    try {
      if (leads() && failures) await readOn(0);
      await announce(leads());
      failures = 0;
      await (leads() ? readOn(WAIT_SECONDS) : pause(IDLE_MS));
    } catch (failure) {
      // The first may be only a connection that was dropped on the way.
      if (++failures === 2) report(failure);
      await announce(false).catch(console.error);
      await pause(Math.min(LONGEST_PAUSE_MS, IDLE_MS * 2 ** (failures - 1)));
    }
  }
}
