// The fields of each request, for one campaign's rules and one token's role. The server lists
// them (see catalog.js), so a new field or rule set needs nothing here.

import { rulesOf } from "../catalog.js";
import { flag, inGroup, place, roll, ship } from "./fields.js";

const MORE = "Distance and more";
const DICE = "The table's own dice";
const GROUPS = { course: MORE, condition: "Condition" };
const LONG_LABEL = 26;
/** Served fields that have controls of their own. */
const OWN_CONTROLS = ["location", "to", "follow", "redirect", "posted", "off_map", "from", "with"];

/** @param {Game} game */
export const mayRoll = (game) => game.isGm || game.campaign.house_rules.player_rolls;

export const fromServed = ({ key, type, label, description, blank, hint, choices, section }) => ({
  key,
  type,
  label,
  description,
  hint,
  blank,
  example: blank,
  options: choices.map((choice) => [choice.value, choice.label]),
  group: GROUPS[section],
  wide: type === "flag" && label.length > LONG_LABEL,
});

/**
 * The flags come last or first, so that they sit together.
 * @param {Game} game
 */
function served(game, form, { flagsFirst = false } = {}) {
  const rank = ({ type }) => Number((type === "flag") !== flagsFirst);
  const fields = rulesOf(game)[form];
  return fields
    .filter(({ key, gm_only }) => !OWN_CONTROLS.includes(key) && (game.isGm || !gm_only))
    .map(fromServed)
    .sort((a, b) => rank(a) - rank(b));
}

/** @param {Game} game */
export const houseRuleFields = (game) =>
  served(game, "house_rules").map((field) => ({ ...field, key: `house_rules/${field.key}` }));

/** @param {Game} game */
export function shipFields(game) {
  const withDefault = (field) => {
    const value = rulesOf(game).sheet_defaults[field.key];
    const typed = ["text", "number"].includes(field.type);
    return typed ? { ...field, example: field.example ?? value } : { ...field, initial: value };
  };
  const fields = served(game, "ship", { flagsFirst: true }).map(withDefault);
  const comesFirst = ({ key }) => ["rename", "like"].includes(key);
  return [
    ...fields.filter(comesFirst).map((field) => ({ ...field, wide: true })),
    place(game.api, "location", "Location"),
    ...fields.filter((field) => !comesFirst(field)),
  ];
}

/**
 * The rolls that come after the astrogation check.
 * @param {Game} game
 */
export function laterRollFields(game) {
  const { crew_rolls: crewRolls, gm_rolls: gmRolls } = rulesOf(game);
  const names = [...(mayRoll(game) ? crewRolls : []), ...(game.isGm ? gmRolls : [])];
  return inGroup(
    DICE,
    names.map((name) => roll(name, { example: "Thrown" })),
  );
}

export const checkField = (name) => roll(name, { example: "Dice plus skill" });

/**
 * All of a jump but where it goes. A follower copies its course, and so cannot shape it.
 * @param {Game} game
 */
export function circumstanceFields(game, { following = false } = {}) {
  const applies = ({ key, group }) =>
    key === "drive" ? game.ship?.backup_hyperdrive : !(following && group === MORE);
  const announce = "Post it even if the ship or a world is hidden";
  return [
    flag("posted", "Unposted course", { inverted: true }),
    ...served(game, "jump", { flagsFirst: true }).filter(applies),
    mayRoll(game) && checkField("astrogation"),
    game.isGm && flag("announced", announce, { group: MORE, wide: true }),
    ...laterRollFields(game),
  ].filter(Boolean);
}

/**
 * A hidden ship's course, or one to a hidden world, is posted only by an outright `true`.
 * @param {Game} game @param {Options} fields
 */
export const asOrder = (game, { announced, ...fields }) => ({
  ship: game.selected,
  ...(announced && { posted: true }),
  ...fields,
});

/** @param {Game} game */
export const destinationField = (game) =>
  place(game.api, "to", "Destination", { example: "A system or a grid square" });

/** @param {Game} game */
export const rescueField = (game) =>
  ship(game.api, "to/ship", "Go to a ship", { group: MORE, hint: "In place of the destination." });

/** @param {Game} game */
export const repairFields = (game) => [
  ...served(game, "repair", { flagsFirst: true }),
  mayRoll(game) && { ...checkField(rulesOf(game).repair_roll), hint: "One for each try: 14, 9" },
];
