// Talking to the server, and saying why that failed.

export const ID = "astrogate";
const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/;
const PATIENCE_MS = 45_000;

/** `refusal` is the server's problem, where there was one. */
export class Failure extends Error {
  constructor(message, { passing = false, refusal = null } = {}) {
    super(message);
    this.passing = passing;
    this.refusal = refusal;
  }
}

// A client-scope setting never leaves this browser, but all of its worlds and users share it.
export const seat = () => `${game.world.id}:${game.user.id}`;

/** This user's `{address, token, campaign, role}`. A token goes only to the address beside it. */
export const connection = () => game.settings.get(ID, "connections")[seat()];

export function saveConnection(made) {
  const all = game.settings.get(ID, "connections");
  return game.settings.set(ID, "connections", { ...all, [seat()]: made });
}

export function readAddress(typed) {
  const text = typed.trim().replace(/\/(clients\/.*|docs\/?|v1\/?)?$/, "");
  const whole = text.includes("://") ? text : `${location.protocol}//${text}`;
  const url = URL.canParse(whole) && new URL(whole);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Failure("That is not an address. Give one such as http://localhost:8420.");
  }
  if (LOOPBACK.test(url.hostname)) {
    if (!text.includes("://")) url.protocol = "http:";
  } else if (location.protocol === "https:" && url.protocol === "http:") {
    throw new Failure(
      "This game is on https, so the browser will not call an http address. " +
        "Give the Astrogate server an https address: the Foundry guide says how.",
    );
  }
  return url.origin + url.pathname.replace(/\/$/, "");
}

export async function request(method, path, { body, key, via = connection() } = {}) {
  if (!via) throw new Failure("Astrogate is not connected. Type /nav connect.");
  const headers = { Authorization: `Bearer ${via.token}`, "Content-Type": "application/json" };
  if (key) headers["Idempotency-Key"] = key;
  let response;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    response = await fetch(via.address + path, {
      method,
      headers,
      signal,
      body: JSON.stringify(body),
    });
  } catch {
    throw new Failure(
      `No answer from ${via.address}. Check the address, that Astrogate is running there, ` +
        "and that the browser lets this page reach your local network.",
      { passing: true },
    );
  }
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const passing = response.status >= 500;
  if (!reply?.detail) {
    const message = `${via.address} answers, but not as Astrogate does. Check the address.`;
    throw new Failure(message, { passing });
  }
  throw new Failure(reply.detail, { passing, refusal: reply });
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A POST that is tried again under one key, so that it happens once however often it is sent. */
export async function post(path, body) {
  const key = foundry.utils.randomID(32);
  for (const wait of [250, 1000]) {
    try {
      return await request("POST", path, { body, key });
    } catch (failure) {
      if (!failure.passing) throw failure;
      await pause(wait);
    }
  }
  return request("POST", path, { body, key });
}

export function report(failure) {
  ui.notifications.error(`Astrogate: ${foundry.utils.escapeHTML(failure.message)}`);
}
