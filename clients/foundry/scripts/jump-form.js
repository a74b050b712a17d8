// The jump dialog. The server says which circumstances there are, and what they do to the odds.

import { send } from "./commands.js";
import { Form, element, input, row } from "./form.js";
import { request } from "./server.js";
import { selectedSheet } from "./sheets.js";

const SIMPLE = ["flag", "number", "choice"];
const TYPING_MS = 150;
const SHEET = {
  location: "Is at",
  hyperdrive: "Hyperdrive",
  backup_hyperdrive: "Backup",
  astrogation: "Astrogation",
  hull: "Hull",
};
const LISTS = { ship: "/v1/ships", to: "/v1/systems", location: "/v1/systems" };

export class JumpForm extends Form {
  static DEFAULT_OPTIONS = { window: { title: "Hyperspace jump" } };
  static button = "Jump";

  #prefilled;
  #note;
  #others;
  #circumstances;
  #sheet;
  #edits = 0;
  #refresh = foundry.utils.debounce(() => this.#quote(), TYPING_MS);

  /** Fails, where `render` could not, if the server is away. */
  static async open(given = {}) {
    const [catalog, { rules }, party] = await Promise.all([
      request("GET", "/v1/catalog"),
      request("GET", "/v1/campaign"),
      request("GET", "/v1/ships?party=true&limit=1"),
    ]);
    const form = new this();
    form.#circumstances = catalog.rule_sets[rules].jump.filter(
      ({ key, type, gm_only }) =>
        SIMPLE.includes(type) && !key.includes("/") && (game.user.isGM || !gm_only),
    );
    const { sheet, note, others } = selectedSheet();
    // A macro may name another ship than the selected one.
    const applies = sheet && (given.ship ?? sheet.ship) === sheet.ship;
    form.#prefilled = { ...(applies ? sheet : { ship: party.items[0]?.name }), ...given };
    form.#note = note;
    form.#others = applies ? others : [];
    return form.render({ force: true });
  }

  rows() {
    const fieldset = (legend, rows) =>
      element("fieldset", {}, element("legend", {}, legend), ...rows);
    this.#sheet = fieldset("The ship's sheet, saved with the jump", [
      ...Object.entries(SHEET).map(([name, label]) => this.#textRow(name, label)),
      row("Party ship", input("party", { type: "checkbox", checked: this.#prefilled.party })),
    ]);
    this.#sheet.hidden = !game.user.isGM;
    return [
      this.#textRow("ship", "Ship"),
      this.#textRow("to", "Destination"),
      ...this.#others.map((value) =>
        row(`With ${value}`, input("with", { type: "checkbox", checked: true, value })),
      ),
      this.#sheet,
      element("p", { class: "hint", hidden: !game.user.isGM }, this.#note ?? ""),
      fieldset("Circumstances", [
        row("Unposted", input("unposted", { type: "checkbox" })),
        row(
          "Table's roll",
          input("roll", { type: "number" }),
          "Dice plus skill. Blank: it is thrown.",
        ),
        ...this.#circumstances.filter(({ key }) => key !== "posted").map(circumstanceRow),
      ]),
    ];
  }

  _onRender() {
    this.element.addEventListener("input", ({ target }) => {
      // The figures were the selected token's, and must not be saved to another ship.
      if (target.name === "ship" && this.#prefilled.ship) {
        for (const name of Object.keys(SHEET)) this.element.elements[name].value = "";
        this.element.elements.party.checked = false;
        this.#prefilled = {};
      }
      this.#edits++;
      this.#refresh();
    });
    this.#refresh();
  }

  async carryOut() {
    const order = await this.#order();
    try {
      await send("jump", order);
    } catch (failure) {
      if (failure.refusal?.code !== "too_risky") throw failure;
      if (!(await confirms(failure.refusal.messages[0]))) return;
      await send("jump anyway", order);
    }
    await this.close();
  }

  #textRow(name, label) {
    const field = input(name, { value: this.#prefilled[name] ?? undefined });
    const made = row(label, field);
    if (LISTS[name]) made.append(suggestions(field, LISTS[name]));
    return made;
  }

  async #order() {
    const { elements } = this.element;
    const typed = (names) =>
      Object.fromEntries(
        names.map((name) => [name, valueOf(elements[name])]).filter(([, value]) => value !== ""),
      );
    const fields = typed(this.#circumstances.map(({ key }) => key).filter((f) => elements[f]));
    for (const name of ["ship", "to"]) fields[name] = elements[name].value.trim() || undefined;
    const convoy = new FormData(this.element).getAll("with");
    if (convoy.length) fields.with = convoy;
    if (elements.unposted.checked) fields.posted = false;
    if (elements.roll.value) fields.rolls = { astrogation: Number(elements.roll.value) };
    if (!game.user.isGM || !fields.ship) return { fields };
    const stored = await storedShip(fields.ship);
    const shown = [...Object.keys(SHEET), "party"].filter((name) => {
      const applies = ["location", "party"].includes(name)
        ? !stored
        : name !== "hull" || Boolean(stored?.hull ?? elements.hull.value);
      elements[name].closest(".form-group").hidden = !applies;
      elements[name].placeholder = stored?.[name] ?? "";
      return applies;
    });
    return { fields, sheet: typed(shown) };
  }

  async #quote() {
    const edits = this.#edits;
    let [text, refused] = ["", false];
    try {
      const order = await this.#order();
      if (order.fields.to) {
        const body = { text: "quote", ...order };
        text = (await request("POST", "/v1/commands", { body })).messages.at(-1).content;
      }
    } catch (failure) {
      [text, refused] = [failure.refusal?.messages?.[0].content ?? failure.message, true];
    }
    if (edits === this.#edits) this.say(text, refused);
  }
}

/** The card states the risk, in HTML that the server has escaped. */
function confirms(card) {
  return foundry.applications.api.DialogV2.confirm({
    window: { title: "A deadly jump" },
    content: `${card.content}<p>Jump anyway?</p>`,
    rejectClose: false,
  });
}

function circumstanceRow({ key, type, label, description, blank, choices }) {
  const options = choices.map(({ value, label }) => element("option", { value: `${value}` }, label));
  const control =
    type === "choice"
      ? element("select", { name: key }, element("option", { value: "" }, blank ?? ""), ...options)
      : input(key, type === "flag" ? { type: "checkbox" } : { type: "number", step: "any" });
  return row(label, control, description);
}

/** Empty for what was left alone, so that the server's defaults hold. */
function valueOf(control) {
  if (control.type === "checkbox") return control.checked || "";
  const text = control.value.trim();
  if (control.tagName === "SELECT" && ["true", "false"].includes(text)) return text === "true";
  return /^[-+]?[\d.]+$/.test(text) && control.name !== "location" ? Number(text) : text;
}

function storedShip(name) {
  return request("GET", `/v1/ships/${encodeURIComponent(name)}`).catch((failure) => {
    if (failure.refusal?.status !== 404) throw failure;
  });
}

function suggestions(field, path) {
  const list = element("datalist", { id: `${field.id}-list` });
  field.setAttribute("list", list.id);
  const fill = foundry.utils.debounce(async () => {
    const q = field.value;
    // The quote says what is wrong, if the server is away.
    const page = await request("GET", `${path}?${new URLSearchParams({ q, limit: 10 })}`).catch(
      () => ({ items: [] }),
    );
    if (q !== field.value) return;
    list.replaceChildren(...page.items.map(({ name }) => element("option", { value: name })));
  }, TYPING_MS);
  field.addEventListener("input", fill);
  field.addEventListener("focus", fill);
  return list;
}
