// The game clock, and the GM's controls for it.

import { refusal } from "../api.js";
import { h, redraw } from "../dom.js";
import { CONTROLS } from "../forms/controls.js";
import { flag, span } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { tick } from "../game/live.js";
import { button, showError, toast } from "../widgets/buttons.js";
import { confirm } from "../widgets/dialog.js";
import { dayOf, hourOf } from "../format.js";

const RATES = [
  [0, "Paused"],
  [1, "Real time"],
  [7, "A week a day"],
  [24, "A day an hour"],
  [60, "An hour a minute"],
  [1440, "A day a minute"],
  [3600, "An hour a second"],
  [86_400, "A day a second"],
];

/** @param {Game} game */
export function clockFace(game) {
  const face = h(".clock", { role: "timer", "aria-label": "Game time" });
  tick(game, () => redraw(face, h("strong", dayOf(game.now)), " ", h("span", hourOf(game.now))));
  game.watch(
    () => game.clock.rate > 0,
    (running) => face.classList.toggle("running", running),
  );
  return face;
}

/** @param {Game} game */
function rateSelect(game) {
  const { input, read, write } = CONTROLS.choice({ options: RATES });
  input.ariaLabel = "The clock's pace";
  input.addEventListener("change", async () => {
    await game.after(game.clockApi.patch("clock", { rate: read() })).catch(showError);
    // It may have been refused, or have paused again at once.
    write(game.clock.rate);
  });
  game.watch(() => game.clock.rate, write);
  return input;
}

/**
 * Undo the step that is `expected`, or else the latest. It asks first if much goes with it.
 * @param {Game} game @param {string | null} [expected] @param {() => void} [done]
 */
export async function takeBack(game, expected, done) {
  await game.refresh();
  const step = expected ?? game.clock.undo;
  async function undo() {
    // The step may have changed while the question was open.
    if (step !== game.clock.undo)
      throw new Error("Something else has happened since. Press Undo by the clock to see what.");
    const { undone } = await game.after(game.api.post("undo"));
    done?.();
    toast(`Took back ${undone}.`);
  }
  const warning = step === game.clock.undo && game.clock.undo_warning;
  if (!warning) return undo();
  confirm(`Take back ${step}?`, warning, "Take it all back", undo);
}

/** @param {Game} game */
function undoButton(game) {
  const element = button("Undo", () => takeBack(game));
  game.watch(
    () => game.clock.undo,
    (step) => {
      element.disabled = step === null;
      element.title = step ? `Take back ${step}` : "";
    },
  );
  return element;
}

/** @param {Game} game */
const advance = (game, body) => game.after(game.clockApi.post("clock/advance", body));

/** @param {Game} game */
function nextButton(game) {
  function sayNothingIsDue() {
    const waiting = game.ships.find((ship) => ship.waiting_for);
    if (waiting)
      toast(`${waiting.name} is waiting for a roll. Answer it, and the clock can go on.`);
    else toast(game.isGm ? "Nothing is due." : "Nothing that this view knows of is due.");
  }
  async function next() {
    const before = game.clock.now;
    try {
      const { now, events, next: more } = await advance(game, { next: true });
      if (now === before && !events.length && !more) sayNothingIsDue();
    } catch (problem) {
      if (problem.code !== "only_secrets_due") throw problem;
      if (!game.isGm || game.ships.some((ship) => ship.waiting_for)) return sayNothingIsDue();
      const note = "The players see how far the clock moves, and may guess a distance from it.";
      confirm("Only secret things are due", note, "Go to the next one", () =>
        advance(game, { next: "any" }),
      );
    }
  }
  return button("Next", next, { title: "Go to the next thing that happens" });
}

/** @param {Game} game */
function advanceForm(game) {
  async function submit({ by, ...options }) {
    const date = by.match(/^(?:to |until )?(day\s*\d.*)/i)?.[1];
    const before = game.now;
    const { now, next } = await advance(game, { ...options, ...(date ? { to: date } : { by }) });
    if (date && now <= before && !next) throw refusal("by", `The clock is already past ${date}.`);
  }
  const description = "A length of time such as 3d 4h, or a date such as Day 25";
  const form = new Form({
    fields: [
      span("by", "Advance by", {
        initial: "1 day",
        always: true,
        description,
        example: "3d, Day 25",
      }),
      flag("stop_for_party", "Stop for party"),
    ],
    action: "Advance",
    submit,
  });
  // Its error hangs over the map.
  form.element.addEventListener("focusout", ({ relatedTarget }) => {
    if (!form.element.contains(relatedTarget)) form.show(null);
  });
  return form.element;
}

/**
 * Table view has no Undo, since the step to take back may be one that it cannot show.
 * @param {Game} game
 */
export const clockControls = (game) =>
  h(
    ".clock-controls",
    advanceForm(game),
    nextButton(game),
    game.isGm && undoButton(game),
    rateSelect(game),
  );
