// Astrogate without the module: paste all of this into a macro of type Script.
// Players can read macros, so never write a token here. It is asked for, and stays in this browser.
(async () => {
  const address = "ASTROGATE_URL";
  const kept = `astrogate ${game.world.id} ${game.user.id} ${address}`;
  const show = (content, ok) =>
    foundry.applications.api.DialogV2.prompt({
      window: { title: "Astrogate" },
      position: { width: 480 },
      content,
      ok,
      rejectClose: false,
    });
  const ask = (label, type) =>
    show(`<label>${label} <input name="answer" type="${type}" autofocus></label>`, {
      callback: (event, button) => button.form.elements.answer.value.trim(),
    });
  const fail = (text) => ui.notifications.error(`Astrogate: ${foundry.utils.escapeHTML(text)}`);

  const token = localStorage.getItem(kept) ?? (await ask("Your token", "password"));
  const text = token && (await ask("Command, such as: jump Falcon to Tatooine", "text"));
  if (!text) return;
  let reply;
  try {
    const response = await fetch(`${address}/v1/commands`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify({ text, format: "foundry" }),
    });
    reply = await response.json();
  } catch {
    return fail(
      `No answer from ${address}. Is it running? A game on https needs an https address.`,
    );
  }
  if (!reply.messages) {
    if ([401, 403].includes(reply.status)) localStorage.removeItem(kept);
    return fail(reply.detail);
  }
  localStorage.setItem(kept, token);
  const secret = [];
  for (const { audience, content } of reply.messages) {
    if (audience !== "players") secret.push(content);
    else await ChatMessage.create({ content, whisper: [], speaker: { alias: "Astrogate" } });
  }
  // In a window, since Foundry delivers even a whisper to every browser.
  if (secret.length) await show(secret.join(""), {});
})();
