// Selects every ship, opens every tab and presses every button, and gives each line that was shown.
// Whatever would change the campaign is refused here, so that one visit sees all of one state.
globalThis.visitEveryTab = async () => {
  const lines = new Set();
  const send = window.fetch;
  let pending = 0;
  window.fetch = async (address, options) => {
    const isOrder = options.method !== "GET" && !/(quotes|plans)$/.test(address);
    if (isOrder) return Response.json({ detail: "Not now.", code: "busy" }, { status: 409 });
    const counts = Number(!address.includes("wait="));
    pending += counts;
    try {
      const response = await send(address, options);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      pending -= counts;
    }
  };

  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const pause = () => new Promise((resume) => setTimeout(resume, 5));

  async function look() {
    // One answer may lead to the next request.
    for (let quiet = 0; quiet < 2; quiet = pending ? 0 : quiet + 1) await pause();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) lines.add(texts.currentNode.data);
    // A field may hold a point's mark, since that is its exact name.
    for (const { value, placeholder } of all("input:not([readonly]), textarea"))
      lines.add(value.replace(/\([0-9A-F]{8}\)$/, "")).add(placeholder);
  }

  async function press(button) {
    button.click();
    await look();
    for (const dialog of all("dialog")) {
      await openTabs(dialog, () => {});
      dialog.close();
      await pause();
    }
  }

  async function pressAll(place) {
    const buttons = () => all("button:not([role=tab])", place);
    for (let at = 0; at < buttons().length; at++) {
      if (!/Download|Save as/.test(buttons()[at].textContent)) await press(buttons()[at]);
    }
  }

  async function openTabs(place, visit) {
    for (let at = 0; at < all("[role=tab]", place).length; at++) {
      all("[role=tab]", place)[at].click();
      await look();
      await visit();
    }
  }

  const panel = document.querySelector(".ship-panel");
  for (let at = 0; at < all("button.ship").length; at++) {
    await press(all("button.ship")[at]);
    for (const part of all(".ship-summary, .activity", panel)) await pressAll(part);
    await openTabs(panel, async () => {
      const destination = panel.querySelector("[name=to]");
      if (destination) destination.value = "Naboo";
      destination?.dispatchEvent(new Event("change", { bubbles: true }));
      await look();
      const button = panel.querySelector(".orders .primary");
      if (button?.offsetParent) await press(button);
    });
  }
  const history = document.querySelector(".history");
  await openTabs(history, () => pressAll(history));
  const setup = all("header button").find((button) => button.textContent === "Setup");
  if (setup) await press(setup);
  return [...lines];
};
