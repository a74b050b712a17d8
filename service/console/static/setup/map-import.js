// Importing a map in two steps: see how the file is read and what it would do, then do it.

import { refusal } from "../api.js";
import { h, latestOnly, redraw } from "../dom.js";
import { CONTROLS } from "../forms/controls.js";
import { choice } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { advice, count, titled } from "../format.js";
import { takeBack } from "../panels/clock.js";
import { button } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";

const REMARKS_SHOWN = 200;
const FEW_REMARKS = 5;

const ROLES = [
  ["unread", "Not read"],
  ["name", "Name"],
  ["planet", "Planet"],
  ["system", "System"],
  ["grid", "Grid square"],
  ["sector", "Sector"],
  ["region", "Region"],
  ["development", "Development"],
  ["hidden", "Hidden if marked"],
  ["visible", "Hidden unless yes"],
  ["charted", "Charted"],
  ["uncharted", "Uncharted"],
  ["lane", "Lane's name"],
  ["stops", "Lane's stops"],
  ["from", "Lane from"],
  ["to", "Lane to"],
  ["order", "Order of stops"],
  ["discount", "Time saved"],
  ["adjacent", "Adjacent sectors"],
  ["distances", "Neighbouring systems"],
  ["surroundings", "Surroundings"],
  ["notes", "Secret notes"],
  ["player_notes", "Notes for players"],
];
const ONE_COLUMN_EACH = ["name", "sector", "region"];

function remarks(title, rows) {
  const line = ({ sheet, row, reason }) =>
    h("li", `${sheet ? `${sheet}, row` : "Row"} ${row}: ${advice(reason)}`);
  const list = h("ul.remarks", { tabindex: 0 }, rows.slice(0, REMARKS_SHOWN).map(line));
  const open = rows.length <= FEW_REMARKS;
  return rows.length && h("details", { open }, h("summary", title), list);
}

const tensed = (done, preview) => (preview ? `Will be ${done}` : titled(done));

const FIELDS = { grid: "square", systems: "stops", adjacent: "borders" };

/** @param {Schema["MapChange"]} change */
function change({ what, how, count: amount, names, differences }, preview) {
  const more =
    amount > names.length ? ` and ${(amount - names.length).toLocaleString("en")} more` : "";
  const title = `${tensed(how, preview)}: ${count(amount, what.slice(0, -1))}`;
  const worded = ({ field, before, after }) =>
    `${FIELDS[field] ?? field} ${before ?? "none"} → ${after ?? "none"}`;
  const lines = [...Map.groupBy(differences, ({ name }) => name)].map(
    ([name, its]) => `${name}: ${its.map(worded).join("; ")}`,
  );
  const shown = lines.length ? [...lines, more] : [names.join(", ") + more];
  return h(
    "li",
    h(`strong.${how}`, title),
    shown.map((line) => line && h("small", line)),
  );
}

const listed = (kind, title, noun, names) =>
  names.length &&
  h(
    "li",
    h(`strong.${kind}`, `${title}: ${count(names.length, noun)}`),
    h("span.remarks", names.join(", ")),
  );

/** @param {Schema["ImportedMap"]} reply */
const outcome = ({ changes, skipped, notes, preview, ...reply }) => [
  h(
    "ul.map-changes",
    listed("fair", tensed("hidden", preview), "secret", reply.made_hidden),
    listed("bad", tensed("made public", preview), "secret", reply.made_public),
    listed("unread", "Not read", "sheet", reply.unread_sheets),
    listed("unread", "Not read", "column", reply.unread_columns),
    changes.map((each) => change(each, preview)),
  ),
  remarks(`${count(skipped.length, "row")} skipped`, skipped),
  remarks(count(notes.length, "note"), notes),
];

function tickBox(label, checked, change) {
  const input = h("input", { type: "checkbox", name: label, checked });
  input.addEventListener("change", () => change(input.checked));
  return h("label.map-tick", input, label);
}

/** The order to show columns in. A wide file would have those that matter out of sight. */
function readFirst(columns) {
  const byRole = (at) => ROLES.findIndex(([role]) => role === columns[at].role) || ROLES.length;
  const rank = (at) => (columns[at].in_doubt ? 0 : byRole(at));
  return [...columns.keys()].sort((one, other) => rank(one) - rank(other));
}

/**
 * The first rows as they were read, under a choice of what each column holds.
 * @param {Schema["FileTable"]} table
 */
function sample({ sheet, columns, rows }, order, choose) {
  function head({ heading, role, guessed, in_doubt }) {
    const options = in_doubt ? [["", "Choose…"], ...ROLES] : ROLES;
    const { input, read, write } = CONTROLS.choice({ options });
    Object.assign(input, { name: `${sheet}!${heading}`, ariaLabel: `Read ${heading} as` });
    write(in_doubt ? "" : role);
    input.addEventListener("change", () => choose(sheet, heading, read()));
    return h("th", { scope: "col" }, heading, guessed && h("span.fair", " (a guess)"), input);
  }
  const cell = (cells) => (at) => h(columns[at].role === "unread" ? "td.unread" : "td", cells[at]);
  return h(
    ".map-sample",
    { "data-sheet": sheet },
    h(
      "table",
      sheet && h("caption", sheet),
      h(
        "tr",
        h("th", "Row"),
        order.map((at) => head(columns[at])),
      ),
      rows.map(({ row, cells }) => h("tr", h("th", String(row)), order.map(cell(cells)))),
    ),
  );
}

