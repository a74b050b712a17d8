"""Stands in for Redis under the product's own store: its few scripts, on dictionaries.

It has one writer, and nothing in it expires. tests/stack/test_in_memory.py holds it to Redis.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import islice
from time import time_ns

from astrogate.store import campaigns, commits, keys, registry, snapshot

VERSION = keys.VERSION_FIELD


def _pairs(words):
    return zip(words[::2], words[1::2], strict=True)


def _glob(pattern):
    """The two shapes of pattern that an export asks for: `[^e]*` and `prefix:*`."""
    if pattern.startswith("[^"):
        return lambda field: field[0] != pattern[2]
    return lambda field: field.startswith(pattern[:-1])


class SortedSet(list):
    """All of one score, so in the order of their text."""

    def add(self, member):
        at = bisect_left(self, member)
        if self[at : at + 1] != [member]:
            self.insert(at, member)

    def discard(self, member):
        at = bisect_left(self, member)
        if self[at : at + 1] == [member]:
            del self[at]

    def page(self, start, end, size):
        """As ZRANGEBYLEX, or with a negative size as ZREVRANGEBYLEX."""
        low, high = (end, start) if size < 0 else (start, end)
        first = (bisect_left if low[0] == "[" else bisect_right)(self, low[1:])
        last = (bisect_right if high[0] == "[" else bisect_left)(self, high[1:])
        last = len(self) if high == "+" else last
        if size < 0:
            return self[max(first, last + size) : last][::-1]
        return self[first : min(last, first + size)]


class MemoryLink:
    def __init__(self):
        self.real_us = time_ns() // 1000
        """Real time, which stands still unless it is moved."""
        self.hashes = defaultdict(dict)
        self.sets = defaultdict(SortedSet)
        self.due = {}
        self._admin_requests = {}
        self._scripts = {
            snapshot.READ.sha: self._read,
            commits.COMMIT.sha: self._commit,
            registry.STAGE.sha: self._stage,
            registry.REGISTER.sha: self._register,
            registry.DELETE.sha: self._delete,
            campaigns.RELEASE.sha: lambda *unused: None,
        }

    def call(self, command):
        match command:
            case "EVALSHA", sha, count, *rest if sha in self._scripts:
                return self._scripts[sha](rest[:count], *rest[count:])
            case "HLEN", key:
                return len(self.hashes[key])
            case "HMGET", key, *fields:
                return [self.hashes[key].get(field) for field in fields]
            case "HGETALL", key:
                return self._listed(key, bool)
            case "HSCAN", key, _, "MATCH", pattern, *_:
                return b"0", self._listed(key, _glob(pattern))
            case "ZRANGEBYLEX" | "ZREVRANGEBYLEX" as name, key, start, end, "LIMIT", 0, size:
                size = -size if "REV" in name else size
                return [each.encode() for each in self.sets[key].page(start, end, size)]
            case "ZREM", keys.DUE, *campaign_ids:
                return [self.due.pop(each, None) for each in campaign_ids]
            # These concern webhook senders, and none runs here.
            case ("ZADD", keys.OUTBOX, *_) | ("PUBLISH" | "ZREM" | "ZREMRANGEBYLEX", *_):
                return 0
            case "HDEL" | "UNLINK" | "ECHO", *_:
                return 0
        raise NotImplementedError(f"{command[:4]} needs Redis. Mark the test `real_stack`.")

    def call_all(self, commands):
        return [self.call(command) for command in commands]

    call_with_one_sync = call_all

    def check_reachable(self):
        pass

    def due_campaigns(self):
        return [each for each, at in self.due.items() if at <= self.real_us // 1000]

    def _listed(self, key, wanted):
        found = self.hashes[key].items()
        return [word for name, value in found if wanted(name) for word in (name.encode(), value)]

    def _read(self, names, token, rate_limit, reserver, start, end, size, *addresses):
        records, replies = self.hashes[names[0]], self.hashes[names[2]]
        if VERSION not in records:
            return None
        values = [records.get(address) or replies.get(address) for address in addresses]
        entries = self.sets[names[1]].page(start, end, size) if start else []
        listed = [records.get(entry.rpartition(snapshot.SEPARATOR)[2]) for entry in entries]
        return [records[VERSION], self.real_us, 0, values, [*map(str.encode, entries)], listed]

    def _commit(self, names, campaign_id, was, version, writer, due, channel, to_send, *rest):
        records, entries = self.hashes[names[0]], self.sets[names[1]]
        if records.get(VERSION) != was:
            return None
        words = iter(rest[5:])
        sets, deletes, adds, removals, replies = (list(islice(words, n)) for n in rest[:5])
        records[VERSION] = version
        records.update(_pairs(sets))
        for address in deletes:
            records.pop(address, None)
        for entry in adds[1::2]:
            entries.add(entry)
        for entry in removals:
            entries.discard(entry)
        self.hashes[names[2]].update(_pairs(replies))
        self.due[campaign_id] = due
        if due == "":
            del self.due[campaign_id]
        return self.real_us

    def _stage(self, names, keep_ms, count, *rest):
        self.hashes[names[0]].update(_pairs(rest[:count]))
        self.sets[names[1]] = SortedSet(sorted({*self.sets[names[1]], *rest[count + 1 :: 2]}))
        if not keep_ms:
            del self.hashes[names[0]], self.sets[names[1]]

    def _register(self, names, campaign_id, version, address, head, _, __, is_due, fingerprint):
        if fingerprint and (earlier := self._admin_requests.get(names[4])):
            return earlier.encode()
        self._admin_requests[names[4]] = fingerprint
        self.hashes[names[0]] |= {VERSION: version, address: head}
        self.sets[keys.CAMPAIGNS].add(campaign_id)
        if is_due:
            self.due[campaign_id] = 0
        return 1

    def _delete(self, names, campaign_id, sets, channel):
        for name in names[sets:]:
            self.hashes.pop(name, None)
            self.sets.pop(name, None)
        self.sets[keys.CAMPAIGNS].discard(campaign_id)
        self.due.pop(campaign_id, None)
