// Modal dialogs. The browser keeps the focus inside one, and gives it back afterwards.

import { Declined } from "../api.js";
import { h, newId } from "../dom.js";
import { onBack } from "../navigation.js";
import { Form } from "../forms/form.js";

const UNSAVED = "form[data-unsaved]";

addEventListener("beforeunload", (event) => {
  if (document.querySelector(UNSAVED)) event.preventDefault();
});

/** Run `leave`, but ask first if a form within `element` has changes that would be lost. */
export function ifSaved(element, leave) {
  if (!element.querySelector(UNSAVED)) leave();
  else confirm("Leave without saving?", "Your changes would be lost.", "Discard them", leave);
}

export function openDialog(title, content, kind = "narrow") {
  const id = newId();
  const closed = new AbortController();
  const onclose = () => {
    closed.abort();
    dialog.remove();
  };
  const leave = () => ifSaved(dialog, () => dialog.close());
  const oncancel = (event) => {
    // A file chooser's `cancel` bubbles up to here too.
    if (event.target !== dialog) return;
    event.preventDefault();
    leave();
  };
  const goBack = () => {
    if (dialog.querySelector(UNSAVED)) onBack(goBack, closed.signal);
    leave();
  };
  const close = { type: "button", "aria-label": "Close", onclick: leave };
  const dialog = h(
    `dialog.${kind}`,
    { "aria-labelledby": id, onclose, oncancel },
    h("header", h("h2", { id }, title), h("button.icon", close, "×")),
    h(".content", content),
    h(".toasts", { role: "status" }),
  );
  document.body.append(dialog);
  dialog.showModal();
  onBack(goBack, closed.signal);
  dialog.querySelector(".content :is(input, select, textarea, button)")?.focus();
  return dialog;
}

/**
 * It closes once `submit` has run, and gives `done` the result. `remove` is asked about first.
 * @param {string} title @param {Options} options
 */
export function formDialog(
  title,
  { note, submit, remove, removeNote = "Undo brings it back.", done, ...options },
) {
  const thenClose = (run) => async (body) => {
    const result = await run(body);
    dialog.close();
    done?.(result);
  };
  const question = `Delete ${title.replace(/^Edit /, "")}?`;
  const onclick = () => confirm(question, removeNote, "Delete it", thenClose(remove));
  const buttons = remove && h("button.danger", { type: "button", onclick }, "Delete");
  const form = new Form({ ...options, buttons, submit: thenClose(submit) });
  const dialog = openDialog(title, [note && h("p.note", note), form.element]);
  return Object.assign(dialog, { form });
}

/** Ask before `submit`. Cancel has the focus, so that a hurried Enter does no harm. */
export function confirm(title, note, action, submit, otherButtons = []) {
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = new Form({
    fields: [],
    action,
    buttons: [otherButtons, cancel],
    async submit() {
      await submit();
      dialog.close();
    },
  });
  form.button.className = "danger";
  const dialog = openDialog(title, [h("p", note), form.element]);
  cancel.focus();
  return dialog;
}

/** A question in the middle of an action. A no ends the action, and leaves its form as it was. */
export function askFirst(title, note, action, otherButtons = []) {
  return new Promise((goOn, stop) => {
    let isAgreed = false;
    const dialog = confirm(title, note, action, () => (isAgreed = true), otherButtons);
    dialog.addEventListener("close", () => (isAgreed ? goOn(true) : stop(new Declined())));
  });
}