/** @param {Game} game @param {Schema["ImportedMap"]} reply */
function finished(game, reply, close) {
  const step = game.clock.undo;
  const totals = `${count(reply.systems, "system")} and ${count(reply.lanes, "lane")}`;
  return [
    h("p.good", { role: "status" }, `${reply.summary} The map now has ${totals}.`),
    outcome(reply),
    h(
      ".buttons",
      button("Done", close, { kind: "primary" }),
      button("Undo the import", () => takeBack(game, step, close)),
    ),
  ];
}

/** Read now, so that what is imported is what was shown. JSON files go one after the other. */
async function contentOf(files) {
  if (!files.length) throw refusal("file", "Choose a file.");
  if (files.length > 1 && !files.every(({ name }) => /json$/i.test(name)))
    throw refusal("file", "Only JSON and GeoJSON files can go together. Import others one by one.");
  return new Blob(await Promise.all(files.map((file) => file.arrayBuffer())));
}

/** @param {Game} game */
export async function importMap(game, chosen) {
  const files = [...chosen];
  const content = await contentOf(files);
  const choices = new Map();
  /** Of each table's columns. It is kept, so that they do not move while the GM chooses. */
  const orders = [];
  /** What the GM has said besides the columns: `sheets` and `far_squares`. */
  const answers = {};
  const latest = latestOnly();
  const [summary, far, tables] = [h(".stack", { role: "status" }), h("div"), h(".stack")];
  const send = (more) => {
    const columns = choices.size && JSON.stringify(Object.fromEntries(choices));
    return game.api.put("galaxy", content, { ...form.read(), columns, ...answers, ...more });
  };

  function choose(sheet, heading, role) {
    const prefix = sheet ? `${sheet}!` : "";
    for (const [key, other] of choices) {
      if (other === role && ONE_COLUMN_EACH.includes(role) && key.startsWith(prefix))
        choices.set(key, "unread");
    }
    choices.set(prefix + heading, role);
    preview();
  }

  function answer(said) {
    Object.assign(answers, said);
    preview();
  }

  /** @param {Schema["FileTable"][]} all */
  function sheetBoxes(all) {
    const named = (some) => [...new Set(some.map(({ sheet }) => sheet).filter(Boolean))];
    const ticked = new Set(named(all.filter(({ read }) => read)));
    const box = (sheet) =>
      tickBox(`Read ${sheet}`, ticked.has(sheet), (on) => {
        ticked[on ? "add" : "delete"](sheet);
        answer({ sheets: ticked.size && JSON.stringify([...ticked]) });
      });
    return named(all).length > 1 && h(".buttons", named(all).map(box));
  }

  /** @param {Schema["FileTable"][]} all */
  function showTables(all) {
    const scrolled = [...tables.querySelectorAll(".map-sample")].map((each) => each.scrollLeft);
    const read = all.map(
      (table, at) => table.read && sample(table, (orders[at] ??= readFirst(table.columns)), choose),
    );
    redraw(
      tables,
      read.length && h("h3", "How the file is read"),
      sheetBoxes(all),
      read,
      read.length &&
        h("p.hint", "If an accent looks wrong, save the file as “CSV UTF-8” or as xlsx."),
    );
    tables.querySelectorAll(".map-sample").forEach((each, at) => (each.scrollLeft = scrolled[at]));
  }

  function preview() {
    form.button.disabled = true;
    form.button.textContent = form.read().merge ? "Add to the map" : "Replace the map";
    form.show(null);
    const show = (reply) => {
      redraw(summary, h("p", reply.summary), outcome(reply));
      showTables(reply.tables);
      form.button.disabled = false;
    };
    const refuse = (problem) => {
      redraw(summary, h("p.error", advice(problem.message)));
      if (problem.code === "far_square")
        redraw(
          far,
          tickBox("Keep far squares", false, (on) => answer({ far_squares: on })),
        );
      if (problem.tables) showTables(problem.tables);
    };
    return latest(send({ preview: true }), show, refuse);
  }

  const close = () => dialog.close();
  const ways = [
    [true, "Add it to the map"],
    [false, "Replace the map with it"],
  ];
  const form = new Form({
    fields: [choice("merge", "What to do with the file", ways, { always: true })],
    buttons: button("Cancel", close),
    async submit() {
      const reply = await game.after(send());
      redraw(steps, finished(game, reply, close));
      steps.querySelector(".primary").focus();
    },
  });
  form.control("merge").input.addEventListener("change", preview);
  form.element.querySelector("footer").before(summary, far, tables);
  redraw(summary, h("p.note", "Reading the file…"));
  const steps = h(".stack.map-import", form.element);
  const dialog = openDialog(
    `Import ${files.map(({ name }) => name).join(" and ")}`,
    steps,
    "broad",
  );
  preview();
}
