// The fields of the Saga rule set.

import { choice, flag, maybe, number } from "./fields.js";

export const saga = {
  title: "Saga",
  driveStates: ["ok", "stressed"],
  houseRules: [
    choice("diagonals", "A diagonal step costs", [
      ["double", "Two squares"],
      ["single", "One square"],
    ]),
  ],
  sheet: [
    number("astrogation", "Astrogation bonus", { example: "0" }),
    number("mechanics", "Mechanics bonus", { example: "0" }),
    flag("trained_pilot", "Trained pilot", { initial: true }),
  ],
  condition: [],
  circumstances: [
    flag("in_combat", "In combat"),
    flag("moving", "Moving"),
    choice("rushed", "Rushed", [
      [0, "No"],
      [1, "One step"],
      [2, "Two steps"],
    ]),
    number("slowed_days", "Days added", { example: "0" }),
  ],
  course: [
    number("squares", "Squares", { example: "From the map" }),
    number("stop_after", "Stop after squares", { example: "All the way" }),
  ],
  repair: [
    flag("rushed", "Rushed"),
    maybe("docked", "Docked", "If at a system"),
    number("unskilled_aid", "Untrained hands", { example: "0" }),
    number("trained_aid", "Trained helpers", { example: "0" }),
  ],
  repairRoll: "mechanics",
  crewRolls: [],
  gmRolls: ["overstress"],
};
