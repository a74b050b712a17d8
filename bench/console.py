"""The console in Chromium: a small campaign beside one with the full map and 10,000 ships.

`python -m bench.console` prints more figures than the one that `python -m bench` takes from here.
Chromium paints in software here, so a machine with a graphics card does better.
"""

import json
import shutil
from functools import partial
from statistics import median
from time import perf_counter

from bench.common import FULL_MAP, Row, new_campaigns, percentile, say, show, skipped, stack
from bench.history import fly_rounds
from bench.maps import Timed
from tests.support.browser import chromium
from tests.support.table import Client, over_http

SHIPS, FRAMES = 10_000, 150
VIEWPORT = {"width": 1440, "height": 900}
WHAT = "Console: from a destination to its odds, large campaign"

# One turn of the wheel a frame, in to a few squares and out again, so that every frame is new.
SWEEP = """async (frames) => {
  const chart = document.querySelector(".map-canvas");
  const { left, top, width, height } = chart.getBoundingClientRect();
  const at = { clientX: left + width / 2, clientY: top + height / 2 };
  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    chart.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY: frame < frames / 2 ? -14 : 14 }));
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, frame) => time - times[frame]);
}"""
DESTINATIONS = ["Tatooine", "Hoth", "Naboo", "Bespin", "Endor", "Kessel", "Dantooine", "Kashyyyk"]
# From the Enter that settles a name until the frame with its odds has been painted. It is timed
# in the page, since each of Playwright's own steps costs tens of milliseconds.
DESTINATION_TO_ODDS = """async (name) => {
  const [input, quote] = ["[name=to]", ".quote"].map((each) => document.querySelector(each));
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  input.focus();
  input.value = name;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  await pause(500);
  // The page redraws only figures that differ, and two worlds can be equally far.
  quote.replaceChildren();
  const shown = new Promise((resume, fail) => {
    setTimeout(() => fail(new Error(`No odds for ${name}`)), 20000);
    const check = () => quote.querySelector("dd") && resume();
    new MutationObserver(check).observe(quote, { childList: true });
  });
  const start = performance.now();
  input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  await shown;
  await new Promise(requestAnimationFrame);
  await pause(0);
  return performance.now() - start;
}"""
API_BYTES = """performance.getEntriesByType("resource")
  .filter(({ name }) => name.includes("/v1/"))
  .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)"""


def campaign(servers, ships, map_file=None):
    """With up to 150 of its ships in flight, which is more than the page draws."""
    [token] = new_campaigns(servers.port, 1)
    if map_file:
        Timed(servers.api, token)("PUT", "/v1/galaxy?merge=true", map_file.read_bytes())
    names = fly_rounds(servers.port, token, ships, 1)
    gm = Timed(servers.api, token)
    gm("GET", "/v1/galaxy/drawing")
    worlds = json.loads(gm.content)["names"]
    for at, name in enumerate(names[1:151]):
        gm("POST", "/v1/jumps", {"ship": name, "to": worlds[at * 37 % len(worlds)], "squares": 30})
    return token


def times_to_odds(page):
    return [page.evaluate(DESTINATION_TO_ODDS, name) for name in DESTINATIONS]


def figures_of(browser, url, token):
    page = browser.new_page(viewport=VIEWPORT)
    probe = page.context.new_cdp_session(page)
    probe.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_ms():
        metrics = probe.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def timed(act, selector, rest=0):
        page.wait_for_timeout(rest)
        start = perf_counter()
        act()
        page.wait_for_selector(selector)
        return 1000 * (perf_counter() - start)

    figures = {"Open the page, ms": timed(lambda: page.goto(f"{url}/#token={token}"), "[name=to]")}
    figures["  read from the API, KB"] = page.evaluate(API_BYTES) / 1000
    times = times_to_odds(page)
    figures["Destination to odds, the first, ms"] = times[0]
    figures["  median of the next ones, ms"] = median(times[1:])
    gm = Client(over_http(url), token)
    figures["Another's edit to the page, median, ms"] = median(
        timed(partial(gm.patch, "/v1/campaign", {"name": name}), f"h1:text-is('{name}')", rest=1000)
        for name in DESTINATIONS
    )
    before = cpu_ms()
    frames = page.evaluate(SWEEP, FRAMES)
    figures["Zooming: main-thread CPU a frame, ms"] = (cpu_ms() - before) / FRAMES
    figures["  between frames, median, ms"] = median(frames)
    figures["  between frames, 95th percentile, ms"] = percentile(frames, 0.95)
    page.close()
    return figures


def reason_to_skip():
    if not FULL_MAP.exists():
        return [skipped(WHAT, FULL_MAP)]
    if not shutil.which("chromium"):
        return [Row(WHAT, "skipped: there is no `chromium` on the PATH")]
    return []


def measure(checkout=None):
    if rows := reason_to_skip():
        return rows
    with stack(checkout, ASTROGATE_RATE_LIMIT="0") as servers:
        token = campaign(servers, SHIPS, FULL_MAP)
        with chromium() as browser:
            page = browser.new_page(viewport=VIEWPORT)
            page.goto(f"{servers.api.url}/#token={token}")
            page.wait_for_selector("[name=to]")
            first, *later = times_to_odds(page)
    return [Row(WHAT, f"median {median(later):.0f} ms; the first {first:.0f} ms")]


def main():
    if rows := reason_to_skip():
        show(rows)
        return
    with stack(ASTROGATE_RATE_LIMIT="0") as servers:
        say("Building the campaigns")
        tokens = campaign(servers, 5), campaign(servers, SHIPS, FULL_MAP)
        say("Measuring")
        with chromium() as browser:
            figures_of(browser, servers.api.url, tokens[0])  # Warms the browser and the servers.
            small, large = (figures_of(browser, servers.api.url, token) for token in tokens)
    rows = [(what, f"{small[what]:,.1f}", f"{large[what]:,.1f}") for what in small]
    show(rows, ("What", "Small", "Large"))


if __name__ == "__main__":
    main()
