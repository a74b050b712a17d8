// The map's panel: the view, its search and buttons, and the card of the place that is picked.

import { h, redraw } from "../dom.js";
import { CONTROLS } from "../forms/controls.js";
import { place } from "../forms/fields.js";
import { noteDialog, notesAt } from "../panels/notes.js";
import { importTables } from "../panels/tables.js";
import { editOnMap } from "../setup/map-editor.js";
import { importMap } from "../setup/map-import.js";
import { button, showError, toast } from "../widgets/buttons.js";
import { squareOf } from "./positions.js";
import { addGestures, ZOOM_STEP } from "./gestures.js";
import { MapView } from "./view.js";

const CLOSE_UP = 150;

/** @param {Game} game */
function searchBox(game, found) {
  const { input, element, read } = CONTROLS.suggested(
    place(game.api, "q", "", { example: "Find a system" }),
  );
  input.ariaLabel = "Find a system";
  input.addEventListener("picked", async () => {
    const q = read();
    if (!q) return;
    const square = squareOf(q);
    const grid = q.toUpperCase().replace(/[ -]*0?(?=\d)/, "-");
    try {
      const [best] = square
        ? [{ name: grid, grid, kind: "deep_space" }]
        : (await game.api.get("systems", { q, limit: 1 })).items;
      if (best) found(best);
      else toast(`Nothing on the map is like ${q}.`);
    } catch (problem) {
      showError(problem);
    }
  });
  return element;
}

/** @param {Game} game */
function placeCard(game, picked, close, signal) {
  const { name, grid, sector, region, hidden, kind } = picked;
  const plot = () => {
    game.destination = name;
    game.tell("pane", "Orders");
    game.tell("destination");
    close();
    /** @type {any} */
    const field = document.querySelector(".ship-panel [name=to]");
    if (field) field.form.querySelector(".primary").focus();
    else toast("Select a ship that is free to jump, and its course will be plotted.");
  };
  const facts = kind === "deep_space" ? ["Open space"] : [grid ?? "No square", sector, region];
  return [
    h("header", h("h3", name), button("×", close, { kind: "icon", "aria-label": "Close" })),
    h("p.facts", [...facts, hidden && "hidden"].filter(Boolean).join(" · ")),
    kind !== "deep_space" && notesAt(game, name, signal),
    h(
      ".buttons",
      button("Plot a course", plot, { kind: "primary" }),
      kind !== "deep_space" && button("Note", () => noteDialog(game, { about: { system: name } })),
      game.isGm &&
        kind !== "deep_space" &&
        button("Edit", () => editOnMap(game, "system", name).then(close)),
    ),
  ];
}

function legend(view) {
  const key = (kind, label) => h(`span.key.${kind}`, label);
  const layer = (name, ...label) => {
    const onchange = ({ target }) => {
      view.layers[name] = target.checked;
      view.invalidate();
    };
    return h("label", h("input", { type: "checkbox", checked: true, onchange }), label);
  };
  return h(
    ".legend",
    layer("lanes", "Lanes"),
    layer("traces", "Traces"),
    key("posted", "Posted"),
    key("unposted", "Unposted"),
    key("pursuit", "Pursuit"),
  );
}

/** @param {Game} game */
function takeDroppedFiles(game) {
  const { signal } = game;
  const hasFile = (event) =>
    event.dataTransfer.types.includes("Files") && !event.target.closest("[type=file]");
  addEventListener("dragover", (event) => hasFile(event) && event.preventDefault(), { signal });
  const drop = (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    importTables(game, files)
      .then((areTables) => (areTables ? undefined : importMap(game, files)))
      .catch(showError);
  };
  addEventListener("drop", drop, { signal });
}

/** @param {Game} game */
export function mapPanel(game) {
  const view = new MapView(game);
  const { camera } = view;
  const card = h(".card.place", { "aria-live": "polite" });

  let shown = new AbortController();

  function pick(picked) {
    shown.abort();
    shown = new AbortController();
    const signal = AbortSignal.any([shown.signal, game.signal]);
    view.picked = picked;
    view.invalidate();
    redraw(card, picked && placeCard(game, picked, () => pick(null), signal));
  }

  function found(picked) {
    const point = view.positions.locate(picked);
    if (point) camera.lookAt(point, Math.max(camera.scale, CLOSE_UP));
    pick(picked);
  }

  addGestures(view.canvas, camera, (point) => {
    const { ship, place: picked = null } = view.whatIsAt(point);
    if (ship) game.select(ship);
    pick(picked?.kind === "deep_space" && view.picked ? null : picked);
  });
  game.on("reveal", (name) => {
    const point = view.whereIs(name);
    if (point && camera.free && !camera.sees(point)) camera.lookAt(point);
  });
  if (game.isGm) takeDroppedFiles(game);

  const tool = (sign, label, run) =>
    button(sign, run, { kind: "icon", "aria-label": label, title: label, "data-repeats": true });
  return h(
    "section.map",
    { "aria-label": "Map" },
    h(
      ".toolbar",
      searchBox(game, found),
      legend(view),
      tool("+", "Zoom in", () => camera.zoom(ZOOM_STEP)),
      tool("−", "Zoom out", () => camera.zoom(1 / ZOOM_STEP)),
      button("All", () => camera.fit(), { title: "Show the whole galaxy" }),
    ),
    h(".map-view", view.backdrop.element, view.canvas, card),
  );
}
