// The GM's tables, and rolling on them or with plain dice.

import { named, refusal, unlessGone } from "../api.js";
import { h, redraw } from "../dom.js";
import { count } from "../format.js";
import { choice, file, text } from "../forms/fields.js";
import { asErrorOf, Form } from "../forms/form.js";
import { button, toast } from "../widgets/buttons.js";
import { askFirst, formDialog, openDialog } from "../widgets/dialog.js";

/** A larger file is not looked into, since it can only be a map. */
const LARGEST_TABLE = 4 * 1024 * 1024;
const ROWS = "A row on each line: “pirates”, “3x nothing”, or “1-3 pirates”. Or paste a column.";

/** @param {Game} game @param {string} name @param {Options} body */
async function addTable(game, name, body) {
  const path = named("tables", name);
  const taken = await game.api.get(path).catch(unlessGone).catch(asErrorOf("name"));
  if (taken) await askFirst(`Replace ${taken.name}?`, taken.summary, "Replace it");
  return game.after(game.api.put(path, body));
}

/**
 * Saves the files if all of them are Foundry's exports of roll tables, and says whether they are.
 * @param {Game} game @param {File[]} files
 */
export async function importTables(game, files) {
  const parse = async (each) => (each.size > LARGEST_TABLE ? null : JSON.parse(await each.text()));
  const exports = await Promise.all(files.map((each) => parse(each).catch(() => null)));
  if (!exports.every((each) => each?.name && each.results?.[0]?.range)) return false;
  const saved = [];
  for (const each of exports) saved.push((await addTable(game, each.name, each)).summary);
  toast(saved.join(" "));
  return true;
}

/** @param {Game} game @param {Schema["Table"] | null} table */
function tableDialog(game, table, done) {
  const path = table ? named("tables", table.name) : "";
  const rows = { key: "text", label: "Rows", type: "prose", hint: ROWS, wide: true, always: true };
  formDialog(table ? `Edit ${table.name}` : "A new table", {
    fields: [!table && text("name", "Name", { always: true, wide: true }), { ...rows, lines: 12 }],
    values: table ?? {},
    action: table ? "Save" : "Add",
    submit: ({ name, text }) =>
      table ? game.after(game.api.put(path, { text })) : addTable(game, name, { text }),
    remove: table && (() => game.after(game.api.delete(path))),
    done,
  });
}

/** @param {Game} game */
export async function openTables(game) {
  const list = h("ul.rows", { "aria-label": "Tables" });
  const result = h("p.rolled", { role: "status" });

  async function roll(name) {
    const { text } = await game.after(game.api.post("rolls", { roll: name }));
    result.textContent = `${name}: ${text}`;
  }

  const edit = async (name) => tableDialog(game, await game.api.get(named("tables", name)), reload);
  const row = ({ name, dice, row_count }) =>
    h(
      "li",
      h(".grows", h("strong", name), h("small", `${count(row_count, "row")} · ${dice ?? "weights"}`)),
      button("Roll", () => roll(name), { kind: "small", "aria-label": `Roll ${name}` }),
      button("Edit", () => edit(name), { kind: "small", "aria-label": `Edit ${name}` }),
    );

  async function reload() {
    const { items } = await game.api.get("tables", { limit: 1000 });
    const none = "There are no tables. A note rolls one when it has [[its name]].";
    redraw(list, items.map(row), !items.length && h("li.note", none));
  }

  const hint = "A roll table, from Export Data. You can also drop it on the page.";
  const form = new Form({
    fields: [file("file", "From Foundry", { hint, always: true, wide: true })],
    action: "Import",
    buttons: button("New table", () => tableDialog(game, null, reload)),
    async submit() {
      const files = [...input.files];
      if (!files.length || !(await importTables(game, files).catch(asErrorOf("file"))))
        throw refusal("file", "Choose Foundry's export of a roll table, which is a .json file.");
      input.value = "";
      await reload();
    },
  });
  const { input } = form.control("file");
  input.multiple = true;
  input.addEventListener("change", () => input.files.length && form.element.requestSubmit());
  await reload();
  openDialog("Tables", h(".stack", result, list, form.element));
}

/** @param {Game} game */
export function rollDialog(game) {
  const audiences = [
    ["gm", game.isGm ? "The GM alone" : "The crew and the GM"],
    ["players", "All the players"],
  ];
  formDialog("Roll", {
    fields: [
      text("roll", game.isGm ? "Dice or table" : "Dice", { example: "2d6", always: true }),
      choice("audience", "For", game.isGm ? audiences : audiences.toReversed(), { always: true }),
    ],
    action: "Roll",
    submit: (body) => game.after(game.api.post("rolls", body)),
    done: ({ summary }) => setTimeout(() => toast(summary)),
  });
}
