// The Map tab of Setup: the import, a way to any system, lane or sector, and two lists.

import { download, h, redraw } from "../dom.js";
import { file } from "../forms/fields.js";
import { asErrorOf, Form } from "../forms/form.js";
import { count } from "../format.js";
import { button } from "../widgets/buttons.js";
import { addToMap, editOnMap, matching, suggestedField } from "./map-editor.js";
import { importMap } from "./map-import.js";

const MOST_LISTED = 30;
const STOPS_SHOWN = 4;
const MOST_OFFERED = 3;

/** @param {Game} game */
function fileForm(game) {
  const hint = "CSV, a spreadsheet, JSON or GeoJSON. You can also drop a file on the page.";
  const form = new Form({
    fields: [file("file", "Map file", { hint, always: true, wide: true })],
    action: "Preview the import",
    buttons: button("Download the map", async () =>
      download("galaxy.csv", await game.api.file("galaxy")),
    ),
    async submit() {
      await importMap(game, input.files).catch(asErrorOf("file"));
      input.value = "";
    },
  });
  const { input } = form.control("file");
  input.multiple = true;
  input.addEventListener("change", () => input.files.length && form.element.requestSubmit());
  return form.element;
}

/**
 * A name that the map lacks is more often a slip than a new system, so it asks.
 * @param {Game} game
 */
function findForm(game) {
  const lanes = () => game.drawing.lanes.map(({ name }) => name);
  async function search(q) {
    const { items } = await game.api.get("systems", { q, limit: 6 });
    return [
      ...items.map(({ name, grid }) => ({ value: name, kind: "system", note: grid })),
      ...matching(lanes(), q, 3).map((value) => ({ value, kind: "lane", note: "lane" })),
    ];
  }
  const offers = h(".buttons");
  const offer = (label, open) => button(label, open, { kind: "small" });
  const form = new Form({
    fields: [suggestedField("name", "System or lane", search, { always: true })],
    action: "Edit",
    aside: offers,
    buttons: [
      button("New system", () => addToMap(game, "system")),
      button("New lane", () => addToMap(game, "lane")),
      button("Sector borders", () => addToMap(game, "sector")),
    ],
    async submit({ name }) {
      redraw(offers);
      if (!name) throw new Error("Give the name of a system or a lane.");
      const found = await search(name);
      const same = found.filter(
        ({ value }) => !value.localeCompare(name, "en", { sensitivity: "base" }),
      );
      if (same.length === 1) return editOnMap(game, same[0].kind, same[0].value);
      redraw(
        offers,
        h("p", same.length ? "Which one?" : `${name} is not on the map.`),
        (same.length ? same : found.slice(0, MOST_OFFERED)).map(({ kind, value }) =>
          offer(`Edit ${kind === "lane" ? "the lane " : ""}${value}`, () =>
            editOnMap(game, kind, value),
          ),
        ),
        !same.length && offer("Add it as a new system", () => addToMap(game, "system", name)),
      );
    },
  });
  form.element.addEventListener("input", () => redraw(offers));
  return form.element;
}

/**
 * `items` gives `{name, facts, secret}`s. A long list gets a filter.
 * @param {Game} game
 */
function listing(game, signal, { kind, title, none, items }) {
  const filter = h("input", { type: "search", "aria-label": `Filter the ${title.toLowerCase()}` });
  filter.placeholder = "Filter by name";
  const [heading, rows] = [h("h3"), h("ul.rows", { "aria-label": title })];
  const row = ({ name, facts, secret }) =>
    h(
      "li",
      h(".grows", h("strong", name, secret && h("small.secret", " hidden")), h("small", facts)),
      button("Edit", () => editOnMap(game, kind, name), {
        kind: "small",
        "aria-label": `Edit ${name}`,
      }),
    );
  function show() {
    const all = items(game.drawing);
    const byName = new Map(all.map((item) => [item.name, item]));
    const names = matching([...byName.keys()], filter.value);
    const more = names.length - MOST_LISTED;
    filter.hidden = all.length <= MOST_LISTED && !filter.value;
    heading.textContent = `${title} (${all.length.toLocaleString("en")})`;
    redraw(
      rows,
      names.slice(0, MOST_LISTED).map((name) => row(byName.get(name))),
      more > 0 && h("li.note", `And ${more.toLocaleString("en")} more.`),
      !all.length && h("li.note", none),
    );
  }
  filter.addEventListener("input", show);
  game.watch(() => game.map_version, show, signal);
  return [heading, filter, rows];
}

function describeLane({ name, systems, discount, private: secret }) {
  const way =
    systems.length > STOPS_SHOWN
      ? `${systems[0]} to ${systems.at(-1)}, ${count(systems.length, "stop")}`
      : systems.join(" → ");
  return { name, secret, facts: `${way} · saves ${discount}%` };
}

function hiddenSystems({ names, grids, sectors, regions, hidden }) {
  const secret = new Set(hidden);
  const facts = (at) => [grids[at], sectors[at], regions[at]].filter(Boolean).join(" · ");
  return names.flatMap((name, at) => (secret.has(name) ? { name, facts: facts(at) } : []));
}

/** @param {Game} game */
export function mapPane(game, signal) {
  return h(
    ".stack",
    findForm(game),
    h("h3", "A whole map"),
    fileForm(game),
    listing(game, signal, {
      kind: "system",
      title: "Hidden systems",
      none: "Players can find every system.",
      items: hiddenSystems,
    }),
    listing(game, signal, {
      kind: "lane",
      title: "Lanes",
      none: "The map has no lanes.",
      items: ({ lanes }) => lanes.map(describeLane),
    }),
  );
}
