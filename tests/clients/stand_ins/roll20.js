// Roll20's chat as its saved logs show it. Each tab is one user; localStorage is the game's log.

const query = new URLSearchParams(location.search);
const me = query.get("user");
const DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
let chat, input, box;
let sent = 0;
let lastHeading;
window.campaign_id = 7;

function newId() {
  const digits = (number) =>
    Array.from({ length: 8 }, (_, at) => DIGITS[Math.floor(number / 64 ** (7 - at)) % 64]).join("");
  return digits(Date.now()) + digits(++sent) + crypto.randomUUID().slice(0, 4);
}

/** Each line is a message, but for those that begin with "!". Any inline roll comes to 14. */
function send(text) {
  const speaker = input.querySelector("#speakingas").selectedOptions[0];
  const who = speaker.value.startsWith("player|") ? me : speaker.text;
  for (const line of text.split(/[\r\n]/).filter((each) => !each.startsWith("!"))) {
    const [, quoted, to, said] = /^(?:\/w (?:"(.*?)"|(\S+)) )?(.*)/.exec(line);
    const html = said
      .replaceAll("<", "&lt;")
      .replace(/\[\[.*?]]/g, '<span class="inlinerollresult">14</span>')
      .replace(/\[([^\]]*)]\((![^)]*)\)/g, '<a href="$2">$1</a>')
      .replace("&{template:default}", "")
      .replace(/{{(.*?)=(.*?)}}/g, "<p><b>$1</b> $2</p>");
    const id = newId();
    localStorage.setItem(id, JSON.stringify({ from: me, who, to: quoted ?? to, html, line }));
    draw(id);
  }
}

function draw(id) {
  const { from, who, to, html } = JSON.parse(localStorage.getItem(id));
  if (to && from !== me && to !== me && !(to === "gm" && me.endsWith("(GM)"))) return;
  const whispered = from === me ? `(To ${to === "gm" ? "GM" : to})` : `(From ${who})`;
  const heading = to ? whispered : who;
  const message = document.createElement("div");
  message.className = to ? "message private whisper" : "message general";
  message.dataset.messageid = id;
  if (heading !== lastHeading) {
    message.innerHTML = '<span class="tstamp">9:04PM</span><span class="by"></span>';
    message.lastChild.textContent = `${heading}:`;
  }
  lastHeading = heading;
  message.insertAdjacentHTML("beforeend", html);
  chat.append(message);
}

function wire(page) {
  chat = page.querySelector("#textchat > .content");
  input = page.querySelector("#textchat-input");
  box = input.querySelector("textarea");
  input.querySelector("button").addEventListener("click", () => {
    send(box.value);
    box.value = "";
  });
  // A command button sends its address, entities decoded, as if the clicker had typed it.
  chat.addEventListener("click", (event) => {
    if (!event.target.matches("a[href^='!']")) return;
    event.preventDefault();
    send(event.target.getAttribute("href"));
  });
}
wire(document);

// The chat's elements move to a child window, and come back as it closes (betterR20,
// js/base-util.js). That window's address is one that the userscript matches.
window.popOut = () => {
  const child = open(`popoutchat.html${location.search}`, "chat", "popup");
  child.addEventListener("load", () => {
    child.document.body.append(chat.parentNode, input);
    child.onbeforeunload = () => void document.body.append(chat.parentNode, input);
  });
};

// Under Jumpgate the elements can be missing for a time, and come back as others (Beyond20#1321).
window.removeInput = () => input.remove();
window.replaceChat = () => {
  const [log, page] = [chat.parentNode, chat.ownerDocument];
  input.remove();
  log.replaceWith(log.cloneNode(true), input.cloneNode(true));
  wire(page);
};

if (query.has("userscript")) {
  await import("./userscript-manager.js");
  await import(query.get("userscript"));
}

// Old chat comes late, and looks like new chat.
setTimeout(() => {
  Object.keys(localStorage).sort().forEach(draw);
  addEventListener("storage", ({ key }) => draw(key));
  document.body.classList.add("ready");
}, 100);
