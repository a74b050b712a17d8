// Suggestions under a text input. A <datalist> would drop those that forgive a typo.

import { debounced, h, latestOnly, newId } from "../dom.js";

/**
 * `suggest(text)` gives `{value, note}`s, each shown by its `label` if it has one. Picking one fires
 * `change` and `picked` on the input. With `isLine` the text is a whole command: Tab takes the first
 * suggestion, and Enter sends the line unless one is highlighted.
 */
export function combobox(input, suggest, { isLine = false } = {}) {
  const list = h("ul.options", { role: "listbox", id: newId(), hidden: true, tabindex: "-1" });
  const latest = latestOnly();
  let options = [];
  let active = -1;
  // Forms look for this mark, to leave half a name alone.
  const isTyping = () => input.hasAttribute("data-typing");

  function show(found) {
    options = document.activeElement === input ? found : [];
    list.replaceChildren(
      ...options.map(({ value, label = value, note }) =>
        h(
          "li",
          { role: "option", id: newId(), onclick: () => pick(value) },
          label,
          h("small", note),
        ),
      ),
    );
    list.hidden = !options.length;
    input.ariaExpanded = String(!list.hidden);
    highlight(-1);
  }

  function highlight(index) {
    active = index;
    [...list.children].forEach((item, at) => (item.ariaSelected = String(at === index)));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function close() {
    input.removeAttribute("data-typing");
    latest([], show);
  }

  function pick(value) {
    input.value = value;
    close();
    input.dispatchEvent(new Event("change", { bubbles: true }));
    input.dispatchEvent(new Event("picked"));
  }

  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && options.length) highlight(wrap(step));
    else if (isLine && event.key === "Tab" && !event.shiftKey && options.length)
      pick(options[Math.max(active, 0)].value);
    else if (isLine && event.key === "Enter" && active < 0) return close();
    // Enter settles the name, and only a second Enter sends the form.
    else if (event.key === "Enter" && isTyping()) pick(options[active]?.value ?? input.value);
    else if (event.key === "Escape" && options.length) close();
    else return;
    event.preventDefault();
  }

  const wrap = (step) =>
    (Math.max(active, step < 0 ? 0 : -1) + step + options.length) % options.length;
  const search = debounced(120, () => {
    const text = isLine ? input.value.trimStart() : input.value.trim();
    // A list that the user has begun to choose from is not replaced.
    if (isTyping()) latest(text ? suggest(text) : [], (found) => active < 0 && show(found));
  });

  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  input.addEventListener("input", () => {
    input.toggleAttribute("data-typing", true);
    highlight(-1);
    search();
  });
  input.addEventListener("keydown", onKey);
  input.addEventListener("change", close);
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault());
  return h(".combobox", input, list);
}
