// For a tab without a token that works.

import { h } from "../dom.js";
import { text } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { enter } from "../session.js";

export const emblem = () => h("img.emblem", { src: "console/icon.svg", alt: "" });

export const lobby = (...content) => h("main.lobby", h("h1", emblem(), "Astrogate"), content);

export function welcomePage(problem, buttons) {
  document.title = "Astrogate";
  const form = new Form({
    fields: [text("token", "Link or token", { always: true, wide: true })],
    action: "Open",
    submit({ token }) {
      const found = token.split("#token=").at(-1);
      const detail = "Paste the whole link, or the token at its end.";
      if (/^[!-~]+$/.test(found)) enter(found);
      else form.show({ errors: [{ pointer: "/token", detail }] });
    },
  });
  form.element.elements.token.type = "password";
  return lobby(
    h(
      "section.card",
      problem && h("p.error", { role: "alert" }, problem.message),
      buttons?.length && h(".buttons", buttons),
      h("p.note", "Open the link that your GM sent you, or one that “astrogate serve” printed."),
      form.element,
    ),
  );
}
