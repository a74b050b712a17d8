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

  /** Gives where a place is, and the way of a course, or null for what has no square. */
  chart(project = (point) => point) {
    return {
      at: (place) => this.locate(place) && project(this.locate(place)),
      way: ({ from, to, line }) => {
        const ends = [this.locate(from), this.locate(to)];
        const way = ends.every(Boolean) ? wayBetween(ends[0], ends[1], line) : null;
        return way?.map((point) => ({ ...point, ...project(point) }));
      },
    };
  }

  #reach({ x, y }) {
    const { bounds } = this;
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x + 1);
    bounds.bottom = Math.max(bounds.bottom, y + 1);
  }
}

const middleOf = ({ x, y }) => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });

const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** The share of the way from `start` to `end` at which it leaves the square that `spot` is in. */
function leaves(spot, start, end) {
  const middle = middleOf(spot);
  const shares = ["x", "y"].map((axis) => {
    const step = end[axis] - start[axis];
    return step ? (middle[axis] + Math.sign(step) / 2 - start[axis]) / step : 1;
  });
  return Math.max(0, Math.min(0.5, ...shares));
}

/**
 * The way between two spots, as points with the `share` of the jump that is behind them. The rules
 * go from the middle of one square to that of the other, or along `line` if the jump has one, so
 * only within its first and last square does the way turn aside to the spots.
 */
export function wayBetween(from, to, line) {
  const [start, end] = line?.map(([x, y]) => ({ x, y })) ?? [middleOf(from), middleOf(to)];
  const isLocal = start.x === end.x && start.y === end.y;
  const turns = isLocal ? [] : [leaves(from, start, end), 1 - leaves(to, end, start)];
  return [
    { x: from.x, y: from.y, share: 0 },
    ...turns.map((share) => ({ ...between(start, end, share), share })),
    { x: to.x, y: to.y, share: 1 },
  ];
}

/** Where a ship is on a way after that share of it, and where it is heading. */
export function alongWay(way, share) {
  const next = Math.max(1, way.findIndex((point) => point.share >= share));
  const [from, to] = [way[next - 1], way[next]];
  return {
    point: between(from, to, (share - from.share) / (to.share - from.share || 1)),
    angle: Math.atan2(to.y - from.y, to.x - from.x),
  };
}
