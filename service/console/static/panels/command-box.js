// A box that takes the chat commands, for whoever types faster than they click.

import { h, redraw } from "../dom.js";
import { button } from "../widgets/buttons.js";
import { combobox } from "../widgets/combobox.js";

const MOST_SUGGESTED = 8;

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
  const suggest = async (text) => {
    // Running the command says what is wrong, if the server is away.
    const { items } = await game.api.get("completions", { text }).catch(() => ({ items: [] }));
    return items.slice(0, MOST_SUGGESTED).map(({ text, label }) => ({ value: `${text} `, label }));
  };
  const line = combobox(input, suggest, { isLine: true });
  const lines = h("textarea", { "aria-label": "Several commands", rows: 6, hidden: true });
  const reply = h(".card.reply", { role: "status" });
  const typed = [];
  let recalled = 0;
  let queue = Promise.resolve();

  const current = () => (lines.hidden ? input : lines);

  /** Several lines get a larger box, since an input would join them. */
  function fill(text) {
    const hadFocus = document.activeElement === current();
    line.hidden = text.includes("\n");
    lines.hidden = !line.hidden;
    input.value = lines.value = "";
    current().value = text;
    if (hadFocus) current().focus();
  }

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
    redraw(reply, h("header", h("h3.grow", text.replace(/\n.*/s, " …")), close), h(".scrolls", messages.map(message)));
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
    const text = current().value.trim();
    if (!text) return;
    if (text !== typed.at(-1)) typed.push(text);
    recalled = typed.length;
    // It is emptied at once, for the next command, which waits its turn. A refused one comes back to be mended.
    fill("");
    queue = queue.then(async () => {
      if (!(await run(text)) && !current().value) fill(text);
    });
  }

  input.addEventListener("picked", () => input.dispatchEvent(new Event("input")));
  input.addEventListener("paste", (event) => {
    const pasted = event.clipboardData.getData("text").trim();
    if (!pasted.includes("\n")) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = input;
    fill(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
  });
  lines.addEventListener("input", () => lines.value || fill(""));
  lines.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) onsubmit(event);
  });
  input.addEventListener("keydown", (event) => {
    if (event.defaultPrevented) return;
    if (event.key === "Enter" && event.shiftKey && input.value) {
      event.preventDefault();
      fill(`${input.value}\n`);
    }
    if (event.key === "Escape") redraw(reply);
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(typed.length, recalled + step));
    fill(typed[recalled] ?? "");
  });
  const focusOnSlash = (event) => {
    if (event.key !== "/" || event.target.closest("input:not([type=checkbox]), textarea, dialog"))
      return;
    event.preventDefault();
    current().focus();
  };
  addEventListener("keydown", focusOnSlash, { signal: game.signal });
  return h(
    "section.commands",
    { "aria-label": "Commands" },
    reply,
    h("form", { onsubmit }, line, lines, h("button", "Run")),
  );
}
