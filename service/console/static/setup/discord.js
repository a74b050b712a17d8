// The code that ties a Discord channel to this campaign.

import { h, redraw } from "../dom.js";
import { button, copyable } from "../widgets/buttons.js";

/** @param {Game} game */
export function discordPane({ api }) {
  const shown = h(".shown");

  async function newCode() {
    /** @type {Schema["PairingCode"]} */
    const { code, expires_in: seconds } = await api.post("pairing-codes");
    const box = copyable("The code", code);
    const note = `It works once, for ${seconds / 60} minutes. Whoever uses it becomes a GM.`;
    redraw(shown, box, h("p.note", note));
    box.copy();
  }

  return h(
    ".stack",
    h(
      "p",
      "To play from Discord, start Astrogate with ASTROGATE_DISCORD_TOKEN set, and invite the bot by the link that it prints.",
    ),
    h(
      "p",
      "In the game's channel or thread, type /astrogate link and paste a code. Then add each player with /astrogate add.",
    ),
    h(".buttons", button("Get a code", newCode, { kind: "primary" })),
    shown,
  );
}
