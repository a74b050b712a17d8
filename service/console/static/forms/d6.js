// The fields of the D6 rule set.

import { choice, flag, maybe, names, number, table, text } from "./fields.js";

const words = (list) => list.trim().split(/\s+/);

const REGIONS = words(`inner_core core colonies inner_rim expansion_region mid_rim outer_rim
  unknown_space`);
export const DEVELOPMENTS = words("industrial developing fringe charted_only uncharted");
const PROXIMITIES = words(`same_system adjacent_system same_sector across_sector border_world
  adjacent_sector`);
const MAPPED = "From the map";

const dice = (key, label) => text(key, label, { example: "2D" });

const bothEnds = (field) => [field("origin", "Origin"), field("destination", "Destination")];

export const d6 = {
  title: "D6",
  driveStates: words("ok light_damage heavy_damage disabled burnt_out overloaded"),
  houseRules: [
    choice("wild_die", "The wild die", [
      ["explode", "Explodes on a 6"],
      ["drop", "Explodes, and a 1 drops dice"],
      ["off", "Is a plain die"],
    ]),
    table("regions", "Regions", {
      example: "Hutt Space: Mid Rim\nInner Rim: 50%",
      hint: "One a line: the region that it counts as, or what it adds to travel time.",
    }),
  ],
  sheet: [
    dice("astrogation", "Astrogation"),
    dice("piloting", "Piloting"),
    dice("repair", "Repair"),
    dice("survival", "Survival"),
    dice("hull", "Hull"),
    flag("nav_computer", "Nav computer", { initial: true }),
    flag("charts", "Star charts", { initial: true }),
    flag("long_range_sensors", "Long-range sensors"),
    names("private_charts", "Private charts", { hint: "One place a line." }),
  ],
  condition: [choice("damage", "Damage", words("none light heavy severe destroyed"))],
  circumstances: [
    flag("mass_shadow", "In a mass shadow"),
    flag("cached", "Cached coordinates"),
    number("travel_hours_added", "Travel hours added", { example: "0, or −2 to cut" }),
    number("calculation_minutes_added", "Calculation minutes added", {
      example: "0, or −2 to cut",
    }),
  ],
  course: [
    choice("proximity", "Proximity", PROXIMITIES, { blank: MAPPED }),
    number("sectors", "Sectors", { example: MAPPED }),
    maybe("trade_route", "Trade route", MAPPED),
    number("trade_route_discount", "Route saves (%)", { example: MAPPED }),
    ...bothEnds((end, label) =>
      choice(`${end}/region`, `${label} region`, REGIONS, { blank: MAPPED }),
    ),
    ...bothEnds((end, label) =>
      choice(`${end}/development`, `${label} development`, DEVELOPMENTS, { blank: MAPPED }),
    ),
    ...bothEnds((end, label) => maybe(`${end}/charted`, `${label} charted`, MAPPED)),
    flag("waive_range", "Waive sensor range", { gm: true }),
  ],
  repair: [flag("facilities", "Workshop and materials")],
  repairRoll: "repair",
  crewRolls: words("piloting fine_tune survival"),
  gmRolls: words(`mishap mishap_row distance truncated damage hull crew_damage system_hit sublight
    off_course drift hazard_charted bounty dwarf_system debris_diameter dwarf_diameter
    dwarf_distance dwarf_has_star system_distance planets system_status other_ship`),
  redirects: true,
  surveys: true,
};
