// The canvas: drawn again only when the game or the camera has moved.

import { h } from "../dom.js";
import { tick } from "../game/live.js";
import { backdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { Positions, columnName } from "./positions.js";
import { drawAxes, drawGrid, drawLanes, drawNames, drawSystems } from "./galaxy.js";
import { distance } from "./gestures.js";
import { COLOURS, Painter } from "./painter.js";
import { drawCourses, drawKeyPlaces, drawShips, drawTraces, markersOf } from "./ships.js";
import { drawFields, drawSignals } from "./ambushes.js";

const REACH = 16;
const GLIDE_MS = matchMedia("(prefers-reduced-motion)").matches ? 1 : 700;
const HELP = "Galaxy map. The arrow keys pan, + and - zoom, 0 shows all, Enter picks the middle.";

export class MapView {
  canvas = h("canvas.map-canvas", { tabindex: 0, role: "application", "aria-label": HELP });
  backdrop = backdrop();
  camera = new Camera(() => this.invalidate());
  layers = { lanes: true, traces: true };
  picked = null;

  #painter = new Painter(this.canvas);
  #due = false;
  #ships = [];
  #systems = [];
  #glide = { from: 0, since: -Infinity };
  #time = null;

  constructor(game) {
    this.game = game;
    game.watch(
      () => game.map_version,
      () => {
        this.positions = new Positions(game.drawing);
        this.camera.frame({ bounds: this.positions.bounds });
      },
    );
    game.watch(
      () => game.clock.now,
      () => (this.#glide = { from: this.#time ?? game.now, since: performance.now() }),
    );
    game.on("change", () => this.invalidate());
    tick(game, () => game.jumps.length && this.invalidate());
    const sizes = new ResizeObserver(
      ([
        {
          contentRect: { width, height },
        },
      ]) => {
        if (!width) return;
        this.#painter.resize(width, height);
        this.camera.frame({ width, height });
        this.#draw();
      },
    );
    sizes.observe(this.canvas);
    game.signal.addEventListener("abort", () => sizes.disconnect());
  }

  invalidate() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      if (this.camera.width && this.canvas.offsetParent) this.#draw();
    });
  }

  /** Where a ship is now, on the map. */
  whereIs(name) {
    const markers = markersOf(this.game, this.game.now, this.positions.chart());
    return markers.find((marker) => marker.name === name)?.point;
  }

  /** What is named at a point of the screen, or else the ship, the system or the square. */
  whatIsAt(point) {
    const label = this.#painter.labelAt(point);
    const named = this.#ships.find((marker) => marker.label === label);
    if (named) return { ship: named.name };
    if (this.positions.byName.has(label)) return { place: this.positions.byName.get(label) };
    const nearest = (things, where) =>
      things
        .map((thing) => [distance(where(thing), point), thing])
        .filter(([away]) => away < REACH * this.#painter.unit)
        .sort((a, b) => a[0] - b[0])[0];
    const ship = nearest(this.#ships, (marker) => marker.point);
    const system = nearest(this.#systems, this.camera.toScreen);
    if (ship && (!system || ship[0] <= system[0] + REACH / 3)) return { ship: ship[1].name };
    if (system) return { place: system[1] };
    const { x, y } = this.camera.toMap(point);
    const { left, top, right, bottom } = this.positions.bounds;
    const grid = `${columnName(Math.floor(x))}-${Math.floor(y) + 1}`;
    const inside = x >= left && x < right && y >= top && y < bottom;
    return { place: inside ? { name: grid, grid, kind: "deep_space" } : null };
  }

  /** After an advance the ships glide to where they now are. */
  #shownTime() {
    const share = Math.min(1, (performance.now() - this.#glide.since) / GLIDE_MS);
    const { now, jumps } = this.game;
    const gliding = share < 1 && jumps.length && this.#glide.from !== now;
    if (gliding) this.invalidate();
    return (this.#time = gliding ? now - (now - this.#glide.from) * (1 - share) ** 3 : now);
  }

  #draw() {
    const { game, camera, positions, layers } = this;
    const painter = this.#painter;
    const chart = positions.chart(camera.toScreen);
    const { at } = chart;
    this.backdrop.follow(camera);
    painter.clear();
    drawGrid(painter, camera, positions.bounds);
    if (layers.lanes) drawLanes(painter, camera, positions);
    this.#systems = drawSystems(painter, camera, positions);
    drawAxes(painter, camera, positions.bounds);
    const flying = new Set(game.jumps.map((jump) => jump.id));
    if (layers.traces)
      drawTraces(
        painter,
        game.traces.filter(({ id }) => !flying.has(id)),
        chart,
      );
    drawFields(painter, camera, game.interdicted);
    drawCourses(painter, game, chart);
    if (at(this.picked)) painter.ring(at(this.picked), 8, { colour: COLOURS.other, width: 1.5 });
    this.#ships = drawShips(painter, game, markersOf(game, this.#shownTime(), chart));
    drawSignals(painter, game.beacons, at);
    drawNames(painter, camera, this.#systems, drawKeyPlaces(painter, game, this.picked, at));
  }
}
