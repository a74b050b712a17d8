// Letting the world's time drive the campaign's clock.

import { leads } from "./feed.js";
import { ID, post, report, request } from "./server.js";

const DAY = 86_400;
const ASK_ABOVE_DAYS = 30;

let queue = Promise.resolve();

/** One at a time, so that a second step waits for the answer about the first. */
function whenLeading(step) {
  queue = queue.then(() => leads() && game.settings.get(ID, "worldTime") && step()).catch(report);
}

async function align() {
  const { now } = await request("GET", "/v1/clock");
  await game.settings.set(ID, "timeOffset", { seconds: now - game.time.worldTime });
}

async function catchUp() {
  const offset = game.settings.get(ID, "timeOffset").seconds;
  if (offset === undefined) return align();
  const to = Math.floor(game.time.worldTime + offset);
  const { now } = await request("GET", "/v1/clock");
  if (to <= now) return;
  const days = (to - now) / DAY;
  if (days > ASK_ABOVE_DAYS && !(await agrees(days))) return align();
  await post("/v1/clock/advance?wait=0", { to });
}

function agrees(days) {
  return foundry.applications.api.DialogV2.confirm({
    window: { title: "Astrogate" },
    content: `<p>The world's time has moved on by ${Math.round(days).toLocaleString()} days.
      Let as much time pass for the ships?</p>`,
    rejectClose: false,
  });
}

export const followWorldTime = () => whenLeading(catchUp);

/** From now on, this moment of the world is this moment of the campaign. */
export async function realign() {
  if (!game.users.activeGM?.isSelf) return;
  await game.settings.set(ID, "timeOffset", {});
  followWorldTime();
}
