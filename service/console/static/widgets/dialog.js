// Modal dialogs. The browser keeps the focus inside one, and gives it back afterwards.

import { h, newId } from "../dom.js";
import { Form } from "../forms/form.js";

export function openDialog(title, content, kind = "narrow") {
  const id = newId();
  const close = { type: "button", "aria-label": "Close", onclick: () => dialog.close() };
  const dialog = h(
    `dialog.${kind}`,
    { "aria-labelledby": id, onclose: () => dialog.remove() },
    h("header", h("h2", { id }, title), h("button.icon", close, "×")),
    h(".content", content),
    h(".toasts", { role: "status" }),
  );
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector(".content :is(input, select, button)")?.focus();
  return dialog;
}

/** It closes once `submit` or `remove` has run, and then gives `done` the result. */
export function formDialog(title, { note, submit, remove, done, ...options }) {
  const thenClose = (run) => async (body) => {
    const result = await run(body);
    dialog.close();
    done?.(result);
  };
  const onclick = () => form.attempt(thenClose(remove));
  const buttons = remove && h("button.danger", { type: "button", onclick }, "Delete");
  const form = new Form({ ...options, buttons, submit: thenClose(submit) });
  const dialog = openDialog(title, [note && h("p.note", note), form.element]);
}

/** For what undo cannot take back. */
export const confirm = (title, note, action, submit) =>
  formDialog(title, { note, action, submit, fields: [] });
