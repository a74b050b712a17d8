// What is coming, and the dialogs that put things on the agenda.

import { h, redraw } from "../dom.js";
import { moment } from "../format.js";
import { isDate } from "../forms/controls.js";
import { choice, date, flag, inGroup, place, several, ship, span, text } from "../forms/fields.js";
import { asOrder, circumstanceFields } from "../forms/requests.js";
import { button } from "../widgets/buttons.js";
import { askFirst, formDialog } from "../widgets/dialog.js";
import { openRecap } from "./recap.js";

const TONES = { note: "warning", deadline: "warning", supplies: "bad", arrival: "good" };
const FEW_SHIPS = 6;
const KINDS = [
  ["jump", "One jump"],
  ["voyage", "A voyage, by the best plan"],
];

const whenField = (more = {}) => date("at", "When", { example: "Day 30, or 3 days", ...more });

const repeatFields = () =>
  inGroup("Repeat", [
    span("every", "Every", { example: "Once" }),
    date("until", "Until", { example: "For ever", datesOnly: true }),
  ]);

/** @param {Game} game */
const noteFields = (game, more = {}) => [
  text("note", "Note", { wide: true, ...more }),
  whenField(more),
  game.isGm && flag("shared", "Tell the players"),
  ship(game.api, "audience/ship", "The crew of", { group: "For one crew alone" }),
  ...inGroup("Make it a deadline", [
    ship(game.api, "ship", "Ship"),
    place(game.api, "place", "Due at"),
  ]),
  ...repeatFields(),
];

/**
 * The API takes a date as `at` and a length of time as `in`. Here they are one field.
 * @param {Game} game @param {string} method @param {string} path @param {Options} fields
 */
async function send(game, method, path, { at, shared, ...body }) {
  const isSpan = at && !isDate(at);
  if (at !== undefined) body[isSpan ? "in" : "at"] = isSpan ? at.replace(/^in /i, "") : at;
  if (!body.audience?.ship && (shared !== undefined || body.audience))
    body.audience = shared || !game.isGm ? "players" : "gm";
  try {
    await game.after(game.api[method](path, body));
  } catch (problem) {
    for (const error of problem.errors ?? [])
      error.pointer = error.pointer.replace(/^\/in$/, "/at").replace(/^\/(jump|voyage)\//, "/");
    throw problem;
  }
}

/**
 * The server judges a trip from where its ship will be, and a repeat by a year of it.
 * @param {Promise<void>} sent @param {(risk: number) => Promise<void>} sendAnyway
 */
const askIfRefused = (sent, sendAnyway) =>
  sent.catch(async (problem) => {
    if (problem.code !== "too_risky") throw problem;
    await askFirst("Take the risk?", problem.message, "Schedule it anyway");
    return sendAnyway(problem.risk);
  });

/** @param {Game} game */
function addNote(game) {
  formDialog("Add a note or a deadline", {
    note: !game.isGm && "All the players see a note. Only its crew sees a ship's deadline.",
    fields: noteFields(game, { always: true }),
    action: "Add",
    submit: (body) => send(game, "post", "agenda", body),
  });
}

/** @param {Game} game */
function addTrip(game) {
  const name = game.selected;
  // Any of them may be beside it by then.
  const others = game.ships.filter((it) => it.hyperdrive && it.name !== name).map((it) => it.name);
  const group = others.length > FEW_SHIPS ? "Convoy" : undefined;
  formDialog(`Schedule a trip for ${name}`, {
    note: "The order is given, and rolled, when its time comes.",
    fields: [
      place(game.api, "to", "Destination", { always: true }),
      whenField({ always: true }),
      choice("kind", "How", KINDS, { always: true }),
      ...repeatFields().map((field) => ({ ...field, group: undefined })),
      others.length > 0 && several("with", "In convoy with", others, { group }),
      ...circumstanceFields(game).map((field) => ({
        ...field,
        group: field.group ?? "Circumstances",
      })),
    ],
    action: "Schedule",
    async submit({ kind, at, every, until, ...fields }) {
      const order = { ...asOrder(game, fields), ship: name };
      const schedule = (if_risky) =>
        send(game, "post", "agenda", { at, every, until, [kind]: { ...order, if_risky } });
      await askIfRefused(schedule("ask"), () => schedule("accept"));
    },
  });
}

/** @param {Game} game @param {Schema["AgendaItem"]} entry */
function edit(game, entry) {
  const path = `agenda/${entry.id}`;
  formDialog(`Edit this ${entry.kind}`, {
    note: !entry.note && entry.summary,
    fields: entry.note ? noteFields(game) : [whenField(), ...repeatFields()],
    values: { ...entry, shared: entry.audience === "players" },
    action: "Save",
    submit: (changes) =>
      askIfRefused(send(game, "patch", path, changes), (risk) =>
        send(game, "patch", path, { ...changes, accept_risk: risk }),
      ),
    removeNote: game.isGm ? "Undo brings it back." : "It will not happen.",
    remove: () => game.after(game.api.delete(path)),
  });
}

/** @param {Game} game @param {Schema["AgendaItem"]} item */
function line(game, item) {
  const isSecret = item.audience === "gm";
  const notes = [moment(item.at), isSecret && "GM only", item.by && `by ${item.by}`];
  return h(
    `li.event.trace.${isSecret ? "unposted" : (TONES[item.kind] ?? "neutral")}`,
    h("time", notes.filter(Boolean).join(" · ")),
    h("p", item.summary),
    item.editable && button("Edit", () => edit(game, item), { kind: "small", "data-key": item.id }),
  );
}

/** @param {Game} game */
export function agendaPanel(game, signal) {
  const buttons = h(".buttons.note");
  const list = h("ol.events", { "aria-label": "What is coming" });
  game.watch(
    () => Boolean(game.ship?.status),
    (crewsIt) =>
      redraw(
        buttons,
        button("Add a note", () => addNote(game), { kind: "small" }),
        crewsIt && button("Schedule a trip", () => addTrip(game), { kind: "small" }),
        button("Recap", () => openRecap(game), { kind: "small" }),
      ),
    signal,
  );
  game.watch(
    () => game.agenda,
    (items) =>
      redraw(
        list,
        items.map((item) => line(game, item)),
        !items.length && h("li.note", "Nothing is coming."),
      ),
    signal,
  );
  return h(".scrolls", { tabindex: 0 }, buttons, list);
}
