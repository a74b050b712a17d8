// Links for the players, for single crews and for other GMs.

import { refusal } from "../api.js";
import { h, redraw } from "../dom.js";
import { count } from "../format.js";
import { choice, names, text } from "../forms/fields.js";
import { viewChoice } from "../panels/table-view.js";
import { linkFor } from "../session.js";
import { grant, listTokens, playersToken, revoke, secretOf } from "../tokens.js";
import { button, copyable } from "../widgets/buttons.js";
import { confirm, formDialog } from "../widgets/dialog.js";

const ON_THIS_MACHINE = /^(localhost|127\.|\[::1\])/;
const ENTRIES_GO = "Whatever was put on the agenda from there is deleted.";
const TABLETOPS = {
  "Foundry module": "clients/foundry/module.json",
  "Foundry macro": "clients/foundry/macro.js",
  "Roll20 bridge": "clients/roll20/astrogate.user.js",
  "Roll20 macros": "clients/roll20/macros.txt",
  "API reference": "docs",
};

/** @param {Schema["ListedToken"]} token */
function crewOf({ role, ships, spectator }) {
  if (role === "gm") return "Game master";
  return spectator
    ? "Sees what all crews know"
    : `Crew of ${ships.join(", ") || "the party's ships"}`;
}

/** A link that the console made for its own use, and that nobody was handed. */
const isAutomatic = ({ label, current }) =>
  !current && /^(Table view|Opened by the admin|Admin$)/.test(label);

export const reachNote = () =>
  ON_THIS_MACHINE.test(location.hostname) &&
  h(
    "p.note",
    "Links use this page's address, which works only on this machine. For other devices, start Astrogate with --host 0.0.0.0 and open this page at the network address that it prints.",
  );

/** @param {Game} game */
export function linksPane(game) {
  const { api, campaign } = game;
  const list = h("ul.rows");
  const shown = h(".shown");
  const forTheTable = h(".stack");

  function showLink(label, token) {
    const link = copyable(label, linkFor(token));
    const note = h("p.note", "Foundry, Roll20 and macros ask for its token alone:");
    redraw(shown, h("h3", label), link, note, copyable("Its token", token));
    link.copy();
  }

  async function playersLink() {
    showLink("The players' link", await playersToken(api, campaign));
    await show();
  }

  function newLink() {
    formDialog("A new link", {
      fields: [
        text("label", "Whose it is", { always: true }),
        choice(
          "role",
          "Role",
          [
            ["player", "Player"],
            ["gm", "Game master"],
          ],
          { always: true },
        ),
        names("ships", "Ships that it crews", {
          hint: "One a line. Leave it empty for the party's.",
        }),
      ],
      action: "Make the link",
      async submit(fields) {
        const sameLabel = ({ label }) => label?.toLowerCase() === fields.label.toLowerCase();
        if ((await listTokens(api)).some(sameLabel))
          throw refusal("label", "Another link has that name. Give one that tells them apart.");
        const token = await grant(api, campaign, fields);
        await show();
        return token;
      },
      done: (token) => showLink("The new link", token),
    });
  }

  function row(listed) {
    const label = listed.label ?? "Unnamed";
    const token = listed.current ? api.token : secretOf(campaign, listed);
    const note = `${listed.current ? "This is your own link, so this page closes. " : ""}Whoever uses it is shut out at once, macros included. ${listed.role === "player" ? `${ENTRIES_GO} ` : ""}Undo does not bring it back.`;
    const remove = () =>
      confirm(`Revoke ${label}?`, note, "Revoke it", async () => {
        await revoke(api, campaign, listed);
        redraw(shown);
        await show();
      });
    return h(
      "li",
      h(".grow", h("strong", label), h("small", crewOf(listed))),
      listed.current && h("span.chip.fair", "Your own"),
      token && button("Copy", () => showLink(label, token), { "aria-label": `Copy ${label}` }),
      button("Revoke", remove, { kind: "danger", "aria-label": `Revoke ${label}` }),
    );
  }

  function automaticRows(tokens) {
    const note = `Pages that use them now will close. ${tokens.some(({ role }) => role === "player") ? ENTRIES_GO : ""}`;
    const revokeAll = () =>
      confirm("Revoke the console's own links?", note, "Revoke them", async () => {
        for (const listed of tokens) await revoke(api, campaign, listed);
        await show();
      });
    return h(
      "details.grow",
      h("summary", `${count(tokens.length, "link")} that the console made for itself`),
      h("ul.rows", tokens.map(row)),
      button("Revoke all of these", revokeAll, { kind: "danger" }),
    );
  }

  async function show() {
    const tokens = await listTokens(api);
    const automatic = tokens.filter(isAutomatic);
    const handedOut = tokens.filter((listed) => !isAutomatic(listed));
    redraw(list, handedOut.map(row), automatic.length && h("li", automaticRows(automatic)));
    redraw(forTheTable, await viewChoice(game));
  }

  show().catch((problem) => redraw(list, h("li.error", problem.message)));
  return h(
    ".stack",
    h(
      ".buttons",
      button("Copy the players' link", playersLink, { kind: "primary" }),
      button("New link", newLink),
    ),
    shown,
    reachNote(),
    list,
    h("p.note", "A link can be copied again only in the browser that made it."),
    forTheTable,
    h(
      "p.links",
      Object.entries(TABLETOPS).map(([label, href]) => h("a", { href, target: "_blank" }, label)),
    ),
  );
}
