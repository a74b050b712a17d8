// A new campaign's first steps: the party's ship and the players' link, or else a sample.

import { Api, named } from "../api.js";
import { catalog } from "../catalog.js";
import { h, redraw } from "../dom.js";
import { choice, place, text } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { fromServed } from "../forms/requests.js";
import { enter, linkFor } from "../session.js";
import { reachNote } from "../setup/links.js";
import { button, copyable } from "../widgets/buttons.js";

const STEPS = ["Campaign", "Ship", "Players"];
const HOUR = 3600;

export const stepList = (current) =>
  h(
    "ol.steps",
    STEPS.map((step) => h("li", { "aria-current": step === current ? "step" : undefined }, step)),
  );

/**
 * The rule set's figures for a capable crew, without those that a stock ship brings.
 * @param {Schema["NewCampaign"]} made @param {Schema["Model"]} model
 */
const crewOf = ({ rules }, model) =>
  Object.fromEntries(
    Object.entries(catalog.rule_sets[rules].starter_sheet).filter(([key]) => !(key in model.fields)),
  );

/** @param {Api} api @param {Schema["NewCampaign"]} made */
async function shipStep(api, made, next) {
  const { items: models } = await api.get("models");
  const crew = crewOf(made, models[0]);
  const skills = catalog.rule_sets[made.rules].ship
    .filter(({ key }) => key in crew)
    .map((field) => ({ ...fromServed(field), always: true }));
  const kinds = models.map(({ name }) => [name, name]);
  const form = new Form({
    fields: [
      text("name", "Ship's name", { always: true, example: "Wayward Son" }),
      choice("like", "Model", kinds, { always: true }),
      place(api, "location", "It starts at", { always: true }),
      ...skills,
    ],
    values: { location: "Coruscant", ...crew },
    action: "Add the ship",
    buttons: button("Skip", () => next()),
    async submit({ name, ...fields }) {
      await api.put(named("ships", name), { ...fields, party: true });
      next();
    },
  });
  const note = "The skills are a capable crew's. Give your own now, or later with Edit.";
  return [stepList("Ship"), h("h2", "The party's ship"), h("p.note", note), form.element];
}

/** @param {Schema["NewCampaign"]} made */
const playersStep = (made) => [
  stepList("Players"),
  h("h2", "Send your players this link"),
  h("p.note", "It shows only what their characters know, and lets them fly the party's ships."),
  copyable("The players' link", linkFor(made.player_token)),
  reachNote(),
  h("h2", "A larger map"),
  h(
    "p.note",
    "You begin with the best-known systems. For thousands, find a fan catalogue such as sw_galaxy_map on GitHub, and drop its CSV file on the campaign's page. A spreadsheet of your own worlds will do too.",
  ),
  h(
    ".buttons",
    button("Open the campaign", () => enter(made.gm_token), { kind: "primary" }),
  ),
];

/**
 * Fill `card` with the steps that follow the making of a campaign.
 * @param {Schema["NewCampaign"]} made
 */
export async function guide(card, made, signal) {
  const show = (content) => {
    redraw(card, content);
    card.querySelector("input").focus();
  };
  show(await shipStep(new Api(made.gm_token, signal), made, () => show(playersStep(made))));
}

/**
 * The party flees Tatooine with a Star Destroyer on its trail, and a hunter waits unseen.
 * @param {Schema["NewCampaign"]} made
 */
export async function stageSample(made, signal) {
  const api = new Api(made.gm_token, signal);
  const crew = crewOf(made, (await api.get("models")).items[0]);
  const add = (name, like, location, more) =>
    api.put(named("ships", name), { like, location, ...crew, ...more });
  await add("Wayward Son", "YT-1300", "Tatooine", { party: true });
  await add("Relentless", "Star Destroyer", "Tatooine", { sure: true });
  await add("Night Heron", "Firespray", "Alderaan", { hidden: true });
  const jump = await api.post("jumps", { ship: "Wayward Son", to: "Alderaan", sure: true });
  const travel = jump.travel_seconds ?? 0;
  await api.post("clock/advance", { to: jump.departs_at + Math.round(travel / 4 / HOUR) * HOUR });
  await api.post("pursuits", { ship: "Relentless", quarry: "Wayward Son" });
  await api.post("clock/advance", { by: Math.round(travel / 4 / HOUR) * HOUR });
  const due = { ship: "Wayward Son", place: "Alderaan", audience: "players" };
  await api.post("agenda", { in: travel, note: "Deliver the plans", ...due });
}
