// The dialogs that add, change, rename and delete one system or lane, or a sector's borders.

import { named, refusal, unlessGone } from "../api.js";
import { catalog } from "../catalog.js";
import { choice, flag, maybe, names, number, text } from "../forms/fields.js";
import { asErrorOf } from "../forms/form.js";
import { count } from "../format.js";
import { toast } from "../widgets/buttons.js";
import { formDialog } from "../widgets/dialog.js";

const MOST_SUGGESTED = 8;
const MOST_NAMED = 5;

export const suggestedField = (key, label, suggest, more) => ({
  key,
  label,
  type: "suggested",
  suggest,
  wide: true,
  ...more,
});

export const matching = (all, typed, most = Infinity) =>
  all.filter((name) => name?.toLowerCase().includes(typed.trim().toLowerCase())).slice(0, most);

/** Offers what the map already has, so that one sector does not get two spellings. */
function fromTheMap(key, label, all, more) {
  const suggest = async (typed) =>
    matching([...new Set(all)].sort(), typed, MOST_SUGGESTED).map((value) => ({ value }));
  return suggestedField(key, label, suggest, { wide: false, ...more });
}

const BANDS = [
  ["adjacent_system", "Adjacent system"],
  ["same_sector", "In the same sector"],
  ["across_sector", "Across the sector"],
  ["border_world", "Border world"],
  ["adjacent_sector", "In an adjacent sector"],
  ["same_system", "In the same system"],
];

/** The API keeps the neighbours that a request leaves out, and removes those that are null. */
function withRemovals(changes, old) {
  if (!("neighbours" in changes)) return changes;
  const removed = Object.keys(old).map((name) => [name, null]);
  return { ...changes, neighbours: { ...Object.fromEntries(removed), ...changes.neighbours } };
}

const FIELDS = {
  system: ({ sectors, regions }) => [
    text("grid", "Grid square", { example: "L-9" }),
    fromTheMap("sector", "Sector", sectors),
    fromTheMap("region", "Region", regions, { example: "Mid Rim" }),
    choice("development", "Development", catalog.developments, { blank: "By the region" }),
    maybe("charted", "On public charts", "By its development"),
    flag("hidden", "Hidden from players"),
    { key: "neighbours", label: "Neighbours (D6)", type: "table", options: BANDS, wide: true },
  ],
  lane: () => [
    names("systems", "Systems along it", { hint: "One a line, in order." }),
    number("discount", "Time saved (%)", { example: "15" }),
    flag("private", "Hidden from players"),
  ],
  sector: () => [names("adjacent", "Adjacent sectors", { hint: "One a line.", always: true })],
};

function listed(things) {
  const all = things.map(({ name }) => name);
  const more = all.length > MOST_NAMED ? [count(all.length - MOST_NAMED, "other")] : [];
  return new Intl.ListFormat("en-GB").format([...all.slice(0, MOST_NAMED), ...more]);
}

/** What a deletion takes with it. */
const LOSSES = {
  system({ name, hidden }, { lanes }) {
    const through = lanes.filter(({ systems }) => systems.includes(name));
    const lost = through.filter(({ systems }) => new Set(systems).size <= 2);
    const shortened = through.filter((lane) => !lost.includes(lane));
    return [
      shortened.length && `It is taken off ${listed(shortened)}.`,
      lost.length && `That also deletes ${listed(lost)}, which would have only one stop left.`,
      !through.length && "It is on no lane.",
      "Ships that are there, or on their way, are left at a place off the map.",
      hidden && "Their jumps there are then no longer kept secret for you.",
    ];
  },
  lane: ({ systems }) => [
    `Its ${count(new Set(systems).size, "system")} stay on the map.`,
    "In D6, jumps between them are no longer by this trade route.",
  ],
  sector: ({ adjacent }) => [
    `That deletes its ${count(adjacent.length, "border")}. Its systems stay on the map.`,
  ],
};

/** Once the dialogs have closed, or the notice would go with them. */
const told = (verb) => (saved) => setTimeout(() => toast(`${verb} ${saved.name}.`));

/** @param {Game} game */
export async function editOnMap(game, kind, name) {
  const path = named(`${kind}s`, name);
  const values = await game.api.get(path);
  const losses = LOSSES[kind](values, game.drawing).filter(Boolean);
  formDialog(`Edit ${kind === "sector" ? "the borders of " : ""}${values.name}`, {
    fields: [
      kind !== "sector" && text("rename", "Name", { wide: true }),
      ...FIELDS[kind](game.drawing),
    ],
    values: { ...values, rename: values.name },
    action: "Save",
    submit: (changes) => game.after(game.api.put(path, withRemovals(changes, values.neighbours))),
    remove: () => game.after(game.api.delete(path)),
    removeNote: [...losses, "Undo brings it back."].join(" "),
    done: (saved) => (saved ? told("Saved")(saved) : told("Deleted")(values)),
  });
}

/**
 * For a sector, it asks which, and then edits its borders.
 * @param {Game} game
 */
export function addToMap(game, kind, name = "") {
  if (kind === "sector") {
    return formDialog("Sector borders", {
      note: "In D6, the fewest borders between two sectors is their distance.",
      fields: [fromTheMap("name", "Sector", game.drawing.sectors, { always: true, wide: true })],
      action: "Edit its borders",
      submit: async ({ name }) => game.api.get(named("sectors", name)).catch(asErrorOf("name")),
      done: (sector) => editOnMap(game, kind, sector.name),
    });
  }
  formDialog(`A new ${kind}`, {
    fields: [text("name", "Name", { always: true, wide: true }), ...FIELDS[kind](game.drawing)],
    values: { name },
    action: "Add",
    async submit({ name, ...fields }) {
      const path = named(`${kind}s`, name);
      const known = await game.api.get(path).catch(unlessGone).catch(asErrorOf("name"));
      if (known) throw refusal("name", `${known.name} is already on the map. Use another name.`);
      return game.after(game.api.put(path, fields));
    },
    done: told("Added"),
  });
}
