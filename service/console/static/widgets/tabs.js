// Tabs that the arrow keys move between.

import { h, newId } from "../dom.js";
import { ifSaved } from "./dialog.js";

/**
 * `panes` maps each title to a function that builds its pane from the game and a signal for its end.
 * @param {string} label @param {Options} panes @param {Game} game @param {Options} options
 */
export function tabs(label, panes, game, { signal = game.signal, first, onOpen } = {}) {
  const titles = Object.keys(panes);
  const panel = h(".tabpanel", { role: "tabpanel", id: newId() });
  const buttons = titles.map((title) =>
    h("button", { role: "tab", "aria-controls": panel.id, onclick: () => choose(title) }, title),
  );
  let shown;
  let current;

  const choose = (title) => title === current || ifSaved(panel, () => open(title));

  function open(title) {
    if (title === current) return;
    current = title;
    shown?.abort();
    shown = new AbortController();
    buttons.forEach((tab, at) => {
      tab.ariaSelected = String(titles[at] === title);
      tab.tabIndex = titles[at] === title ? 0 : -1;
    });
    panel.ariaLabel = title;
    panel.replaceChildren(panes[title](game, shown.signal));
    onOpen?.(title);
  }

  function onkeydown(event) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const next = buttons.at((titles.indexOf(current) + step) % titles.length);
    next.focus();
    next.click();
  }

  signal.addEventListener("abort", () => shown.abort());
  open(titles.includes(first) ? first : titles[0]);
  const list = h(".tablist", { role: "tablist", "aria-label": label, onkeydown }, buttons);
  return { element: h(".tabs", list, panel), open, current: () => current };
}
