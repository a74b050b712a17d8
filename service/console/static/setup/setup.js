// The GM's setup: links, the campaign itself, house rules, the map and webhooks.

import { h } from "../dom.js";
import { text } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { houseRuleFields } from "../forms/requests.js";
import { toast } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { tabs } from "../widgets/tabs.js";
import { discordPane } from "./discord.js";
import { linksPane } from "./links.js";
import { mapPane } from "./map-pane.js";
import { storageSection } from "./storage.js";
import { webhooksPane } from "./webhooks.js";

/** @param {Game} game */
function settingsForm(game, fields, values) {
  const form = new Form({
    fields,
    values,
    action: "Save",
    async submit(changes) {
      await game.after(game.api.patch("campaign", changes));
      form.markSaved();
      noteChanges();
      toast("Saved.");
    },
  });
  const noteChanges = () =>
    form.element.toggleAttribute("data-unsaved", Object.keys(form.read()).length > 0);
  for (const type of ["input", "change", "click"]) form.element.addEventListener(type, noteChanges);
  return form.element;
}

/** @param {Game} game */
function campaignPane(game) {
  return h(
    ".stack",
    settingsForm(game, [text("name", "Campaign name")], game.campaign),
    storageSection(game),
  );
}

/** @param {Game} game */
function houseRulesPane(game) {
  const rules = game.campaign.house_rules;
  const start = rules.calendar;
  const calendar = start && `Day ${start.day}, ${start.year} ${start.era}`;
  return settingsForm(game, houseRuleFields(game), { house_rules: { ...rules, calendar } });
}

const PANES = {
  Links: linksPane,
  Campaign: campaignPane,
  "House rules": houseRulesPane,
  Map: mapPane,
  Webhooks: webhooksPane,
  Discord: discordPane,
};

/** @param {Game} game */
export function openSetup(game, first = "Links") {
  const closing = new AbortController();
  const { element } = tabs("Setup", PANES, game, { signal: closing.signal, first });
  openDialog("Setup", element, "broad").addEventListener("close", () => {
    closing.abort();
    game.tell("setup closed");
  });
}
