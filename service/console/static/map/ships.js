// Drawing what moves: ships along their courses, their traces, pursuits and the previewed course.

import { placeName } from "../format.js";
import { sideOf } from "../panels/fleet.js";
import { distance } from "./gestures.js";
import { COLOURS } from "./painter.js";
import { alongWay } from "./positions.js";

const UP = -Math.PI / 2;
const SHIPS_A_PLACE = 4;
const MANY_JUMPS = 20;
const LABEL_ROWS = [0, -1, 1, -2, 2];

const courseStyle = ({ posted }) =>
  posted ? { colour: COLOURS.posted } : { colour: COLOURS.unposted, dash: [7, 6] };

/** @param {Game} game @param {Jump} jump */
const isOf = ({ selected }, jump) => [jump.ship, ...jump.with].includes(selected);

/**
 * A ship whose crew does not know the course is drawn where it left.
 * @param {Schema["JumpUnderWay"]} jump
 */
function underWay(jump, time, chart) {
  const [from, way] = [chart.at(jump.from), chart.way(jump)];
  if (!way || jump.arrives_at === null) return from && { point: from, angle: UP, lost: true };
  const share =
    (Math.min(time, jump.waiting_since ?? time) - jump.departs_at) /
    Math.max(1, jump.arrives_at - jump.departs_at);
  return alongWay(way, Math.min(1, Math.max(0, share)));
}

/**
 * Each ship that has a place on the map, by name, with the selected one and the party first.
 * @param {Game} game
 */
export function markersOf(game, time, chart) {
  const ships = new Map(game.ships.map((ship) => [ship.name, ship]));
  const spots = new Map();
  for (const ship of game.ships) {
    const point = chart.at(ship.location);
    // A docked ship has no mark of its own, unless it is all that is known of its carrier.
    if (point && !(ship.aboard && ships.has(ship.aboard))) spots.set(ship.name, { point, angle: UP });
  }
  for (const jump of game.jumps.filter(({ status }) => status !== "calculating")) {
    const spot = underWay(jump, time, chart);
    if (spot) spots.set(jump.ship, { ...spot, convoy: jump.with });
  }
  const weight = ({ name, side }) => (name === game.selected ? 2 : Number(side === "party"));
  return [...spots]
    .map(([name, spot]) => ({ name, side: sideOf(game, ships.get(name)), ...spot }))
    .sort((a, b) => weight(b) - weight(a));
}

/** The first ship at a point is drawn on it. Others line up above, and past a few are only counted. */
function fanOut(markers, unit) {
  const crowds = [];
  for (const marker of markers) {
    const beside = crowds.find(([first]) => distance(first.point, marker.point) < 12 * unit);
    if (beside) beside.push(marker);
    else crowds.push([marker]);
  }
  return crowds.flatMap((crowd) =>
    crowd.slice(0, SHIPS_A_PLACE).map((marker, row) => {
      const more = row === SHIPS_A_PLACE - 1 && crowd.length - SHIPS_A_PLACE;
      const lift = row * 19 * unit;
      const label =
        marker.name.replace(/^(.{24}).{2,}$/u, "$1…") +
        (marker.convoy?.length ? ` and ${marker.convoy.length} more` : "") +
        (marker.lost ? " ?" : "") +
        (more ? ` +${more}` : "");
      return {
        ...marker,
        label,
        place: marker.point,
        point: { x: marker.point.x, y: marker.point.y - lift },
      };
    }),
  );
}

/** @param {Schema["Trace"][]} traces */
export function drawTraces(painter, traces, chart) {
  traces.forEach((trace, index) => {
    const [from, way] = [chart.at(trace.from), chart.way(trace)];
    const fresh = trace.cold ? 0 : (index + 1) / traces.length;
    const style = { ...courseStyle(trace), alpha: 0.12 + 0.38 * fresh };
    if (!from) return;
    if (!way) return painter.ring(from, 13, { ...style, dash: [3, 4], width: 1.5, alpha: 0.9 });
    painter.line(way, style);
    const { point, angle } = alongWay(way, 0.5);
    painter.arrowhead(point, angle, 3.5, style.colour);
  });
}

/**
 * The places of the quote or the plan on show, or else the rest of the selected ship's voyage.
 * @param {Game} game
 */
