// A box that takes the chat commands, for whoever types faster than they click.

import { h, redraw } from "../dom.js";
import { button } from "../widgets/buttons.js";

/** @param {Game} game */
export function commandBox(game) {
  const input = h("input", {
    "aria-label": "Command",
    "aria-keyshortcuts": "/",
    placeholder: "Type a command, or help",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  const reply = h(".card.reply", { role: "status" });
  const typed = [];
  let recalled = 0;
  let queue = Promise.resolve();

  function message({ audience, content, actions = [] }) {
    const next = actions.map(({ label, text }) =>
      button(label, () => run(text), { kind: "small" }),
    );
    const isSecret = game.isGm && audience !== "players";
    return h(isSecret ? ".message.for-gm" : ".message", h("p", content), h(".buttons", next));
  }

  function show(text, messages, refused) {
    const close = button("×", () => redraw(reply), {
      kind: "icon",
      "aria-label": "Close the reply",
    });
    reply.classList.toggle("refused", refused);
    redraw(reply, h("header", h("h3.grow", text), close), h(".scrolls", messages.map(message)));
  }

  /** True if it was carried out. */
  async function run(text) {
    try {
      const { messages } = await game.after(game.api.post("commands", { text }));
      show(text, messages, false);
      return true;
    } catch (problem) {
      show(text, problem.messages ?? [{ content: problem.message }], true);
      return false;
    }
  }

  function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    if (text !== typed.at(-1)) typed.push(text);
    recalled = typed.length;
    // It is emptied at once, for the next command, which waits its turn. A refused one comes back to be mended.
    input.value = "";
    queue = queue.then(async () => {
      if (!(await run(text)) && !input.value) input.value = text;
    });
  }

  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") redraw(reply);
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(typed.length, recalled + step));
    input.value = typed[recalled] ?? "";
  });
  const focusOnSlash = (event) => {
    if (event.key !== "/" || event.target.closest("input:not([type=checkbox]), textarea, dialog"))
      return;
    event.preventDefault();
    input.focus();
  };
  addEventListener("keydown", focusOnSlash, { signal: game.signal });
  return h(
    "section.commands",
    { "aria-label": "Commands" },
    reply,
    h("form", { onsubmit }, input, h("button", "Run")),
  );
}
