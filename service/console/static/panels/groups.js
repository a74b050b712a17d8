// The GM's groups: who has arrived, and the orders to all their ships at once.

import { named, refusal, unlessGone } from "../api.js";
import { h, latestOnly, redraw } from "../dom.js";
import { count, placeName } from "../format.js";
import { choice, date, names, place, several, text } from "../forms/fields.js";
import { asErrorOf } from "../forms/form.js";
import { circumstanceFields } from "../forms/requests.js";
import { whileFactsChange } from "../game/live.js";
import { button } from "../widgets/buttons.js";
import { askFirst, formDialog } from "../widgets/dialog.js";

const WAYS = [
  ["jumps", "One jump, in convoys"],
  ["voyages", "Scattered, each on a voyage"],
];

const shipsField = () => names("ships", "Its ships", { hint: "One a line.", always: true });

/** @param {Game} game */
function newGroup(game, done) {
  const beside = game.ships.filter(({ location }) => location?.name === game.ship?.location?.name);
  formDialog("A new group", {
    note: "Only you know of it. Its name stands for its ships in any list of ships.",
    fields: [text("name", "Name", { always: true, wide: true }), shipsField()],
    values: { ships: beside.filter(({ party }) => !party).map(({ name }) => name) },
    action: "Make the group",
    async submit({ name, ships }) {
      const path = named("groups", name);
      const taken = await game.api.get(path).catch(unlessGone).catch(asErrorOf("name"));
      if (taken) throw refusal("name", `There is already a group named ${taken.name}.`);
      return game.after(game.api.put(path, { ships }));
    },
    done,
  });
}

/** @param {Game} game @param {Schema["GroupStatus"]} group */
function editGroup(game, group) {
  const path = named("groups", group.name);
  formDialog(`Edit ${group.name}`, {
    fields: [shipsField()],
    values: group,
    action: "Save",
    submit: (fields) => game.after(game.api.put(path, fields)),
    removeNote: "Its ships stay as they are. Undo brings it back.",
    remove: () => game.after(game.api.delete(path)),
  });
}

/** @param {Game} game @param {Schema["GroupStatus"]} group */
function sendGroup(game, { name, ships }) {
  const circumstances = circumstanceFields(game)
    .filter(({ key }) => !key.startsWith("rolls/"))
    .map((field) => ({ ...field, group: field.group ?? "Circumstances" }));
  async function submit({ way, announced, ...fields }) {
    if (fields.arrive_by && way === "jumps")
      throw refusal("arrive_by", "A date is for ships that scatter. One jump takes what it takes.");
    const order = { ...(announced && { posted: true }), ...fields };
    const send = (if_risky) =>
      game.after(game.api.post(`${named("groups", name)}/${way}`, { ...order, if_risky }));
    await send("ask").catch(async (problem) => {
      if (problem.code !== "too_risky") throw problem;
      await askFirst("Risk losing a crew's ship?", problem.message, "Send them anyway");
      await send("accept");
    });
  }
  formDialog(`Send ${name}`, {
    fields: [
      place(game.api, "to", "Destination", { always: true }),
      choice("way", "How", WAYS, { always: true, wide: true }),
      date("arrive_by", "Due by", { example: "As plotted", wide: true, datesOnly: true }),
      several("except", "Ships that stay", ships, { group: "Leave behind" }),
      ...circumstances,
    ],
    action: "Send",
    submit,
  });
}

/** @param {Game} game @param {Schema["GroupStatus"]} group */
function moveGroup(game, { name }) {
  formDialog(`Move ${name}`, {
    note: "No time passes, and any jump under way ends there.",
    fields: [place(game.api, "location", "Location", { always: true })],
    action: "Move",
    submit: (fields) => game.after(game.api.patch(`${named("groups", name)}/ships`, fields)),
  });
}

/** @param {Game} game @param {Schema["GroupStatus"]} group */
function details(game, group) {
  const small = (label, run) => button(label, run, { kind: "small" });
  const hide = (hidden) => () =>
    game.after(game.api.patch(`${named("groups", group.name)}/ships`, { hidden }));
  const row = ({ ship, summary, overdue, status }) =>
    h(
      `li.event.${overdue || status === "destroyed" ? "bad" : status === "arrived" ? "good" : "neutral"}`,
      button(ship, () => game.select(ship), { kind: "link" }),
      h("time", summary),
    );
  return [
    h("p.note", group.summary),
    h(
      ".buttons.note",
      small("Send", () => sendGroup(game, group)),
      small("Move all", () => moveGroup(game, group)),
      group.members.some(({ hidden }) => hidden) && small("Reveal all", hide(false)),
      group.members.some(({ hidden }) => !hidden) && small("Hide all", hide(true)),
      small("Edit the list", () => editGroup(game, group)),
    ),
    h("ol.events", group.members.map(row)),
  ];
}

/** @param {Game} game */
export function groupsPanel(game, signal) {
  const list = h(".groups");
  const latest = latestOnly();
  let opened = "";
  let shown;

  /** Only the open group's ships are read, so that many groups cost little. */
  async function read() {
    const { items } = await game.api.get("groups", { limit: 1000 });
    const name = (items.find((group) => group.name === opened) ?? items[0])?.name;
    return { items, open: name && (await game.api.get(named("groups", name)).catch(unlessGone)) };
  }

  function open({ name }) {
    opened = name;
    return reload();
  }

  function show(found) {
    if (JSON.stringify(found) === shown) return;
    shown = JSON.stringify(found);
    const section = ({ name, ships, to }) => {
      const isOpen = name === found.open?.name;
      const facts = `${count(ships.length, "ship")}${to ? ` → ${placeName(to)}` : ""}`;
      const heading = [h("strong.grow", name), h("small", facts)];
      return h(
        "section",
        { "aria-label": name },
        button(heading, () => open({ name }), { "aria-expanded": isOpen, "data-key": name }),
        isOpen && details(game, found.open),
      );
    };
    const none = "A group lets you send, hide or reveal several ships at once.";
    redraw(list, found.items.map(section), !found.items.length && h("p.note", none));
  }

  const reload = () => latest(read(), show);
  whileFactsChange(game, signal, reload);
  const add = button("New group", () => newGroup(game, open), { kind: "small" });
  return h(".scrolls", { tabindex: 0 }, h(".buttons.note", add), list);
}
