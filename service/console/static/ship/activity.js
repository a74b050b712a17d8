// What the selected ship is doing, and the ways to stop or change it.

import { activityPath, catalog } from "../catalog.js";
import { h, redraw } from "../dom.js";
import { tick } from "../game/live.js";
import { button } from "../widgets/buttons.js";
import { moment, placeName, span, titled } from "../format.js";
import { courseFigures, figure, modifierChips, rollChips } from "./figures.js";
import { jumpButtons } from "./corrections.js";
import { sendOrder } from "./jumps.js";
import { legList } from "./plans.js";
import { ambushCards, ambushesOf } from "./ambushes.js";
import { cachedJumpsCard } from "./charts.js";

/** @param {Game} game */
const callOff = (game, kind, { id }) =>
  h(
    ".buttons",
    button(`Call off the ${catalog.activities[kind].name}`, () => game.after(game.api.delete(activityPath({ kind, id })))),
  );

const card = (title, ...content) =>
  h("section.card", { "aria-label": title }, h("h3", title), content);

/**
 * `showProgress` keeps it moving with the clock.
 * @param {string} verb @param {number} start @param {number} end
 */
const progress = (verb, start, end) =>
  h(
    ".progress",
    { "data-start": start, "data-end": end },
    h("progress", { "aria-label": verb }),
    h("small", `${verb} ${moment(end)}`, h("span")),
  );

function showProgress(bar, now) {
  const [start, end] = [Number(bar.dataset.start), Number(bar.dataset.end)];
  bar.querySelector("progress").value = (now - start) / Math.max(1, end - start);
  bar.querySelector("span").textContent = now < end ? `${span(end - now, 2)} to go` : "";
}

/** @param {Jump | Schema["Repair"]} activity */
function checkLine({ check }) {
  const verdict = check?.success ? "a success" : "a failure";
  return check && h(check.success ? "p.good" : "p.bad", `The check is ${check.total}: ${verdict}.`);
}

/** @param {Schema["Outcome"]} outcome */
function outcomeLines(outcome) {
  const details = [
    ...(outcome.mishaps ?? []).map(({ name }) => titled(name)),
    outcome.surroundings && titled(outcome.surroundings.kind),
    outcome.interdicted_by && `Pulled out by ${outcome.interdicted_by}`,
    outcome.engine_stressed && "Drive stressed",
    outcome.damage && outcome.damage !== "none" && `Damage: ${outcome.damage}`,
  ];
  const result = outcome.result === "arrived" ? "Arrives at" : "Comes out at";
  return [
    h("p", `${result} ${placeName(outcome.location)} on ${moment(outcome.at)}.`),
    h(
      ".chips",
      details.filter(Boolean).map((detail) => h("span.chip.bad", detail)),
    ),
  ];
}

/**
 * A GM is sent the whole of a jump at once, with what has yet to happen.
 * @param {Jump} jump
 */
const secrets = (jump) =>
  h(
    ".secret-outcome",
    h("h4", "For the GM's eyes"),
    checkLine(jump),
    jump.outcome ? outcomeLines(jump.outcome) : h("p", "How it ends depends on the crew's roll."),
    h(
      "details.aside",
      h("summary", "The whole story, secrets included"),
      h("p", jump.summary),
      h(".chips", rollChips(jump.rolls)),
    ),
  );

/** @param {Jump} jump */
function jumpProgress(jump) {
  const { departs_at: departs, arrives_at: arrives, status } = jump;
  if (status === "calculating")
    return progress("Leaves", departs - jump.calculation_seconds, departs);
  if (status === "waiting") return h("p.fair", "It goes no further until the crew has rolled.");
  if (arrives === null) return h("p.facts", "The crew does not know when it will come out.");
  return progress("Due", departs, arrives);
}

