// Shorthands for writing fields down.

import { titled } from "../format.js";

const of = (type) => (key, label, more) => ({ key, label, type, ...more });

export const text = of("text");
export const number = of("number");
export const flag = of("flag");
export const span = of("duration");
export const date = of("date");
export const names = of("names");
export const file = of("file");

export const choice = (key, label, options, more) => of("choice")(key, label, { options, ...more });

export const several = (key, label, options, more) =>
  of("several")(key, label, { options, ...more });

/** Yes, no, or left to the server. */
export const maybe = (key, label, blank, more) =>
  choice(
    key,
    label,
    [
      [true, "Yes"],
      [false, "No"],
    ],
    { blank, ...more },
  );

export const roll = (name, more) => of("totals")(`rolls/${name}`, `${titled(name)} roll`, more);

export const inGroup = (group, fields) => fields.map((field) => field && { group, ...field });

const searching = (path, note, kind) => (api, key, label, more) => {
  const suggest = async (q) => {
    const { items } = await api.get(path, { q, limit: 8 });
    return items.map((item) => ({ value: item.name, note: note(item) }));
  };
  return of("suggested")(key, label, { suggest, wide: true, ...kind, ...more });
};

export const place = searching(
  "systems",
  ({ grid, region }) => [grid, region].filter(Boolean).join(" · "),
  { isPlace: true },
);

export const ship = searching("ships", ({ location }) => location?.name ?? "In hyperspace");
