// Webhooks and their deliveries. A URL is often a secret, so only its host is ever shown.

import { eventFamilies } from "../catalog.js";
import { h, latestOnly, redraw } from "../dom.js";
import { choice, flag, several, text } from "../forms/fields.js";
import { button, copyable, toast } from "../widgets/buttons.js";
import { askFirst, confirm, formDialog, openDialog } from "../widgets/dialog.js";
import { advice, count, moment, titled } from "../format.js";

const RELOAD_SECONDS = 3;
const WATCH_SECONDS = 20;
const MOST_COUNTED = 200;

/** @param {Schema["Webhook"]} hook */
const nameOf = ({ label, host }) => label ?? host ?? "the webhook";

/** @param {Schema["Webhook"]} hook */
const backlog = ({ waiting }) =>
  waiting
    ? ` ${waiting === MOST_COUNTED ? "At least " : ""}${count(waiting, "event")} ${waiting === 1 ? "is" : "are"} waiting.`
    : "";

/**
 * Says so on the GM's page when deliveries fail. Dismissed, it comes back with the next failure.
 * @param {Game} game
 */
export function webhookWarning(game, openSetup) {
  const bar = h(".stack", { role: "status" });
  const latest = latestOnly();
  let dismissed = [];
  let shown;
  const isInTrouble = ({ failures, disabled_reason: reason }) =>
    reason ? !["by_gm", "imported"].includes(reason) : failures > 0;

  function show({ items }) {
    const troubled = items.filter(isInTrouble);
    dismissed = dismissed.filter((id) => troubled.some((hook) => hook.id === id));
    const hooks = troubled.filter(({ id }) => !dismissed.includes(id));
    const text = hooks.map((hook) => `Nothing is reaching ${nameOf(hook)}.${backlog(hook)}`).join(" ");
    if (text === shown) return;
    shown = text;
    const dismiss = () => {
      dismissed = troubled.map(({ id }) => id);
      show({ items });
    };
    const buttons = [
      button("See why", openSetup),
      button("×", dismiss, { kind: "icon", "aria-label": "Dismiss the warning" }),
    ];
    redraw(bar, text && h(".check", h("span", text), h(".buttons", buttons)));
  }

  const check = () => latest(game.api.get("webhooks"), show);
  const timer = setInterval(() => document.hidden || check(), WATCH_SECONDS * 1000);
  game.signal.addEventListener("abort", () => clearInterval(timer));
  game.on("setup closed", check);
  check();
  return bar;
}

const fieldsFor = (old) => [
  text("url", "URL", {
    wide: true,
    always: !old,
    example: old ? "Unchanged" : "Discord's, Slack's or your own",
  }),
  text("label", "Label"),
  choice("format", "Format", ["standard", "discord", "slack"], { blank: !old && "By the URL" }),
  choice("audience", "It is told", [
    ["players", "What players see"],
    ["gm", "Secrets too"],
  ]),
  flag("enabled", "Enabled", { initial: true }),
  several(
    "events",
    "Only these events",
    [...new Set([...eventFamilies(), ...(old?.events ?? [])])],
    {
      hint: "With none ticked, all are sent.",
    },
  ),
];

function showSecret({ secret, format }) {
  if (!secret || format !== "standard") return;
  const note = h("p.note", "The receiver checks each delivery with this. It is shown only once.");
  openDialog("Signing secret", h(".stack", note, copyable("Signing secret", secret)));
}

const answerOf = ({ status, error }) => error ?? `HTTP ${status}`;

const outcomeOf = ({ outcome, type }) =>
  outcome === "failed" && type !== "webhook.test" ? "Passed over" : titled(outcome);

/** @param {Schema["Delivery"][]} deliveries */
function deliveryTable(deliveries) {
  if (!deliveries.length) return h("p.note", "Nothing has been sent yet.");
  const cells = (delivery) => [
    new Date(delivery.timestamp).toLocaleString(),
    delivery.type + (delivery.events > 1 ? ` and ${delivery.events - 1} more` : ""),
    outcomeOf(delivery) + (delivery.attempt > 1 ? `, try ${delivery.attempt}` : ""),
    `${answerOf(delivery)} (${delivery.duration_ms} ms)`,
  ];
  const row = (delivery) =>
    h(
      `tr.${delivery.outcome}`,
      cells(delivery).map((cell) => h("td", cell)),
    );
  const head = h(
    "tr",
    ["When", "Event", "Outcome", "Answer"].map((title) => h("th", title)),
  );
  return h(
    ".sideways",
    { tabindex: 0 },
    h("table", { "aria-label": "Deliveries" }, h("thead", head), h("tbody", deliveries.map(row))),
  );
}

