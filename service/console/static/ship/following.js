// Ordering a ship to follow one trace from where it is, or to pursue the ship that left it.

import { h } from "../dom.js";
import { moment, placeName } from "../format.js";
import { choice, maybe, number } from "../forms/fields.js";
import { circumstanceFields } from "../forms/requests.js";
import { jumpForm } from "./jumps.js";
import { convoyField } from "./together.js";

/**
 * Its first field lists what `optionsOf` makes of the traces that the ship can follow.
 * @param {Game} game @param {AbortSignal} signal @param {Options} options
 */
function traceForm(game, signal, { key, label, optionsOf, fields = [], ...options }) {
  const form = jumpForm(game, signal, {
    fields: [
      choice(key, label, [], { always: true, wide: true, gone: "That trail is gone. Choose another." }),
      ...fields,
      ...circumstanceFields(game, { following: true }),
    ],
    ...options,
  });
  const traces = form.control(key);
  const none = h("p.note", `${game.selected} has seen no ship leave here, or the trail is cold.`);
  game.watch(
    () => optionsOf(game.doing.followable ?? []),
    (offered) => {
      traces.offer(offered);
      form.element.hidden = !offered.length;
      none.hidden = !form.element.hidden;
    },
    signal,
  );
  return Object.assign(form, { pane: h(".grows", none, form.element) });
}

/** @param {Schema["Trace"]} trace */
const describe = (trace) => `${trace.ship} → ${placeName(trace.to)} (${moment(trace.departed_at)})`;

/** @param {Game} game */
export const followOrder = (game, signal) =>
  traceForm(game, signal, {
    key: "follow",
    label: "Trace",
    optionsOf: (traces) => traces.map((trace) => [trace.id, describe(trace)]),
    fields: [convoyField(game)],
    action: "Follow",
    asJump: (order) => order.follow && order,
  });

/** @param {Game} game */
const tracked = ({ beacons, selected }) =>
  beacons.filter(({ ship }) => ship === selected).map(({ quarry }) => quarry);

const aLeg = (order) => ({ ...order, max_legs: undefined, tail: undefined });

/** @param {Game} game */
const beside = ({ ship, ships }) =>
  ships
    .filter(({ name, location }) => name !== ship?.name && location?.name === ship?.location?.name)
    .map(({ name }) => name);

/** @param {Game} game */
export const pursueOrder = (game, signal) =>
  traceForm(game, signal, {
    key: "quarry",
    label: "Quarry",
    optionsOf(traces) {
      const left = traces.flatMap((trace) => [trace.ship, ...trace.with]);
      return [...new Set([...tracked(game), ...left, ...beside(game)])].map((ship) => [ship, ship]);
    },
    fields: [
      maybe("tail", "Tail it, and do not catch it", "While hidden"),
      number("max_legs", "Give up after legs", { example: "20" }),
    ],
    action: "Pursue",
    path: "pursuits",
    // A pursuit by beacon plans its own jumps, and one beside its quarry needs none yet.
    asJump: ({ quarry, ...order }) =>
      quarry &&
      ![...tracked(game), ...beside(game)].includes(quarry) && { ...aLeg(order), follow: quarry },
    asTrip({ quarry, ...order }) {
      const signal = game.beacons.find((it) => it.ship === order.ship && it.quarry === quarry);
      const to = signal?.location?.name;
      return to && to !== game.ship?.location?.name && { ...aLeg(order), to };
    },
  });
