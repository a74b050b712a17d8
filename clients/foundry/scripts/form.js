// What the two windows share. They are built from elements, so no name is ever read as HTML.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false)
      made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children);
  return made;
}

export function row(label, input, hint) {
  input.id = `astrogate-${foundry.utils.randomID()}`;
  return element(
    "div",
    { class: "form-group", title: hint },
    element("label", { for: input.id }, label),
    element("div", { class: "form-fields" }, input),
  );
}

export const input = (name, attributes = {}) =>
  element("input", { name, type: "text", autocomplete: "off", ...attributes });

/** A subclass gives `rows()`, `carryOut()` and the label of its `button`. */
export class Form extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["astrogate"],
    position: { width: 560 },
    window: { contentClasses: ["standard-form"] },
    form: { handler: Form.#onSubmit, closeOnSubmit: false },
  };

  #notice = element("output");
  #button = element("button", { type: "submit" });

  async _renderHTML() {
    this.#button.textContent = this.constructor.button;
    const footer = element("footer", { class: "form-footer" }, this.#button);
    return [...(await this.rows()), this.#notice, footer];
  }

  _replaceHTML(parts, content) {
    content.replaceChildren(...parts);
  }

  say(text, refused = false) {
    this.#notice.textContent = text;
    this.#notice.classList.toggle("refused", refused);
  }

  static async #onSubmit() {
    if (this.#button.disabled) return;
    this.#button.disabled = true;
    try {
      await this.carryOut();
    } catch (failure) {
      this.say(failure.message, true);
    } finally {
      this.#button.disabled = false;
    }
  }
}