/** @param {Game} game @param {Jump} jump */
function jumpCard(game, jump) {
  const { following, towards } = jump;
  const notes = [
    jump.with.length && `${jump.ship} with ${jump.with.join(", ")}`,
    following && `Following ${following}`,
    towards && `On the way to ${placeName(towards)}`,
  ];
  const aloud = jump.id === game.doing.activity?.id && game.doing.read_aloud;
  return card(
    jump.status === "calculating" ? "Calculating" : "Jump",
    h("p.course", `${placeName(jump.from)} → ${placeName(jump.to)}`),
    h("p.facts", notes.filter(Boolean).join(" · ")),
    jumpProgress(jump),
    courseFigures(jump),
    game.isGm ? secrets(jump) : [checkLine(jump), h(".chips", rollChips(jump.rolls))],
    aloud && h("details.aside", h("summary", "Read it aloud"), h("p", aloud)),
    game.can("interrupt") && jumpButtons(game, jump),
  );
}

/** @param {Game} game @param {Schema["Repair"]} repair */
function repairCard(game, repair) {
  const { next_check_at: next, seconds_per_check: each } = repair;
  return card(
    `Repair of the ${repair.drive} drive`,
    next !== null && progress("Next check", next - each, next),
    h(
      "dl.figures",
      figure("DC", repair.dc),
      figure("Successes", `${repair.successes} of ${repair.successes_needed}`),
      figure("A check", span(each, 2)),
    ),
    h(".chips", modifierChips(repair.modifiers)),
    checkLine(repair),
    callOff(game, "repair", repair),
  );
}

/** @param {Game} game @param {Schema["Survey"]} survey */
const surveyCard = (game, survey) =>
  card(
    "Survey",
    progress("Done", survey.started_at, survey.ends_at),
    callOff(game, "survey", survey),
  );

/** @param {Game} game @param {Schema["Pursuit"]} pursuit */
const goAnyway = (game, { id, risk }) =>
  button("Go anyway", () => game.after(game.api.patch(`pursuits/${id}`, { accept_risk: risk })));

/** @param {Game} game */
const spring = (game, { id }) =>
  button("Spring the trap", () => game.after(game.api.patch(`pursuits/${id}`, { tail: false })));

/**
 * For standing orders, and any kind of activity that has no card of its own.
 * @param {Game} game
 */
const plainCard = (game, order, kind) =>
  card(
    titled(kind),
    h("p", order.summary),
    order.ahead && legList(order.ahead),
    order.reason === "too_risky" && h(".buttons", goAnyway(game, order)),
    order.status === "tailing" && h(".buttons", spring(game, order)),
    callOff(game, kind, order),
  );

/** @param {Game} game @param {Schema["Voyage"]} voyage */
function haltedCard(game, { summary, resume: order }) {
  const resume = async () =>
    sendOrder(game, "voyages", order, await game.api.ask("plans", order));
  return card("Halted voyage", h("p", summary), h(".buttons", button("Resume the voyage", resume)));
}

const CARDS = { jump: jumpCard, repair: repairCard, survey: surveyCard };

/** @param {Game} game */
export function activityCards(game) {
  const cards = h(".activity");
  const move = () =>
    cards.querySelectorAll(".progress").forEach((bar) => showProgress(bar, game.now));
  // A redirect is calculated while the jump before it runs on.
  const isRedirect = ({ id, ship }) =>
    ship === game.selected && id !== game.ship?.activity?.id && id !== game.doing.carried_on?.id;
  const pick = () => ({
    ...game.doing,
    redirects: game.jumps.filter(isRedirect),
    ...ambushesOf(game),
  });
  game.watch(pick, ({ ship, standing, activity, redirects, carried_on: carried, ...rest }) => {
    const [order, doing] = [ship?.standing_order?.kind, ship?.activity?.kind];
    redraw(
      cards,
      order && standing && plainCard(game, standing, order),
      doing && activity && (CARDS[doing] ?? plainCard)(game, activity, doing),
      redirects.map((jump) => jumpCard(game, jump)),
      carried && jumpCard(game, carried),
      rest.halted?.resume && !standing && haltedCard(game, rest.halted),
      ambushCards(game, rest),
      cachedJumpsCard(game, rest.cached_jumps),
    );
    move();
  });
  tick(game, move);
  return cards;
}
