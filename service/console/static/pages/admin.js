// The admin's page: making, opening and deleting campaigns.

import { Api, refusal } from "../api.js";
import { catalog } from "../catalog.js";
import { h, redraw } from "../dom.js";
import { choice, file, text } from "../forms/fields.js";
import { asErrorOf, Form } from "../forms/form.js";
import { advice, realTime } from "../format.js";
import { adminToken, enter, remembered } from "../session.js";
import { keep, listTokens } from "../tokens.js";
import { button } from "../widgets/buttons.js";
import { confirm, formDialog, openDialog } from "../widgets/dialog.js";
import { guide, stageSample, stepList } from "./start.js";
import { startPage } from "./welcome.js";

const gmToken = (campaign) => remembered(`gm of ${campaign.id}`);

/**
 * Keep both of a new campaign's tokens, so that no further links need to be made for it.
 * @param {Api} api
 */
async function keepTokens(api, made) {
  gmToken(made).set(made.gm_token);
  const listed = await listTokens(new Api(made.gm_token, api.signal));
  for (const each of listed) keep(made, { ...each, token: made[`${each.role}_token`] });
  return made;
}

/** @param {Schema["ImportedCampaign"]} made */
function showRestored(made) {
  const notes = made.notes.map((note) => h("li", advice(note)));
  const open = button("Open the campaign", () => enter(made.gm_token), { kind: "primary" });
  openDialog(`${made.name} is restored`, [h("ul.notes", notes), h(".buttons", open)]);
}

/**
 * What tells a restored campaign from its original.
 * @param {Schema["ListedCampaign"]} campaign
 */
const factsOf = ({ rules, date, created_at: created, last_played_at: played }) =>
  [
    catalog.rule_sets[rules]?.title ?? rules,
    date,
    created && `made ${realTime(created)}`,
    played ? `last played ${realTime(played)}` : "not played yet",
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Api} api */
const restoreDialog = (api, showList) =>
  formDialog("Restore a campaign", {
    fields: [file("file", "A saved campaign", { wide: true, always: true })],
    action: "Restore",
    async submit({ file: chosen }) {
      if (!chosen) throw refusal("file", "Choose a file that “Download the campaign” saved.");
      const made = await api.post("campaigns/import", chosen).catch(asErrorOf("file"));
      await showList();
      return keepTokens(api, made);
    },
    done: showRestored,
  });

/** @param {Api} api */
function newCampaignForm(api, card) {
  const rules = Object.entries(catalog.rule_sets).map(([key, { title }]) => [key, title]);
  const create = async (fields) => keepTokens(api, await api.post("campaigns", fields));
  async function openSample() {
    const made = await create({ name: "Sample: a chase", rules: form.control("rules")?.read() });
    await stageSample(made, api.signal);
    enter(made.gm_token);
  }
  const form = new Form({
    fields: [
      text("name", "Name", { always: true, example: "Smugglers of the Rim" }),
      choice("rules", "Rules", rules, { hint: "They cannot be changed later." }),
      text("seed", "Seed", { group: "For replays", hint: "Fixes the dice. Otherwise random." }),
    ],
    action: "Create campaign",
    buttons: button("Look round a sample", openSample),
    async submit(fields) {
      await guide(card, await create(fields), api.signal);
      card.parentElement.querySelector(".campaigns").remove();
    },
  });
  return form;
}

/** @param {Api} api */
export async function adminPage(api) {
  document.title = "Campaigns · Astrogate";
  adminToken.set(api.token);
  const list = h("ul.rows");

  async function open(campaign) {
    const kept = gmToken(campaign).get();
    const works = kept && (await new Api(kept, api.signal).get("clock").catch(() => false));
    const label = `Opened by the admin, ${realTime(Date.now())}`;
    const fresh = () => api.post(`campaigns/${campaign.id}/tokens`, { label });
    const token = works ? kept : (await fresh()).token;
    gmToken(campaign).set(token);
    enter(token);
  }

  const remove = (campaign) =>
    confirm(
      `Delete ${campaign.name}?`,
      `${factsOf(campaign)}. Nothing can bring it back.`,
      "Delete it",
      async () => {
        await api.delete(`campaigns/${campaign.id}`);
        await show();
      },
    );

  const row = (campaign) =>
    h(
      "li",
      h(".grow", h("strong", campaign.name), h("small", factsOf(campaign))),
      button("Open", () => open(campaign), { "aria-label": `Open ${campaign.name}` }),
      button("Delete", () => remove(campaign), {
        kind: "danger",
        "aria-label": `Delete ${campaign.name}`,
      }),
    );

  async function show(earlier = [], after) {
    const { items, next } = await api.get("campaigns", { after });
    const all = [...earlier, ...items];
    const more =
      next &&
      h(
        "li",
        button("More", () => show(all, next)),
      );
    redraw(list, all.length ? all.map(row) : h("li.note", "None yet."), more);
  }

  await show();
  const start = h("section.card", { "aria-label": "New campaign" });
  redraw(start, stepList("Campaign"), h("h2", "New campaign"), newCampaignForm(api, start).element);
  const restore = button("Restore from a file", () => restoreDialog(api, show));
  const others = h("section.card.campaigns", h("h2", "Campaigns"), list, h(".buttons", restore));
  // The first start makes one sample. Whoever has more has come to go on with one.
  return startPage(list.children.length > 1 ? [others, start] : [start, others]);
}
