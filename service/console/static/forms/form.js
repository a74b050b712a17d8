// A form made from a list of fields. A field's `key` is its place in the request, as an error's
// pointer has it, so each error finds its field.
//
// A field has a `key`, `label` and `type` (see controls.js), and may have a `hint`, an `initial`
// value, and a `group` to be folded away in.

import { connection, Declined, isUnanswered, refusal } from "../api.js";
import { h, newId } from "../dom.js";
import { advice } from "../format.js";
import { CONTROLS } from "./controls.js";

/** The refusals of a place as a likely slip, which `off_map` overrules. */
const SLIPS = ["not_on_map", "ship_not_place"];

const AS_TYPED = Symbol("the names that are meant as typed");

const valueAt = (object, key) => key.split("/").reduce((inner, step) => inner?.[step], object);

function put(object, key, value) {
  const [step, ...rest] = key.split("/");
  if (rest.length && (!object[step] || typeof object[step] !== "object")) object[step] = {};
  if (rest.length) put(object[step], rest.join("/"), value);
  else object[step] = value;
}

function row(field, values) {
  const control = CONTROLS[field.type](field);
  const { input } = control;
  const [id, hintId, errorId] = [newId(), newId(), newId()];
  control.write(valueAt(values, field.key) ?? field.initial ?? null);
  Object.assign(input, { id, name: field.key });
  input.setAttribute("aria-describedby", `${errorId} ${hintId}`);
  if (field.type === "several") input.ariaLabel = field.label;
  const error = h("p.error", { id: errorId });
  const element = h(
    `.field.${field.type}${field.wide ? ".wide" : ""}`,
    h("label", { for: id, title: field.description && advice(field.description) }, field.label),
    control.element ?? input,
    field.hint && h("p.hint", { id: hintId }, field.hint),
    error,
  );
  return { ...control, field, element, error, untouched: JSON.stringify(control.read()) };
}

function grouped(rows) {
  const groups = Map.groupBy(rows, ({ field }) => field.group);
  return [...groups].map(([title, members]) => {
    const fields = h(
      ".fields",
      members.map(({ element }) => element),
    );
    return title ? h("details", h("summary", title), fields) : fields;
  });
}

export class Form {
  #rows;
  #shown = null;
  /** The names that are meant as typed, though they are close to one on the map. */
  #offMap = new Map();
  #error = h("p.error", { role: "alert" });

  /**
   * `submit` is given what differs from `values`, and throws a Problem to refuse it.
   * @param {Options} options
   */
  constructor({ fields, values = {}, action, submit, aside, buttons }) {
    this.#rows = fields.filter(Boolean).map((field) => row(field, values));
    this.button = h("button.primary", action);
    const onsubmit = (event) => {
      event.preventDefault();
      this.attempt(submit);
    };
    const footer = h("footer", aside, this.#error, h(".buttons", this.button, buttons));
    this.element = h("form", { onsubmit }, grouped(this.#rows), footer);
  }

  /** What the user has changed, and each field that is `always` sent. */
  read() {
    const body = {};
    for (const { field, read, untouched } of this.#rows) {
      const value = read();
      const changed = JSON.stringify(value) !== untouched || value instanceof Blob;
      if (value && JSON.stringify(value) === this.#offMap.get(field.key)) body.off_map = true;
      if (changed || field.always) put(body, field.key, value ?? (field.always ? "" : null));
    }
    return body;
  }

  /** The control of that field, if the form has it. */
  control(key) {
    return this.#rows.find(({ field }) => field.key === key);
  }

  /** Note in `draft`, a Map, what has been chosen or typed. Other forms' fields stay in it. */
  saveTo(draft) {
    for (const { field, read, untouched } of this.#rows) {
      if (field.always || JSON.stringify(read()) !== untouched) draft.set(field.key, read());
      else draft.delete(field.key);
    }
    draft.set(AS_TYPED, this.#offMap);
  }

  /** Take what it has fields for. Nothing that it takes is left folded away. */
  restore(draft) {
    for (const { field, write, element } of this.#rows) {
      if ((draft.get(field.key) ?? null) === null) continue;
      write(draft.get(field.key));
      element.closest("details")?.setAttribute("open", "");
    }
    this.#offMap = draft.get(AS_TYPED) ?? this.#offMap;
  }

  /** Take the values as they stand for the saved ones. */
  markSaved() {
    for (const each of this.#rows) each.untouched = JSON.stringify(each.read());
  }

  async attempt(submit) {
    if (this.element.ariaBusy) return;
    this.element.ariaBusy = "true";
    this.show(null);
    try {
      const slipped = this.#rows.find(({ slip }) => slip?.());
      if (slipped) throw refusal(slipped.field.key, slipped.slip());
      await submit(this.read());
    } catch (problem) {
      if (problem instanceof Declined) return;
      this.show(problem);
      this.element.querySelector("[aria-invalid]")?.focus();
    } finally {
      this.element.ariaBusy = null;
    }
  }

  #offerPlaces({ field, input, error, read, write }, { suggestions, errors }) {
    const typed = read();
    const offer = (label, choose) => {
      const onclick = () => {
        choose();
        this.show(null);
        this.button.focus({ preventScroll: true });
        input.dispatchEvent(new Event("change", { bubbles: true }));
      };
      return h("button.small", { type: "button", onclick }, label);
    };
    const asTyped = offer("Off the map", () => this.#offMap.set(field.key, JSON.stringify(typed)));
    const meant = suggestions.map((name) => offer(name, () => write(name)));
    // With a second error, the name was taken as typed and the order lacks its distance.
    error.append(h("span.buttons", meant, errors.length === 1 && asTyped));
  }

  /** The server does not know every form's labels, and calls those fields by their keys. */
  #worded(detail) {
    return advice(detail).replace(/“([^”]+)”/g, (quoted, words) => {
      const label = this.control(words.replaceAll(" ", "_"))?.field.label;
      return label ? `“${label}”` : quoted;
    });
  }

  /** Put each error beside its field, and any other above the button. Null clears them. */
  show(problem) {
    for (const { input, error } of this.#rows) {
      input.ariaInvalid = null;
      error.textContent = "";
    }
    const general = problem && !problem.errors?.length ? [problem.message] : [];
    for (const { pointer, detail } of problem?.errors ?? []) {
      const found = this.#rows.find(({ field }) => `${pointer}/`.startsWith(`/${field.key}/`));
      if (!found) {
        general.push(detail);
        continue;
      }
      found.input.ariaInvalid = "true";
      found.error.append(`${this.#worded(detail)} `);
      if (SLIPS.includes(problem.code) && found.field.isPlace) this.#offerPlaces(found, problem);
      found.element.closest("details")?.setAttribute("open", "");
    }
    this.#error.textContent = this.#worded(general.join(" "));
    this.#shown = problem;
    const clear = () => this.#shown === problem && this.show(null);
    if (isUnanswered(problem)) connection.addEventListener("back", clear, { once: true });
  }
}

/** For a request with one field, whose refusals carry no pointer. */
export const asErrorOf = (key) => (problem) => {
  throw problem.status >= 400 && problem.status < 500 ? refusal(key, problem.message) : problem;
};
