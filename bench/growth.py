"""Every route and command, by every kind of token, on ten times the riders, notes and so on.

`-v` lists the worst calls, and the names of rule sets choose among them.
"""

import sys
from bisect import bisect_right
from collections import ChainMap
from contextlib import contextmanager
from itertools import filterfalse
from statistics import median
from typing import NamedTuple

from astrogate.rules import RULE_SETS
from bench.common import ALLOW_LOOPBACK, UNLIMITED, Row, say, show, stack
from bench.rehearsal import NAMES, PAGE, Rehearsal, allowed
from bench.replay import Campaign, Timing
from bench.waits import watched
from bench.webhooks import Subscribers

SIZES = (9, 90)
"""Of each series. Most limits are 100, or 1,000 for what has nine series."""
ROUNDS = 2
LISTED = 25
ENV = UNLIMITED | ALLOW_LOOPBACK


class Compared(NamedTuple):
    rules: str
    small: Timing
    large: Timing
    wait: float
    """Another campaign's longest, during the call on the large one."""

    @property
    def step(self):
        return self.large.step

    @property
    def ratio(self):
        return self.large.seconds / self.small.seconds

    @property
    def reply_ratio(self):
        return (self.large.size or 1) / (self.small.size or 1)

    @property
    def is_one_page(self):
        return (self.step.query or {}).get("limit") == PAGE or "overview" in self.step.name

    def __str__(self):
        return f"{self.step}, {self.rules}"


@contextmanager
def stage(checkout=None):
    """A stack with one API process, and a URL that takes webhooks."""
    with stack(checkout, 1, **ENV) as ours, Subscribers() as hooks:
        yield ours, hooks.urls[0]


def compare(ours, script, small, large):
    """Each call's best time on both, and another campaign's wait in the better round."""

    def play():
        """They take turns call by call, so that a slow spell of the machine falls on both."""
        turns = zip(small.play(script.scenes), large.play(script.scenes), strict=True)
        return [dict(ChainMap(*timings)) for timings in zip(*turns, strict=True)]

    rounds = [watched(ours, play) for _ in range(ROUNDS)]
    smalls, larges = zip(*(each.result for each in rounds), strict=True)
    waits = [waits_by_call(each.result[1], each.waits) for each in rounds]

    def best(key, played):
        return min((it[key] for it in played if key in it), key=lambda it: (it.status, it.seconds))

    return [
        Compared(
            script.rules,
            best(key, smalls),
            best(key, larges),
            min(it[key] for it in waits if key in it),
        )
        for key in larges[0]
        if key in smalls[0]
    ]


def waits_by_call(timings, waits):
    """The longest wait from the start of each call until that of the next."""
    keys = sorted(timings, key=lambda key: timings[key].began)
    starts, longest = [timings[key].began for key in keys], dict.fromkeys(keys, 0)
    for ended, wait in waits:
        key = keys[max(0, bisect_right(starts, ended - wait / 2) - 1)]
        longest[key] = max(longest[key], wait)
    return longest


def worst(calls, by):
    ranked = sorted(calls, key=by, reverse=True)
    for it in ranked[:LISTED] if "-v" in sys.argv else ():
        times = f"{it.large.seconds * 1000:4.0f} ms, a wait of {it.wait * 1000:3.0f}"
        say(f"{it.ratio:5.1f}x, {times}, {it.reply_ratio:4.1f}x the reply: {it.large.status} {it}")
    return ranked[0]


def rows(what, calls, may_grow=lambda call: False):
    """A call is compared if it fared alike on both campaigns."""
    alike = [it for it in calls if it.small.status == it.large.status]
    done = [it for it in alike if it.large.status < 300]
    pages = [it for it in done if it.is_one_page]
    call, page = (
        worst(filterfalse(may_grow, among), lambda it: it.ratio) for among in (alike, pages)
    )
    held_up = worst(calls, lambda it: it.wait)
    succeeded = {(it.step.name, it.step.who) for it in done}
    missing = {
        name: [who for who in allowed(name) if (name, who) not in succeeded] for name in NAMES
    }
    never = [f"`{name}` ({', '.join(who)})" for name, who in missing.items() if who]
    return [
        Row(
            f"A call {what}",
            f"Median {median(it.ratio for it in done):.2f}x of {len(done):,}, besides"
            f" {len(alike) - len(done):,} refusals and {len(calls) - len(alike)} that differed."
            f" The worst is {call}, at {call.ratio:.1f}x.",
        ),
        Row(
            "The same for one page of a list",
            f"Median {median(it.ratio for it in pages):.2f}x of {len(pages)}."
            f" The worst is {page}, at {page.ratio:.1f}x.",
        ),
        Row(
            "Another campaign's longest wait during one of those",
            f"{held_up.wait * 1000:.0f} ms, in {held_up}",
        ),
        Row("The calls that never succeeded", ", ".join(never) or "None"),
    ]


def measure():
    calls = []
    with stage() as (ours, receiver):
        for rules in [each for each in RULE_SETS if each in sys.argv] or RULE_SETS:
            script = Rehearsal(ours.port, rules, receiver).script()
            small, large = (Campaign(ours.port, rules).grow(script, size) for size in SIZES)
            calls += compare(ours, script, small, large)
    return rows("on ten times the riders, notes, charts and entries", calls)


if __name__ == "__main__":
    show(measure())
