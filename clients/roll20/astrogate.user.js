// ==UserScript==
// @name         Astrogate for Roll20
// @namespace    astrogate
// @version      ASTROGATE_VERSION
// @description  Answers NAV whispers in Roll20's chat from your Astrogate server.
// @match        https://app.roll20.net/editor
// @match        https://app.roll20.net/editor/*
// @noframes
// @connect      ASTROGATE_HOST
// @downloadURL  ASTROGATE_URL/clients/roll20/astrogate.user.js
// @grant        GM_getValue
// @grant        GM_setValue
// @grant        GM_registerMenuCommand
// @grant        GM_xmlhttpRequest
// @grant        unsafeWindow
// ==/UserScript==

(() => {
  "use strict";

  const ADDRESS = "ASTROGATE_URL";
  const STARTED = Date.now();
  const REMEMBERED = 200;
  const TO_GM = "/w gm ";
  const ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

  // The script's own storage, which the page cannot read. Every game has the same URL.
  const slot = (name) => `${name} ${unsafeWindow.campaign_id} ${ADDRESS}`;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  /** Gives `{status, reply, replayed}`. With no answer, or none from Astrogate, `reply` is null. */
  function request(method, path, token, { body, key } = {}) {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    if (key) headers["Idempotency-Key"] = key;
    return new Promise((resolve) => {
      const unanswered = () => resolve({ status: 503, reply: null });
      GM_xmlhttpRequest({
        method,
        headers,
        url: ADDRESS + path,
        data: JSON.stringify(body),
        responseType: "json",
        anonymous: true,
        timeout: 20_000,
        onerror: unanswered,
        ontimeout: unanswered,
        onload: ({ status, response, responseHeaders }) =>
          resolve({
            status,
            reply: response ?? null,
            replayed: /^idempotent-replayed:/im.test(responseHeaders),
          }),
      });
    });
  }

  const trouble = (reply) => reply?.detail ?? `No answer from ${ADDRESS}. Is Astrogate running?`;

  function say(line) {
    const box = document.querySelector("#textchat-input textarea");
    const draft = box.value;
    box.value = line;
    document.querySelector("#textchat-input button").click();
    box.value = draft;
  }

  function note(text, whisper = TO_GM) {
    const safe = text.replace(/[^\w ]|_/gu, (mark) => `&#${mark.codePointAt(0)};`);
    say(`${whisper}&{template:default} {{name=Astrogate}} {{Log=${safe}}}`);
  }

  async function connect() {
    const tokens = {};
    let campaign;
    for (const [role, whose] of Object.entries({ gm: "GM's", player: "players'" })) {
      const token = prompt(`Astrogate: paste the ${whose} token.`)?.trim();
      if (!token) return;
      const { reply } = await request("GET", "/v1/campaign", token);
      if (!reply?.role) return note(trouble(reply));
      // With the GM's token in the players' place, any player could do what the GM can.
      if (reply.role !== role) return note(`That is not the ${whose} token. Nothing is saved.`);
      if (campaign && campaign.id !== reply.id) return note("The tokens are of two campaigns.");
      [tokens[role], campaign] = [token, reply];
    }
    GM_setValue(slot("tokens"), tokens);
    note(`Connected to ${campaign.name}. Try: /w gm NAV help`);
  }

  /** Roll20 heads only the first of a run of whispers from one sender. */
  function heading(message) {
    let at = message;
    for (; at?.matches(".private:not(.rollresult)"); at = at.previousElementSibling) {
      const by = at.querySelector(":scope > .by");
      if (!by) continue;
      const head = by.textContent.trim();
      // Should a player get a whisper into the GM's run, it will not have come from a key here.
      const doubtful = at !== message && !navigator.userActivation.isActive;
      return doubtful && head.startsWith("(To ") ? "" : head;
    }
    return "";
  }

  function commandIn(message) {
    if (!message.matches(".private:not(.rollresult)")) return undefined;
    const copy = message.cloneNode(true);
    for (const part of copy.querySelectorAll(".by, .tstamp, .avatar, .flyout")) part.remove();
    return /^\s*NAV\b(.*)/is.exec(copy.textContent)?.[1].trim();
  }

  /** An id begins with the time of sending, so old chat shows for old however late it loads. */
  function sentAt(id) {
    return [...id.slice(0, 8)].reduce((time, digit) => time * 64 + ID_DIGITS.indexOf(digit), 0);
  }

  function isNew(id) {
    const seen = GM_getValue(slot("seen"), []);
    if (sentAt(id) < STARTED || seen.includes(id)) return false;
    GM_setValue(slot("seen"), [...seen, id].slice(-REMEMBERED));
    return true;
  }

  async function answer(key, text, head) {
    const own = head.startsWith("(To ");
    const sender = /^\(From (.*)\):?$/s.exec(head)?.[1] ?? "";
    // Another GM's whisper is for their own bridge to answer, with their own rights.
    if (sender.endsWith("(GM)")) return;
    if (own && text.toLowerCase() === "connect") return connect();
    const tokens = GM_getValue(slot("tokens"));
    if (!tokens) return own && note("Astrogate is not connected. Type: /w gm NAV connect");
    // A name that could be more than a name is not written into a command.
    const back = /^[\p{L}\p{N} .,'’-]+$/u.test(sender) ? `/w "${sender}" ` : TO_GM;
    const send = () =>
      request("POST", "/v1/commands", own ? tokens.gm : tokens.player, {
        body: { text, format: "roll20" },
        key,
      });
    let outcome = await send();
    // Another GM's bridge was first, and posts the cards.
    if (outcome.replayed) return;
    for (const wait of [250, 1000]) {
      if (outcome.status >= 500) outcome = await pause(wait).then(send);
    }
    if (!outcome.reply?.messages) return note(trouble(outcome.reply), back);
    for (const { audience, content } of outcome.reply.messages) {
      say(audience === "sender" ? back + content.slice(TO_GM.length) : content);
    }
  }

  async function listen() {
    let chat;
    while (!(chat = document.querySelector("#textchat > div.content"))) await pause(250);
    let queue = Promise.resolve();
    new MutationObserver((changes) => {
      for (const message of changes.flatMap((change) => [...change.addedNodes])) {
        const id = message.dataset?.messageid;
        const text = id && commandIn(message);
        if (typeof text !== "string" || !isNew(id)) continue;
        const head = heading(message);
        queue = queue.then(() => answer(id, text, head)).catch(console.error);
      }
    }).observe(chat, { childList: true });
  }

  GM_registerMenuCommand("Connect this game to Astrogate", connect);
  listen();
})();
