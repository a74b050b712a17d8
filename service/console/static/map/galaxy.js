// Drawing what stands still: the grid, the lanes and the systems.

import { columnName } from "./chart.js";
import { COLOURS } from "./pen.js";

const MOST_LABELS = 140;
const MOST_TRIES = 500;
const CROWD = 1200;

export function drawGrid(pen, camera, { left, top, right, bottom }) {
  const { context } = pen;
  const [near, far] = [
    camera.toScreen({ x: left, y: top }),
    camera.toScreen({ x: right, y: bottom }),
  ];
  context.fillStyle = COLOURS.grid;
  for (let x = left; x <= right; x++) {
    context.fillRect(Math.round(camera.screenX(x)), near.y, 1, far.y - near.y);
  }
  for (let y = top; y <= bottom; y++) {
    context.fillRect(near.x, Math.round(camera.screenY(y)), far.x - near.x, 1);
  }
}

/** The letters and numbers stay at the edge of the view when the grid's own edge is out of it. */
export function drawAxes(pen, camera, { left, top, right, bottom }) {
  const inset = 10 * pen.unit;
  const along = (first, last, toScreen, size, write) => {
    for (let at = first; at < last; at += Math.ceil((1.4 * inset) / camera.scale)) {
      const [from, to] = [Math.max(0, toScreen(at)), Math.min(size, toScreen(at + 1))];
      if (to - from > Math.min(2 * inset, camera.scale - 1)) write(at, (from + to) / 2);
    }
  };
  const edge = {
    x: Math.max(inset, camera.screenX(left) - inset),
    y: Math.max(inset, camera.screenY(top) - inset),
  };
  pen.font(10.5, 600);
  pen.context.textAlign = "center";
  along(left, right, camera.screenX, camera.width, (at, x) =>
    pen.text(columnName(at), { ...edge, x }, COLOURS.axis),
  );
  along(top, bottom, camera.screenY, camera.height, (at, y) =>
    pen.text(at + 1, { ...edge, y }, COLOURS.axis),
  );
  pen.context.textAlign = "left";
}

export function drawLanes(pen, camera, chart) {
  for (const lane of chart.lanes) {
    const style = lane.private
      ? { colour: COLOURS.hidden, dash: [2, 5] }
      : { colour: COLOURS.lane };
    pen.line(lane.stops.map(camera.toScreen), { ...style, width: 1.4, alpha: 0.5 });
  }
}

export function drawSystems(pen, camera, chart) {
  const { context, unit } = pen;
  const { x: left, y: top } = camera.toMap({ x: 0, y: 0 });
  const { x: right, y: bottom } = camera.toMap({ x: camera.width, y: camera.height });
  const inView = ({ x, y }) => x > left && x < right && y > top && y < bottom;
  const seen = chart.systems.filter(inView);
  const crowded = seen.length > CROWD;
  const radius = unit * (crowded ? 0.8 : seen.length > CROWD / 4 ? 1.5 : 2.1);
  context.globalAlpha = crowded ? 0.75 : 1;
  for (const [colour, systems] of chart.byColour) {
    context.fillStyle = colour;
    for (const system of systems) {
      if (!inView(system)) continue;
      const [x, y] = [camera.screenX(system.x), camera.screenY(system.y)];
      // Squares are many times quicker than discs, and at this size look the same.
      if (crowded) context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      else {
        context.beginPath();
        context.arc(x, y, radius, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }
  context.globalAlpha = 1;
  for (const system of seen.filter(({ hidden }) => hidden).slice(0, CROWD)) {
    pen.ring(camera.toScreen(system), 4.5, { colour: COLOURS.hidden });
  }
  return seen;
}

export function drawNames(pen, camera, seen, named) {
  pen.font(11);
  const room = seen.length > CROWD ? 26 : seen.length > MOST_LABELS ? 10 : 1;
  // Among few systems, a name keeps off the others' dots too.
  if (seen.length < CROWD / 4)
    seen.map(camera.toScreen).forEach(({ x, y }) => pen.claim(x, y, 0.1, 0.1));
  let labels = 0;
  for (const system of seen.slice(0, MOST_TRIES)) {
    const at = !named.has(system.name) && pen.place(system.name, camera.toScreen(system), 7, room);
    if (!at) continue;
    pen.text(system.name, at, system.hidden ? COLOURS.hidden : COLOURS.name);
    if (++labels === MOST_LABELS) return;
  }
}
