// Notes: the list of them wherever it shows, their dialog, and the tab that finds them.

import { debounced, h, latestOnly, redraw } from "../dom.js";
import { CONTROLS } from "../forms/controls.js";
import { choice, flag, place, text } from "../forms/fields.js";
import { whileFactsChange } from "../game/live.js";
import { button } from "../widgets/buttons.js";
import { formDialog } from "../widgets/dialog.js";
import { openTables, rollDialog } from "./tables.js";

const PAGE = 50;
const TYPING_MS = 250;
const TOPICS = [
  ["system", "A system"],
  ["sector", "A sector"],
  ["region", "A region"],
  ["ship", "A ship"],
  ["hyperspace", "Hyperspace: half way through each jump"],
];

/** @param {Schema["Note"]["about"]} about */
function topicOf(about) {
  const [topic, name] = typeof about === "string" ? [about, null] : Object.entries(about)[0];
  return { topic, name };
}

/**
 * Adds a note, or with an `id` changes one.
 * @param {Game} game @param {Partial<Schema["Note"]> & Pick<Schema["Note"], "about">} note
 */
export function noteDialog(game, note) {
  const path = `notes/${note.id}`;
  const isGms = note.by ? note.by === "gm" : game.isGm;
  const audiences = [isGms ? ["gm", "The GM alone"] : ["crew", "The crew and the GM"]];
  const rolls = isGms ? "[[2d6]] or [[a table's name]]" : "[[2d6]]";
  const { form } = formDialog(note.id ? "Edit this note" : "A new note", {
    fields: [
      choice("topic", "About", TOPICS, { always: true }),
      text("about", "Its name", { always: true }),
      { key: "text", label: "Text", type: "prose", wide: true, hint: `${rolls} is rolled.` },
      choice("audience", "For", [...audiences, ["players", "All the players"]]),
      flag("once", "Show it only once"),
    ],
    values: { ...note, topic: topicOf(note.about).topic, about: topicOf(note.about).name },
    action: note.id ? "Save" : "Add",
    submit({ topic, about, ...fields }) {
      const body = { ...fields, about: topic === "hyperspace" ? topic : { [topic]: about } };
      return game.after(note.id ? game.api.patch(path, body) : game.api.post("notes", body));
    },
    removeNote: game.isGm ? "Undo brings it back." : "Only the GM can bring it back.",
    remove: note.id && (() => game.after(game.api.delete(path))),
  });
  const [topic, name] = [form.control("topic"), form.control("about")];
  const showName = () => (name.element.hidden = topic.read() === "hyperspace");
  topic.input.addEventListener("change", showName);
  showName();
  if (name.read()) form.control("text").input.focus();
}

/** @param {Game} game @param {readonly Schema["Note"][]} notes */
export function noteList(game, notes) {
  const line = (note) => {
    const { topic, name } = topicOf(note.about);
    const facts = [
      topic === "sector" ? `${name} sector` : (name ?? "Hyperspace"),
      { gm: "GM only", crew: "crew's own" }[note.audience],
      note.once && (note.shown ? "has shown" : "once"),
    ];
    return h(
      `li.event.trace.${note.audience === "gm" ? "unposted" : "neutral"}`,
      h("time", facts.filter(Boolean).join(" · ")),
      h("p", note.text),
      note.editable &&
        button("Edit", () => noteDialog(game, note), {
          kind: "small",
          "aria-label": `Edit the note about ${name ?? "hyperspace"}`,
          "data-key": note.id,
        }),
    );
  };
  return notes.length > 0 && h("ol.events.notes", { "aria-label": "Notes" }, notes.map(line));
}

/**
 * The notes that show at a place, kept up to date until the signal.
 * @param {Game} game @param {string} name @param {AbortSignal} signal
 */
export function notesAt(game, name, signal) {
  const [list, latest] = [h(".notes-here"), latestOnly()];
  const read = () => game.api.get("notes", { at: name, limit: PAGE });
  whileFactsChange(game, signal, () =>
    latest(read(), ({ items }) => redraw(list, noteList(game, items))),
  );
  return list;
}

/** @param {Game} game */
export function notesPanel(game, signal) {
  const [list, latest] = [h(""), latestOnly()];
  const search = CONTROLS.suggested(place(game.api, "at", "", { example: "At a system" }));
  search.input.ariaLabel = "Notes at";
  let pages = [""];

  function show({ items, next }) {
    const turn = (label, to) => button(label, () => reload((pages = to)), { kind: "small" });
    redraw(
      list,
      noteList(game, items) || h("p.note", "There are no notes. One shows when a crew arrives."),
      h(
        ".buttons.note",
        pages.length > 1 && turn("Earlier", pages.slice(0, -1)),
        next && turn("Later", [...pages, next]),
      ),
    );
  }

  /** @type {(...ignored: any[]) => unknown} */
  const reload = () =>
    latest(
      game.api.get("notes", { at: search.read(), after: pages.at(-1), limit: PAGE }),
      show,
      (problem) => redraw(list, h("p.note", problem.message)),
    );
  const find = debounced(TYPING_MS, () => reload((pages = [""])));
  for (const type of ["input", "picked"]) search.input.addEventListener(type, find);
  whileFactsChange(game, signal, reload);

  const add = () =>
    noteDialog(game, { about: { system: search.read() ?? game.ship?.location?.name } });
  return h(
    ".scrolls",
    { tabindex: 0 },
    h(
      ".buttons.note",
      button("New note", add, { kind: "small" }),
      button("Roll", () => rollDialog(game), { kind: "small" }),
      game.isGm && button("Tables", () => openTables(game), { kind: "small" }),
    ),
    h(".note", search.element),
    list,
  );
}
