// ==UserScript==
// @name         Astrogate for Roll20
// @namespace    astrogate
// @version      ASTROGATE_VERSION
// @description  Answers NAV whispers, and posts what happens in your Astrogate campaign.
// @match        https://app.roll20.net/editor
// @match        https://app.roll20.net/editor?*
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

  // A window that Roll20 pops out is under /editor/ too. The game's own tab serves it.
  if (location.pathname.includes("/popout")) return;

  const ADDRESS = "ASTROGATE_URL";
  const STARTED = Date.now();
  const REMEMBERED = 200;
  const TIMEOUT_MS = 20_000;
  const FEED_WAIT_SECONDS = 20;
  const LOOK_MS = 250;
  const RETRY_MS = 500;
  const LONGEST_RETRY_MS = 15_000;
  // The server remembers a used button, and a posted card, for a day.
  const BUTTON_LIFETIME_MS = 24 * 3_600_000;
  const CATCH_UP_MS = 12 * 3_600_000;
  const TO_GM = "/w gm ";
  const ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

  // The script's own storage, which the page cannot read. Every game has the same URL.
  const slot = (name) => `${name} ${unsafeWindow.campaign_id} ${ADDRESS}`;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  const CHAT_PARTS = {
    log: "#textchat > div.content",
    box: "#textchat-input textarea",
    send: "#textchat-input button",
    speaker: "#speakingas",
  };
  const lastSeen = {};

  /**
   * Finds a part of the chat afresh, since Roll20 may replace it. A chat that is popped out takes
   * its elements to the new window, so it is also looked for where those that we knew are now.
   */
  function findPart(name) {
    const pages = [document, ...Object.values(lastSeen).map((part) => part.ownerDocument)];
    const found = pages
      .filter(({ defaultView }) => defaultView && !defaultView.closed)
      .map((page) => page.querySelector(CHAT_PARTS[name]))
      .find(Boolean);
    if (found) lastSeen[name] = found;
    return found;
  }

  /** Waits until the chat can be posted in, and gives its parts. */
  async function chat() {
    for (;;) {
      const parts = Object.keys(CHAT_PARTS).map((name) => [name, findPart(name)]);
      if (parts.every(([, part]) => part)) return Object.fromEntries(parts);
      await pause(LOOK_MS);
    }
  }

  let queue = Promise.resolve();
  /** One thing at a time, so that cards reach the chat in order, and only while there is a chat. */
  const inTurn = (step) => (queue = queue.then(chat).then(step).catch(console.error));

  /** Gives `{status, reply, replayed}`. With no answer, or none from Astrogate, `reply` is null. */
  function request(method, path, token, { body, key, waitSeconds = 0 } = {}) {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    if (key) headers["Idempotency-Key"] = key;
    return new Promise((resolve) => {
      const unanswered = () => resolve({ status: 503, reply: null });
      // Tampermonkey ignores `timeout` for an anonymous request in Chrome.
      const timer = setTimeout(
        () => {
          unanswered();
          sent.abort();
        },
        TIMEOUT_MS + waitSeconds * 1000,
      );
      const sent = GM_xmlhttpRequest({
        method,
        headers,
        url: ADDRESS + path,
        data: JSON.stringify(body),
        responseType: "json",
        anonymous: true,
        onerror: unanswered,
        onload({ status, response, responseHeaders }) {
          clearTimeout(timer);
          const replayed = /^idempotent-replayed:/im.test(responseHeaders);
          resolve({ status, reply: response ?? null, replayed });
        },
      });
    });
  }

  /** A POST that is tried again under one key. `replayed` means that another bridge was first. */
  async function post(path, token, body, key = crypto.randomUUID()) {
    const send = () => request("POST", path, token, { body, key });
    let outcome = await send();
    const { replayed } = outcome;
    for (const wait of [250, 1000]) {
      if (outcome.status >= 500) outcome = await pause(wait).then(send);
    }
    return { ...outcome, replayed };
  }

  const trouble = (reply) => reply?.detail ?? `No answer from ${ADDRESS}. Is Astrogate running?`;
  const asText = (text) => text.replace(/[^\w ]|_/gu, (mark) => `&#${mark.codePointAt(0)};`);

  /** Sends a line as the GM, and leaves their draft and their chosen speaker as they were. */
  async function say(line) {
    const { box, send, speaker } = await chat();
    const [draft, chosen] = [box.value, speaker.value];
    box.value = line;
    speaker.value = speaker.querySelector("option[value^='player|']")?.value ?? chosen;
    send.click();
    [box.value, speaker.value] = [draft, chosen];
  }

  function note(text, whisper = TO_GM) {
    return say(`${whisper}&{template:default} {{name=Astrogate}} {{Log=${asText(text)}}}`);
  }

  // Roll20 decodes a button's entities and then reads it as typed, so they cannot protect a name.
  const packed = (text) =>
    text.replace(/[^a-z0-9 ]| (?= )/giu, (mark) => `_${mark.codePointAt(0).toString(16)}_`);
  const unpacked = (text) =>
    text.replace(/_([0-9a-f]{1,5})_/g, (_, code) => String.fromCodePoint(parseInt(code, 16)));

  /** A button makes whoever clicks it whisper its command, so it runs with their rights. */
  function button({ label, text }) {
    const id = `${Date.now().toString(36)}-${crypto.randomUUID().slice(0, 4)}`;
    return `[${asText(label)}](!&#13;${TO_GM}NAV button ${id} ${packed(text)})`;
  }

  /** The command in a whisper, with the id and the age of the button that it came from. */
  function readWhisper(whispered) {
    const [, id, madeAt, text] = /^button (([0-9a-z]+)-[0-9a-f]{4}) (.*)/s.exec(whispered) ?? [];
    if (!id) return { text: whispered };
    return { text: unpacked(text), id, age: Date.now() - parseInt(madeAt, 36) };
  }

  /** Of these names, those that no bridge in this game has claimed. Null if the server is away. */
  async function claim(names) {
    if (!names.length) return [];
    // Another GM's bridge can post what this one has not claimed.
    await chat();
    const body = { chat: `roll20 ${unsafeWindow.campaign_id}`, cards: names };
    const { reply } = await post("/v1/cards/claims", GM_getValue(slot("tokens")).gm, body);
    return reply?.cards ?? null;
  }

  const nameOf = ({ event, audience }) => event && audience !== "sender" && `${event} ${audience}`;
  const claimCards = (cards) => claim(cards.map(nameOf).filter(Boolean));

  /** An event's card is posted only by the bridge that has claimed it. */
  async function postCards(cards, claimed, back = TO_GM) {
    for (const card of cards) {
      if (nameOf(card) && claimed && !claimed.includes(nameOf(card))) continue;
      const line =
        card.audience === "sender" ? back + card.content.slice(TO_GM.length) : card.content;
      const buttons = (card.actions ?? []).map(button).join(" ");
      await say(buttons ? `${line} {{Orders=${buttons}}}` : line);
    }
  }

  async function connect() {
    const tokens = {};
    let campaign;
    for (const [role, whose] of Object.entries({ gm: "GM's", player: "players'" })) {
      const view = (await chat()).box.ownerDocument.defaultView;
      const token = view.prompt(`Astrogate: paste the ${whose} token.`)?.trim();
      if (!token) return;
      const { reply } = await request("GET", "/v1/campaign", token);
      if (!reply?.role) return note(trouble(reply));
      // With the GM's token in the players' place, any player could do what the GM can.
      if (reply.role !== role) return note(`That is not the ${whose} token. Nothing is saved.`);
      if (campaign && campaign.id !== reply.id) return note("The tokens are of two campaigns.");
      [tokens[role], campaign] = [token, reply];
    }
    const { reply } = await request("GET", "/v1/cards?last=0", tokens.gm);
    if (!reply?.items) return note(trouble(reply));
    GM_setValue(slot("feed"), { after: reply.next, at: Date.now() });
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
      const { userActivation } = message.ownerDocument.defaultView.navigator;
      const doubtful = at !== message && !userActivation.isActive;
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
    const forgotten = seen.length === REMEMBERED && sentAt(id) < sentAt(seen[0]);
    if (sentAt(id) < STARTED || forgotten || seen.includes(id)) return false;
    GM_setValue(slot("seen"), [...seen, id].slice(-REMEMBERED));
    return true;
  }

  async function answer(key, whispered, head) {
    const own = head.startsWith("(To ");
    const sender = /^\(From (.*)\):?$/s.exec(head)?.[1] ?? "";
    // Another GM's whisper is for their own bridge to answer, with their own rights.
    if (sender.endsWith("(GM)")) return;
    if (own && whispered.toLowerCase() === "connect") return connect();
    const tokens = GM_getValue(slot("tokens"));
    if (!tokens) return own && note("Astrogate is not connected. Type: /w gm NAV connect");
    // A name that could be more than a name is not written into a command.
    const back = /^[\p{L}\p{N} .,'’-]+$/u.test(sender) ? `/w "${sender}" ` : TO_GM;
    const { text, id, age } = readWhisper(whispered);
    if (age > BUTTON_LIFETIME_MS) return note(`That button is too old. Type: ${text}`, back);
    const body = { text, format: "roll20", button: id };
    const token = own ? tokens.gm : tokens.player;
    const { status, reply, replayed } = await post("/v1/commands", token, body, key);
    if (replayed) return;
    if (!reply?.messages) return note(trouble(reply), back);
    // Each GM's bridge is given a player's refusal.
    if (status >= 400 && !own && (await claim([key]))?.length === 0) return;
    await postCards(reply.messages, await claimCards(reply.messages), back);
  }

  /** Posts one page of the feed. Says whether the server answered. */
  async function readFeed(token) {
    const { after, at } = GM_getValue(slot("feed"), {});
    const isRecent = Date.now() - at < CATCH_UP_MS;
    const query = isRecent ? `after=${after}&wait=${FEED_WAIT_SECONDS}` : "last=0";
    const { status, reply } = await request("GET", `/v1/cards?format=roll20&${query}`, token, {
      waitSeconds: FEED_WAIT_SECONDS,
    });
    // The GM has connected another campaign meanwhile.
    if (token !== GM_getValue(slot("tokens")).gm) return true;
    // The server has lost that place, as after a restore from an older copy.
    if (status === 422) GM_setValue(slot("feed"), {});
    if (!reply?.items) return false;
    return inTurn(async () => {
      const claimed = await claimCards(reply.items);
      if (!claimed) return false;
      await postCards(reply.items, claimed);
      GM_setValue(slot("feed"), { after: reply.next, at: Date.now() });
      return true;
    });
  }

  async function followFeed() {
    let failures = 0;
    for (;;) {
      const token = GM_getValue(slot("tokens"))?.gm;
      if (!token) await pause(RETRY_MS);
      else if (await readFeed(token)) failures = 0;
      else await pause(Math.min(LONGEST_RETRY_MS, RETRY_MS * 2 ** failures++));
    }
  }

  function hear(messages) {
    for (const message of messages) {
      const id = message.dataset?.messageid;
      const text = id && commandIn(message);
      if (typeof text !== "string" || !isNew(id)) continue;
      const head = heading(message);
      inTurn(() => answer(id, text, head));
    }
  }

  /** Watches the chat's log, and any that takes its place. */
  async function listen() {
    const observer = new MutationObserver((changes) =>
      hear(changes.flatMap((change) => [...change.addedNodes])),
    );
    for (let watched; ; await pause(LOOK_MS)) {
      const log = findPart("log");
      if (!log || log === watched) continue;
      watched = log;
      observer.observe(log, { childList: true });
      hear(log.children);
    }
  }

  GM_registerMenuCommand("Connect this game to Astrogate", connect);
  listen();
  followFeed();
})();
