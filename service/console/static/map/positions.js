// Where things lie on the map, in squares from the corner of A-1. A map gives each system only
// its square, so the systems of a square are spread over it.

const STANDARD_GRID = { left: 2, top: 0, right: 23, bottom: 21 };
const MARGIN = 0.2;
// Steps that spread any number of points evenly over a square.
const SPREAD = [0.754877666, 0.569840291];

/** @type {[RegExp, string][]} */
const REGION_COLOURS = [
  [/deep core|inner.core/i, "#fff4d6"],
  [/core/i, "#ffd98a"],
  [/colonies/i, "#f7b08a"],
  [/inner.rim/i, "#eb9cc0"],
  [/expansion/i, "#b9a2f2"],
  [/mid.rim/i, "#86b4f7"],
  [/hutt/i, "#a9d68b"],
  [/outer.rim|corporate|tingel/i, "#78cfd6"],
];
const NO_REGION = "#8e9bb3";

export function squareOf(grid) {
  const found = /^([a-z])[ -]*(\d\d?)$/i.exec(grid ?? "");
  return found && { x: found[1].toUpperCase().charCodeAt(0) - 65, y: Number(found[2]) - 1 };
}

export const columnName = (x) => String.fromCharCode(65 + x);

const hash = (text) =>
  [...text].reduce((sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 16777619), 7) >>> 0;

/** A crowd fills its square to the edge, and each of it strays a little, or they would form rows. */
function spot(square, seed, crowd = 1, stray = 0) {
  const margin = MARGIN / crowd;
  const [x, y] = SPREAD.map((step, axis) => {
    const nudge = ((stray >>> (8 * axis + 8)) & 255) / 255 / Math.sqrt(crowd) / 2;
    return margin + (1 - 2 * margin) * ((seed * step + nudge) % 1);
  });
  return { x: square.x + x, y: square.y + y };
}

/** Ease each stop towards its neighbours, within its square, so that a lane does not zigzag. */
function straighten(lanes) {
  const within = (value, corner) => Math.min(corner + 0.95, Math.max(corner + 0.05, value));
  for (let round = 0; round < 2; round++) {
    for (const { stops } of lanes) {
      stops.slice(1, -1).forEach((stop, at) => {
        for (const axis of ["x", "y"]) {
          const between = (stops[at][axis] + stops[at + 2][axis]) / 2;
          stop[axis] = within((2 * stop[axis] + between) / 3, stop.square[axis]);
        }
      });
    }
  }
}

export class Positions {
  bounds = { ...STANDARD_GRID };
  byName = new Map();

  constructor({ names, grids, sectors, regions, hidden, lanes }) {
    const secret = new Set(hidden);
    const crowds = Map.groupBy(grids, (grid) => grid);
    const seeds = new Map();
    const colours = new Map();
    names.forEach((name, at) => {
      const [grid, region] = [grids[at], regions[at]];
      const square = squareOf(grid);
      if (!square) return;
      seeds.set(grid, (seeds.get(grid) ?? hash(grid) % 997) + 1);
      if (!colours.has(region)) {
        const known = REGION_COLOURS.find(([pattern]) => pattern.test(region ?? ""));
        colours.set(region, known?.[1] ?? NO_REGION);
      }
      const facts = { name, grid, region, sector: sectors[at], hidden: secret.has(name), lanes: 0 };
      const rank = hash(name);
      const { x, y } = spot(square, seeds.get(grid), crowds.get(grid)?.length, rank);
      this.byName.set(name, { x, y, square, rank, colour: colours.get(region), ...facts });
      this.#reach(square);
    });
    this.lanes = lanes.map((lane) => ({
      ...lane,
      stops: lane.systems.map((name) => this.byName.get(name)).filter(Boolean),
    }));
    for (const { stops } of this.lanes) stops.forEach((stop) => (stop.lanes += 1));
    straighten(this.lanes);
    /** In the order in which they get a label: crossroads first, and the rest evenly. */
    this.systems = [...this.byName.values()].sort((a, b) => b.lanes - a.lanes || a.rank - b.rank);
    this.byColour = Map.groupBy(this.systems, (system) => system.colour);
  }

  /** Null for a place that has no square. */
  locate(place) {
    if (!place) return null;
    const [system, square] = [this.byName.get(place.name), squareOf(place.grid)];
    if (system || !square) return system ?? null;
    const middle = { x: square.x + 0.5, y: square.y + 0.5 };
    return place.name === place.grid ? middle : spot(square, hash(place.name) % 997);
  }

  #reach({ x, y }) {
    const { bounds } = this;
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x + 1);
    bounds.bottom = Math.max(bounds.bottom, y + 1);
  }
}
