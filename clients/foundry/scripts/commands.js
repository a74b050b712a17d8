// Sending a command, and posting what comes back.

import { postCard } from "./cards.js";
import { feedIsFollowed } from "./feed.js";
import { post, report } from "./server.js";

/** Gives the route's reply, or throws a `Failure`. */
export async function send(text, more = {}) {
  const { messages, data } = await post("/v1/commands", { text, format: "foundry", ...more });
  for (const message of messages) {
    const comesByFeed = message.event && message.audience !== "sender" && feedIsFollowed();
    if (!comesByFeed) await postCard(message);
  }
  return data;
}

/** As `send`, but a failure is told to this user, and gives null. */
export async function command(text, more = {}) {
  try {
    return await send(text, more);
  } catch (failure) {
    const cards = failure.refusal?.messages;
    if (!cards) report(failure);
    for (const card of cards ?? []) await postCard(card);
    return null;
  }
}

/** What follows `/nav` in a chat entry, or null. From v14 on, an entry comes as HTML. */
export function commandIn(entry) {
  const text = entry.startsWith("<p")
    ? new DOMParser().parseFromString(entry.replace(/<br|<\/p/g, "\n$&"), "text/html").body
        .textContent
    : entry;
  const found = /^\s*\/nav(?:\s+(.*))?$/is.exec(text);
  return found && (found[1] ?? "").trim();
}