function previewCourse({ preview, doing: { ship, activity, standing } }) {
  if (!standing?.ahead) return preview;
  return [activity?.to ?? ship?.location, ...standing.ahead.map(({ to }) => to)];
}

/** @param {Game} game */
export function drawCourses(painter, game, chart) {
  const { at } = chart;
  // Dashes go on top, so that they show where a follower has posted the same course.
  for (const jump of game.jumps.toSorted((a, b) => Number(b.posted) - Number(a.posted))) {
    const way = chart.way(jump);
    if (!way) continue;
    const style = courseStyle(jump);
    const own = isOf(game, jump);
    if (!own && game.jumps.length > MANY_JUMPS) {
      painter.line(way, { ...style, alpha: 0.4 });
      continue;
    }
    if (own) painter.line(way, { colour: style.colour, width: 7, alpha: 0.16 });
    painter.line(way, { ...style, width: own ? 2 : 1.5, alpha: 0.9 });
    painter.ring(way.at(-1), 5, { colour: style.colour, width: 1.5 });
    const secretOutcome =
      jump.outcome && jump.outcome.result !== "arrived" && own && at(jump.outcome.location);
    if (secretOutcome)
      painter.ring(secretOutcome, 8, { colour: COLOURS.pursuit, width: 1.5, dash: [2, 4] });
  }
  const places = previewCourse(game).filter(at);
  const legs = places.slice(1).flatMap((to, before) => chart.way({ from: places[before], to }));
  painter.line(legs, { colour: COLOURS.preview, width: 2.5, dash: [0.1, 6] });
  for (const stop of places.slice(1).map(at)) {
    painter.ring(stop, 7, { colour: COLOURS.preview, width: 1.5 });
    painter.claim(stop.x - 3, stop.y - 3, 6, 6);
  }
}

/**
 * Gives the markers as they were drawn.
 * @param {Game} game
 */
export function drawShips(painter, game, markers) {
  const drawn = fanOut(markers, painter.unit);
  const points = new Map(
    [...markers, ...drawn].flatMap(({ name, convoy = [], point }) =>
      [name, ...convoy].map((each) => [each, point]),
    ),
  );
  for (const { ship, quarry } of game.pursuits) {
    const [hunter, hunted] = [points.get(ship), points.get(quarry)];
    const style = { colour: COLOURS.pursuit, width: 2 };
    if (hunter && hunted) painter.line([hunter, hunted], style);
    if (hunter) painter.ring(hunter, 11, style);
  }
  for (const { place, point, side } of drawn)
    painter.line([place, point], { colour: COLOURS[side], alpha: 0.5 });
  const reach = 7 * painter.unit;
  for (const { name, convoy = [], point, angle, side } of drawn.toReversed()) {
    if ([name, ...convoy].includes(game.selected))
      painter.ring(point, 6, { colour: COLOURS[side], width: 16, alpha: 0.2 });
    painter.arrowhead(point, angle, 8, COLOURS[side]);
    painter.claim(point.x - reach, point.y - reach, 2 * reach, 2 * reach);
  }
  painter.font(12.5, 700);
  for (const { label, point, side } of drawn) {
    const room = painter.place(label, point, 16, 0, LABEL_ROWS);
    if (room) painter.tag(label, room, COLOURS[side]);
  }
  return drawn;
}

/**
 * Name the places that the story is at, ahead of all others. Gives their names.
 * @param {Game} game
 */
export function drawKeyPlaces(painter, game, picked, at) {
  const own = game.jumps.filter((jump) => isOf(game, jump));
  const places = [
    picked,
    ...previewCourse(game),
    ...[...own, ...game.jumps.slice(0, 10)].flatMap(({ from, to }) => [to, from]),
    ...[game.ship, ...game.ships.slice(0, 20)].map((ship) => ship?.location),
  ];
  const named = new Set();
  painter.font(12, 600);
  for (const place of places) {
    const point = place?.kind !== "deep_space" && !named.has(place?.name) && at(place);
    const room = point && painter.place(placeName(place), point, 13, 0, [0, 1, -1]);
    if (!room) continue;
    named.add(place.name);
    painter.tag(placeName(place), room, COLOURS.other);
    if (!game.ships.some(({ location }) => location?.name === place.name))
      painter.dot(point, 2.6, COLOURS.other);
  }
  return named;
}
