// Putting the server's cards into the chat.

import { ID } from "./server.js";

/** Post a card, unless the chat already has that audience's card of that event. */
export async function postCard({ audience, content, event, dice }) {
  const told = event && audience !== "sender" ? `${event} ${audience}` : null;
  if (told && game.messages.some((message) => message.getFlag(ID, "told") === told)) return;
  const readers = {
    players: [],
    gm: game.users.filter((user) => user.isGM).map((user) => user.id),
  };
  await ChatMessage.create({
    content,
    speaker: { alias: "Astrogate" },
    whisper: readers[audience] ?? [game.user.id],
    flags: { [ID]: { told } },
  });
  if (dice.length) {
    const shared = audience === "players";
    game.dice3d?.show({ throws: [{ dice: dice.flatMap(models) }] }, game.user, shared);
  }
}

/** Dice So Nice shows a percentile roll as a die of tens and a die of units. */
function models({ sides, face }) {
  const die = (type, result, resultLabel) => ({
    type,
    result,
    resultLabel,
    vectors: [],
    options: {},
  });
  if (sides !== 100) return [die(`d${sides}`, face, face)];
  const tens = Math.floor(face / 10) % 10;
  return [die("d100", tens, tens * 10), die("d10", face % 10, face % 10)];
}
