// The settings: an address and a token, kept only once they have passed a test.

import { skipToTheEnd } from "./feed.js";
import { Form, element, input, row } from "./form.js";
import { Failure, ID, connection, readAddress, request, saveConnection } from "./server.js";
import { realign } from "./world-time.js";

export class ConnectionForm extends Form {
  static DEFAULT_OPTIONS = { window: { title: "Connect to Astrogate" } };
  static button = "Test and save";

  rows() {
    const own = connection();
    const address =
      own?.address ?? game.settings.get(ID, "pairing").address ?? game.modules.get(ID).url;
    const whose = game.user.isGM ? "GM's token" : "Player token";
    const placeholder = own ? "As saved" : "agt_…";
    return [
      row("Address", input("address", { value: address, required: true })),
      row(whose, input("token", { type: "password", placeholder })),
      element("p", { class: "hint" }, "The token stays in this browser."),
    ];
  }

  async carryOut() {
    const { elements } = this.element;
    const address = readAddress(elements.address.value);
    const saved = connection()?.address === address ? connection().token : "";
    const token = elements.token.value.trim().replace(/^Bearer /i, "") || saved;
    if (!/^[!-~]+$/.test(token)) throw new Failure("Paste the token for this address.");
    this.say("Testing…");
    const campaign = await request("GET", "/v1/campaign", { via: { address, token } });
    if (campaign.role === "gm" && !game.user.isGM) {
      throw new Failure("That is the GM's token. Ask the GM for a player token.");
    }
    if (campaign.role !== "gm" && game.user.isGM) {
      throw new Failure("That is a player token. Paste the GM's token.");
    }
    await saveConnection({ address, token, campaign: campaign.id, role: campaign.role });
    if (game.user.isGM) await pair(campaign.id, address);
    this.say(`Connected to ${campaign.name}. Type /nav in the chat to jump.`);
  }
}

async function pair(campaign, address) {
  const isNew = game.settings.get(ID, "pairing").campaign !== campaign;
  if (isNew) {
    await skipToTheEnd();
    await game.settings.set(ID, "timeOffset", {});
  }
  await game.settings.set(ID, "pairing", { campaign, address });
  if (isNew) await realign();
}
