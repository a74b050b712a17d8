// One control for each type of field. The server judges every value, so what cannot be read
// as the type is sent as it was typed, and the refusal says what is expected.

import { exactDate } from "../dates.js";
import { h } from "../dom.js";
import { combobox } from "../widgets/combobox.js";
import { span, titled } from "../format.js";

export const isDate = (text) => /^(on )?day\s*\d/i.test(text);

function toNumber(text) {
  const plain = text.replace("−", "-");
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : text;
}

/**
 * @param {Options} field
 * @param {(text: string) => any} parse @param {(value: any) => string} show
 */
function typed(field, parse = String, show = String, tag = "input") {
  const input = h(tag, { autocomplete: "off", spellcheck: "false", placeholder: field.example });
  return {
    input,
    read: () => (input.value.trim() ? parse(input.value.trim()) : null),
    write: (value) => (input.value = value === null ? "" : show(value)),
  };
}

const lines = (text) => text.split(/\s*\n\s*/);

/**
 * `options` lists values, or pairs of a value and its label. With `gone`, a value that is not among
 * them gives way to that label, and nothing is chosen.
 * @param {Options} field
 */
function choice({ options, blank, gone }) {
  const input = h("select");
  const read = () => pairs[input.selectedIndex]?.[0] ?? null;
  let pairs = [];

  /** No other value is ever chosen in place of the one that was. */
  function offer(offered) {
    const chosen = pairs[input.selectedIndex];
    pairs = offered.map((it) => (Array.isArray(it) ? it : [it, titled(it)]));
    if (blank) pairs.unshift([null, blank]);
    if (chosen && !gone && !pairs.some(([value]) => value === chosen[0])) pairs.push(chosen);
    input.replaceChildren(...pairs.map(([, label]) => h("option", label)));
    if (chosen && pairs.length) write(chosen[0]);
  }

  function write(value) {
    const isKnown = pairs.some(([known]) => known === value);
    if (gone && !isKnown && pairs.length) {
      pairs.unshift([null, gone]);
      input.prepend(h("option", gone));
    } else if (!gone && !isKnown && value !== null) {
      pairs.push([value, String(value)]);
      input.append(h("option", String(value)));
    }
    input.selectedIndex = Math.max(
      0,
      pairs.findIndex(([known]) => known === value),
    );
  }
  offer(options);
  return { input, read, write, offer };
}

function flag({ inverted = false }) {
  const input = h("input", { type: "checkbox" });
  return {
    input,
    read: () => input.checked !== inverted,
    write: (value) => (input.checked = value !== null && value !== inverted),
  };
}

function several({ options }) {
  const boxes = options.map((value) => h("input", { type: "checkbox", value }));
  return {
    input: h(
      ".several",
      { role: "group" },
      boxes.map((box) => h("label", box, box.value)),
    ),
    read: () => boxes.filter((box) => box.checked).map((box) => box.value),
    write: (values) => boxes.forEach((box) => (box.checked = Boolean(values?.includes(box.value)))),
  };
}

function suggested(field) {
  const control = typed(field);
  return { ...control, element: combobox(control.input, field.suggest) };
}

function names(field) {
  const control = typed(field, lines, (list) => list.join("\n"), "textarea");
  return { ...control, read: () => control.read() ?? [] };
}

/** Rows of a name and its value, which is one of `options` or else a number. */
function table({ options, blank, label }) {
  const rows = new Set();
  const list = h(".stack");

  function addRow([name, value] = ["", options[0][0]]) {
    const key = typed({ example: "Name" });
    const picked = choice({ options: blank ? [...options, [null, blank]] : options });
    const amount = typed({ example: "Amount" }, toNumber);
    const row = () => [key.read(), picked.read() ?? amount.read() ?? ""];
    const showAmount = () => (amount.input.hidden = picked.read() !== null);
    const remove = () => rows.delete(row) && element.remove();
    const element = h(
      ".table-row",
      [key, picked, amount].map(({ input }) => input),
      h("button.icon", { type: "button", "aria-label": "Remove", onclick: remove }, "×"),
    );
    key.input.ariaLabel = "Name";
    picked.input.ariaLabel = "Counts as";
    amount.input.ariaLabel = blank;
    key.write(name.replace(/(?<!\S)\S/g, (letter) => letter.toUpperCase()));
    picked.write(typeof value === "number" ? null : value);
    amount.write(typeof value === "number" ? value : null);
    picked.input.addEventListener("change", showAmount);
    showAmount();
    rows.add(row);
    list.append(element);
    return key.input;
  }

  const add = h("button.small", { type: "button", onclick: () => addRow().focus() }, "Add one");
  return {
    input: h(".stack", { role: "group", "aria-label": label, tabindex: -1 }, list, h("", add)),
    read: () => Object.fromEntries([...rows].map((row) => row()).filter(([name]) => name)),
    write(object) {
      rows.clear();
      list.replaceChildren();
      Object.entries(object ?? {}).forEach((pair) => addRow(pair));
    },
  };
}

/** The API takes a bare number as seconds, which nobody at a table means. */
function duration(field, show = span) {
  const control = typed(field, String, (value) =>
    typeof value === "number" ? show(value) : value,
  );
  function slip() {
    const amount = control.read();
    // The API would count a length of time from the campaign's start.
    if (field.datesOnly && amount && !isDate(amount)) return "Give a date, such as Day 30.";
    const isBare = /^[\d.,\s]+$/.test(amount) && /[1-9]/.test(amount);
    const other = field.type === "date" ? `Day ${amount}` : `${amount} hours`;
    return isBare && `Add a unit, as in “${amount} days” or “${other}”.`;
  }
  return { ...control, slip };
}

/** A chance from 0 to 1, typed as a percentage. */
function percentage(field) {
  const parse = (text) => {
    const amount = toNumber(text.replace(/\s*%$/, ""));
    return typeof amount === "number" ? amount / 100 : text;
  };
  const show = (chance) =>
    typeof chance === "number" ? `${Number((chance * 100).toFixed(4))}%` : chance;
  return typed(field, parse, show);
}

function totals(text) {
  const numbers = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(toNumber);
  return numbers.length === 1 ? numbers[0] : numbers;
}

function file() {
  const input = h("input", { type: "file" });
  return { input, read: () => input.files[0] ?? null, write: () => (input.value = "") };
}

export const CONTROLS = {
  text: (field) => typed(field),
  prose(field) {
    const control = typed(field, String, String, "textarea");
    return { ...control, input: Object.assign(control.input, { rows: field.lines ?? 3 }) };
  },
  number: (field) => typed(field, toNumber),
  percent: percentage,
  duration: (field) => duration(field),
  date: (field) => duration(field, exactDate),
  totals: (field) => typed(field, totals),
  choice,
  file,
  flag,
  names,
  several,
  suggested,
  table,
};