/** @param {Game} game @param {Schema["Webhook"]} hook */
function buttonsFor(game, hook, reload) {
  const { api } = game;
  const [path, name] = [`webhooks/${hook.id}`, nameOf(hook)];
  const then = async (change) => {
    const changed = await change;
    await reload();
    return changed;
  };
  const test = async () => {
    const delivery = await then(api.post(`${path}/test`));
    const delivered = delivery.outcome === "delivered";
    toast(
      delivered ? "The test was delivered." : `The test failed: ${answerOf(delivery)}`,
      delivered ? "notice" : "refusal",
    );
  };
  const edit = () =>
    formDialog(`Edit ${name}`, {
      fields: fieldsFor(hook),
      values: { ...hook, url: null },
      action: "Save",
      submit: (changes) => then(api.patch(path, changes)),
      done: showSecret,
    });
  const replay = () => {
    const events = game.events
      .toReversed()
      .map(({ id, at, summary }) => [id, `${moment(at)}: ${summary.slice(0, 60)}`]);
    formDialog(`Replay to ${name}`, {
      fields: [
        choice("from", "Send again from", [...events, ["", "The campaign's start"]], {
          wide: true,
          always: true,
        }),
      ],
      action: "Replay",
      submit: ({ from }) => then(api.post(`${path}/replay`, from ? { from } : { after: "0" })),
    });
  };
  const resend = () => then(api.post(`${path}/replay`, { passed_over: true }));
  const rotate = async () => {
    const note = "The receiver has to be given the new one. The old one works for one more day.";
    await askFirst(`A new secret for ${name}?`, note, "Make a new secret");
    showSecret(await then(api.post(`${path}/secret`)));
  };
  const remove = () =>
    confirm(`Delete ${name}?`, "Undo does not bring it back.", "Delete it", () =>
      then(api.delete(path)),
    );
  return [
    hook.passed_over.length > 0 && button("Send rejected events again", resend),
    button("Test", test),
    button("Edit", edit),
    button("Replay", replay),
    hook.format === "standard" && button("New secret", rotate),
    button("Delete", remove, { kind: "danger" }),
  ];
}

/** @param {Game} game */
export function webhooksPane(game, signal) {
  const { api } = game;
  const list = h(".stack");
  const latest = latestOnly();
  let opened = null;
  let shown;

  async function read() {
    const { items } = await api.get("webhooks");
    const hook = items.find(({ id }) => id === opened) ?? items[0];
    const deliveries =
      hook && (await api.get(`webhooks/${hook.id}/deliveries`, { limit: 20 })).items;
    return { items, open: hook?.id, deliveries };
  }

  function card(hook, deliveries) {
    const tone =
      hook.disabled_reason === "by_gm" ? "plain" : hook.status === "active" ? "good" : "bad";
    const open = () => {
      opened = hook.id;
      return reload();
    };
    const facts = [
      hook.host,
      hook.format,
      hook.audience === "gm" ? "with secrets" : "for players",
      ...hook.events,
    ];
    return h(
      "section.card",
      h(
        "header",
        h("h3.grow", hook.label ?? hook.host ?? "Webhook"),
        h(`span.chip.${tone}`, titled(hook.status)),
      ),
      h("p.facts", facts.filter(Boolean).join(" · ")),
      h("p", advice(hook.summary) + backlog(hook)),
      h(
        ".buttons",
        deliveries ? buttonsFor(game, hook, reload) : button("Deliveries and settings", open),
      ),
      deliveries && deliveryTable(deliveries),
    );
  }

  function show(found) {
    if (JSON.stringify(found) === shown) return;
    shown = JSON.stringify(found);
    const { items, open, deliveries, message } = found;
    redraw(
      list,
      items?.map((hook) => card(hook, hook.id === open && deliveries)) ?? h("p.error", message),
    );
  }

  const reload = () => latest(read(), show, ({ message }) => show({ message }));
  const add = () =>
    formDialog("A new webhook", {
      fields: fieldsFor(null),
      action: "Add",
      async submit(fields) {
        const made = await api.post("webhooks", fields);
        opened = made.id;
        await reload();
        return made;
      },
      done: showSecret,
    });
  const timer = setInterval(reload, RELOAD_SECONDS * 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
  reload();
  const note = h(
    "p.note",
    "A webhook posts each event to a Discord or Slack channel, or to a program of your own.",
  );
  return h(".stack", note, h(".buttons", button("Add webhook", add, { kind: "primary" })), list);
}
