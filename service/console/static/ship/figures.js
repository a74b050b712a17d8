// The figures of a quote, a jump or a repair, as the server gave them.

import { h } from "../dom.js";
import { count, percent, signed, span, withSpaces, titled } from "../format.js";

const SLIGHT_RISK = 0.01;

export const figure = (label, value, tone = "plain") =>
  h(`.figure.${tone}`, h("dt", label), h("dd", String(value ?? "?")));

/** @param {number} chance */
export const toneOf = (chance) => (chance >= 0.8 ? "good" : chance >= 0.5 ? "fair" : "bad");

/** @param {Schema["Modifier"][]} modifiers */
export function modifierChips(modifiers) {
  return modifiers.map(({ name, value, applies_to: target, inherited_from: from }) => {
    const helps = value > 0 === (target === "roll");
    const label = `${titled(name)} ${signed(value)}${target === "dc" ? " DC" : ""}`;
    return h(helps ? "span.chip.good" : "span.chip", from ? `${label}, from ${from}` : label);
  });
}

/**
 * Whichever of these the campaign's rules give.
 * @param {Jump | Schema["Quote"]} course
 */
function facts(course) {
  return [
    course.squares && count(course.squares, "square"),
    course.rounds && count(course.rounds, "round"),
    course.sectors && course.sectors > 1
      ? count(course.sectors, "sector")
      : course.proximity && titled(course.proximity),
    course.calculation_seconds && `${span(course.calculation_seconds, 2)} to calculate`,
    course.drive === "backup" && "backup drive",
  ];
}

/** @param {Schema["Odds"]} odds */
export const riskChips = ({ engine_stressed: stress, destroyed }) => [
  stress && h("span.chip.fair", `${percent(stress)} to stress the drive`),
  destroyed
    ? h(
        destroyed < SLIGHT_RISK ? "span.chip.fair" : "span.chip.bad",
        `${percent(destroyed)} to lose the ship`,
      )
    : destroyed === 0 && h("span.chip", "No risk of losing the ship"),
];

/** @param {string[] | null | undefined} assumed @param {Schema["Odds"] | null} [odds] */
function oddsDetails(assumed, odds) {
  const mishaps = Object.entries(odds?.mishaps ?? {})
    .filter(([, chance]) => chance)
    .sort((a, b) => b[1] - a[1])
    .map(([name, chance]) => `${titled(name)} ${percent(chance)}`);
  const topics = [assumed?.length && "estimates", mishaps.length && "odds of each mishap"];
  if (!topics.some(Boolean)) return null;
  return h(
    "details.aside",
    h("summary", titled(topics.filter(Boolean).join(", and "))),
    assumed?.length && h("p.facts", `Estimated: ${assumed.map(withSpaces).join(", ")}.`),
    h("p", mishaps.join(" · ")),
  );
}

/**
 * The date of arrival, and how it fits the ship's deadlines and supplies.
 * @param {Schema["Quote"] | Schema["Alternative"]} course
 */
export function timingLine({
  timing,
  deadlines,
  missed_elsewhere: missed,
  supplies_spare_seconds: spare = 0,
}) {
  const fallsShort =
    spare < 0 || missed.length || deadlines.some((each) => each.spare_seconds < 0);
  return timing && h(fallsShort ? "p.facts.error" : "p.facts", timing);
}

/** @param {Jump | Schema["Quote"]} course */
export function courseFigures(course) {
  const quote = "odds" in course ? course : null;
  const [odds, travel] = [quote?.odds, course.travel_seconds];
  return [
    h(
      "dl.figures",
      figure("DC", course.dc),
      figure("Time", travel && span(travel, 2)),
      quote &&
        figure("Odds", odds && percent(odds.success), odds ? toneOf(odds.success) : "plain"),
    ),
    h("p.facts", facts(course).filter(Boolean).join(" · ")),
    quote && timingLine(quote),
    h(".chips", modifierChips(course.modifiers), odds && riskChips(odds)),
    course.dc === null &&
      quote &&
      h("p.facts", "The DC, and the risk to the ship, cannot be known before the attempt."),
    oddsDetails(course.assumed, odds),
  ];
}

/** @param {Schema["Roll"][]} rolls */
export function rollChips(rolls) {
  return rolls.map(({ ship, name, total, dice, faces, supplied, sure, complication }) => {
    // Players get only the total of the GM's rolls, whoever threw them.
    const how = faces ? `${dice}: ${faces.join(" ")}` : sure ? "no dice" : supplied && "the table's";
    const notes = [how, complication && "complication"].filter(Boolean).join(", ");
    const label = `${titled(name)} ${total}${notes && ` (${notes})`}`;
    return h("span.chip", ship ? `${ship}: ${label}` : label);
  });
}
