// Comparing plans for a trip, and flying one as a voyage.

import { rulesOf } from "../catalog.js";
import { h, redraw } from "../dom.js";
import { choice, date, inGroup, names } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { asOrder, circumstanceFields, destinationField, rescueField } from "../forms/requests.js";
import { button } from "../widgets/buttons.js";
import { percent, placeName, span } from "../format.js";
import { whileFactsChange } from "../game/live.js";
import { figure, riskChips, timingLine, toneOf } from "./figures.js";
import { sendOrder, shareDestination } from "./jumps.js";
import { convoyField } from "./together.js";

const REPLAN_SECONDS = 15;
const CHANCES = [0, 0.5, 0.75, 0.9, 0.95, 0.99, 1].map((chance) => [
  chance,
  chance ? percent(chance) : "Any",
]);

/** @param {(Schema["Leg"] | Schema["LegAhead"])[]} legs */
export const legList = (legs) =>
  h(
    "ol.legs",
    legs.map(({ to, dc, chance }) => h("li", placeName(to), h("small", `DC ${dc} · ${percent(chance)}`))),
  );

/** @param {Game} game */
const draw = (game, { legs }) => game.set({ preview: [legs[0].from, ...legs.map(({ to }) => to)] });

/** @param {Game} game @param {Schema["Alternative"]} plan */
function planCard(game, plan, title) {
  const fly = () => sendOrder(game, "voyages", plan.voyage, plan);
  const { order } = plan.legs[0];
  const flyFirst = async () =>
    sendOrder(game, "jumps", order, await game.api.ask("quotes", order));
  const show = () => draw(game, plan);
  return h(
    "section.card.plan",
    { "aria-label": title, onpointerenter: show, onfocusin: show },
    h("h3", title),
    h(
      "dl.figures",
      figure("Jumps", plan.legs.length),
      figure("Time", span(plan.total_seconds, 2)),
      figure("Odds", percent(plan.chance), toneOf(plan.chance)),
    ),
    h(".chips", riskChips(plan.odds)),
    timingLine(plan),
    legList(plan.legs),
    h(
      ".buttons",
      button("Fly this plan", fly),
      plan.legs.length > 1 && button("First jump only", flyFirst),
    ),
  );
}

/** @param {Schema["Plan"]} best */
function titleOf(best, { arrive_by: date }) {
  if (date) return best.voyage.arrive_by ? `The safest by ${date}` : `Nothing arrives by ${date}`;
  return best.meets_min_chance
    ? "Best plan"
    : `The safest, though under ${percent(best.min_chance)}`;
}

/** @param {Game} game */
function fieldsFor(game) {
  const circumstances = circumstanceFields(game).filter(
    ({ key }) => !rulesOf(game).chosen_by_plans.includes(key),
  );
  return [
    destinationField(game),
    convoyField(game),
    choice("min_chance", "Odds of at least", CHANCES, { initial: 0.9, wide: true }),
    rulesOf(game).plans_to_a_date &&
      date("arrive_by", "Or the safest way that arrives by", {
        example: "Day 30",
        wide: true,
        datesOnly: true,
      }),
    ...inGroup("Via and avoid", [
      names("via", "Via", { hint: "One place a line, in order." }),
      names("avoid", "Avoid", { hint: "Systems, squares, sectors or regions, one a line." }),
    ]),
    ...circumstances.map((field) => ({ ...field, group: field.group ?? "Circumstances" })),
    rescueField(game),
  ];
}

/** @param {Game} game */
export function planOrder(game, signal) {
  const cards = h(".plans", { "aria-live": "polite" });

  let asked = 0;
  let shown;

  function clear() {
    asked++;
    shown = null;
    if (!cards.firstChild) return;
    redraw(cards);
    game.set({ preview: [] });
  }

  async function show(fields) {
    const mine = ++asked;
    const best = await game.api.ask("plans", asOrder(game, fields));
    if (signal.aborted || mine !== asked) return;
    cards.ariaBusy = null;
    if (JSON.stringify(best) === shown) return;
    shown = JSON.stringify(best);
    const other = (plan, at) => planCard(game, plan, `Alternative ${at + 1}`);
    redraw(cards, planCard(game, best, titleOf(best, fields)), best.alternatives.map(other));
    draw(game, best);
  }

  async function compare(fields) {
    await show(fields);
    cards.scrollIntoView({ block: "nearest" });
  }

  /** Their dates, deadlines and odds go by the clock, and by what else has happened. */
  function refresh() {
    if (!cards.firstChild || form.element.ariaBusy) return;
    show(form.read()).catch((problem) => {
      clear();
      form.show(problem);
    });
  }

  const form = new Form({ fields: fieldsFor(game), action: "Compare plans", submit: compare });
  shareDestination(game, form, signal);
  // Plans for other options, or for a ship or a map that has changed, must not be flown.
  form.element.addEventListener("input", clear);
  game.on("destination", clear, signal);
  game.on("compare", () => form.attempt(compare), signal);
  const sheet = () => ({ ...game.ship, supplies_seconds: null });
  game.watch(() => [sheet(), game.campaign.house_rules, game.map_version], clear, signal);
  whileFactsChange(game, signal, refresh, REPLAN_SECONDS);
  game.watch(
    () => game.clock.rate || game.clock.now,
    () => (cards.ariaBusy = cards.firstChild ? "true" : null),
    signal,
  );
  signal.addEventListener("abort", () => queueMicrotask(clear));
  return Object.assign(form, { pane: h(".planning", form.element, cards) });
}
