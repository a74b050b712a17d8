// Keeping a game up to date. The server holds each request until this page's view has changed.

import { connection, pause } from "../api.js";

const WAIT_SECONDS = 20;
const RETRY_SECONDS = 2;
const RECHECK_SECONDS = 4;
// A whole party shares one token's rate limit, so a busy game is read less often.
const SHORTEST_ROUND_SECONDS = 0.4;

/** @param {Game} game */
export function keepUpToDate(game) {
  const { signal } = game;
  let polling;

  async function poll(stop) {
    while (!stop.aborted && game.error?.status !== 401) {
      const rest = pause(SHORTEST_ROUND_SECONDS);
      await game.read({ wait: !game.error && WAIT_SECONDS, signal: stop });
      await (game.error ? pause(RETRY_SECONDS) : rest);
    }
  }

  // A browser has six connections to a server, so a tab that is out of sight gives its own up.
  function restart() {
    polling?.abort();
    polling = new AbortController();
    if (!document.hidden) poll(polling.signal);
  }

  document.addEventListener(
    "visibilitychange",
    () => {
      restart();
      // The device may have slept, and its own count of a running clock with it.
      if (!document.hidden) game.refresh();
    },
    { signal },
  );
  connection.addEventListener("lost", () => game.refresh(), { signal });
  game.on("question", restart);
  // The request that waits knows nothing of another one that has failed.
  game.watch(
    () => Boolean(game.error),
    (failed) => failed && restart(),
  );
  signal.addEventListener("abort", () => polling.abort());
  restart();
}

/**
 * Call `show` now, when the clock is set, and a few times a second while it runs.
 * @param {Game} game
 */
export function tick(game, show, signal = game.signal) {
  const timer = setInterval(() => game.clock.rate && !document.hidden && show(), 200);
  signal.addEventListener("abort", () => clearInterval(timer));
  game.watch(() => game.clock.now, show, signal);
}

/**
 * Call `refresh` now, and whenever an answer of the server's may have gone stale. A running clock
 * or a secret field changes a quote but not the overview, so it is also called every few seconds.
 * @param {Game} game @param {AbortSignal} signal @param {() => unknown} refresh
 */
export function whileFactsChange(game, signal, refresh, seconds = RECHECK_SECONDS) {
  const timer = setInterval(() => document.hidden || game.error || refresh(), seconds * 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
  connection.addEventListener("back", refresh, { signal });
  game.watch(
    () => game.version,
    () => queueMicrotask(refresh),
    signal,
  );
}
