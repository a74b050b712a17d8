// Buttons that call the server, and the short notices that report on them.

import { connection, Declined, isUnanswered } from "../api.js";
import { h } from "../dom.js";
import { advice } from "../format.js";

const TOAST_SECONDS = 6;

export function toast(text, kind = "notice") {
  const element = h(`.toast.${kind}`, text);
  // A modal dialog covers everything that is not in it.
  const container = [...document.querySelectorAll("dialog[open] .toasts")].at(-1);
  (container ?? document.getElementById("toasts"))?.replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_SECONDS * 1000);
  return element;
}

export function showError(problem) {
  if (problem instanceof Declined) return;
  const element = toast(advice(problem.message), "refusal");
  if (isUnanswered(problem))
    connection.addEventListener("back", () => element.remove(), { once: true });
}

/**
 * A second press is ignored while `run` is at work. It keeps the focus, as `disabled` would not.
 * @param {any} label @param {() => unknown} run @param {Options} attributes
 */
export function button(label, run, { kind, ...attributes } = {}) {
  const element = h(kind ? `button.${kind}` : "button", { type: "button", ...attributes }, label);
  element.addEventListener("click", async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await run();
    } catch (problem) {
      showError(problem);
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}

/** Text that is shown only to be copied. */
export function copyable(label, text) {
  const input = h("input", { readonly: true, value: text, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  const copy = () => {
    input.focus();
    // navigator.clipboard is missing on plain http.
    toast(document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.");
  };
  return Object.assign(h(".copyable", input, button("Copy", copy)), { copy });
}
