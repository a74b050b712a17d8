"""What the Redis user must be allowed to do, and how to find out without doing it."""

from redis import exceptions
from redis.connection import Connection

from astrogate.settings import Misconfigured

GRANT = "Grant what Astrogate needs: ACL SETUSER YOUR-USER ~* &* +@all -@dangerous +info"
MOST_NAMED = 5

# Redis counts a command's arguments before it asks who may run it, so each has enough.
# `K` is one of our keys or channels, and `Q` one of the job queue's keys.
NEEDED = (
    *("ECHO x", "PING", "TIME", "SCRIPT LOAD x", "EVALSHA x 1 K"),
    *("PUBLISH K x", "SUBSCRIBE K", "UNSUBSCRIBE K"),
    *("GET K", "SET K x", "DEL K Q", "UNLINK K", "RENAME K K", "EXISTS Q"),
    *("EXPIRE Q 1", "PEXPIRE K 1", "PERSIST K"),
    *("HGET K x", "HMGET K x", "HGETALL K", "HSCAN K 0", "HEXISTS K x", "HLEN K"),
    *("HSET K x x", "HDEL K x", "HINCRBY K x 1", "HINCRBYFLOAT Q x 1"),
    *("ZADD K 0 x", "ZREM K x", "ZCARD K", "ZSCORE K x", "ZCOUNT K 0 0", "ZLEXCOUNT K - +"),
    *("ZRANGE K 0 0", "ZRANGEBYLEX K - +", "ZREVRANGEBYLEX K + -", "ZRANGEBYSCORE K 0 0"),
    *("ZREMRANGEBYLEX K - +", "ZREMRANGEBYSCORE Q 0 0"),
    *("RPUSH Q x", "BLMOVE Q Q LEFT RIGHT 1", "LLEN Q", "LRANGE Q 0 0", "LREM Q 0 x"),
    *("LTRIM K 0 0", "SADD Q x", "SREM Q x", "SMEMBERS Q"),
)
_SAMPLES = {"K": "astrogate:trial", "Q": "rq:trial"}
_COMMANDS = [[_SAMPLES.get(word, word) for word in each.split()] for each in NEEDED]


def check(connection: Connection) -> None:
    """Queues each command in a transaction, which tests the user's rights, and then discards it."""
    # These come first and alone. If MULTI were refused, the commands would really be run.
    # Valkey cannot queue a WATCH, so that is run too, and EXEC ends it.
    for command in (["WATCH", _SAMPLES["Q"]], ["MULTI"], ["EXEC"], ["MULTI"]):
        connection.send_command(*command)
        connection.read_response()
    connection.send_packed_command(connection.pack_commands([*_COMMANDS, ["DISCARD"]]))
    refused = [name for name, *_ in _COMMANDS if _is_refused(connection)]
    connection.read_response()
    if refused:
        raise refusal(refused)


def refusal(commands: list[str]) -> Misconfigured:
    more = f" and {len(commands) - MOST_NAMED} more" if len(commands) > MOST_NAMED else ""
    return Misconfigured(
        f"The Redis user may not run {', '.join(commands[:MOST_NAMED])}{more} on Astrogate's keys "
        f"and channels. {GRANT}"
    )


def is_forbidden(error: Exception) -> bool:
    """Whether the user's rights stopped a command, alone, in a transaction or in a script."""
    signs = ("NOPERM", "ACL failure in script", "The user executing the script can't")
    return isinstance(error, exceptions.NoPermissionError) or any(
        words in str(error) for words in signs
    )


def _is_refused(connection: Connection) -> bool:
    try:
        connection.read_response()
    except exceptions.ResponseError as error:
        # Any other error, such as a full Redis's, comes only after the rights have been tested.
        return is_forbidden(error)
    return False
