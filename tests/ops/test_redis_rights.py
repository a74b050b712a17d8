"""Redis users that may do too little, just enough, or less than they could at the start."""

import re
from pathlib import Path

import pytest

from astrogate import store
from astrogate.settings import Misconfigured, Settings
from astrogate.store import permissions
from service.app import create_app
from tests.archive.games import exported, imported, saga_game
from tests.ops.test_redis_settings import ping, refusal_of
from tests.support.stack import ADMIN_TOKEN, Api, RedisServer, Worker, eventually
from tests.support.table import Table, in_process, over_http
from tests.webhooks.hooks import Hook
from tests.webhooks.receiver import ALLOW, Receiver

pytestmark = pytest.mark.xdist_group("rights")
NAMES = [each.split()[0] for each in permissions.NEEDED]
# Trying the others takes these, so their own errors name them.
TRIED_DIRECTLY = ["INFO", "WATCH", "MULTI", "EXEC", "DISCARD"]
OPTIONAL = {"CLIENT", "CONFIG", "WAIT"}


@pytest.fixture(scope="module")
def server():
    with RedisServer(durable=True) as running:
        yield running


def user(server, rules):
    """The URL of a user that has these rules and no others. It keeps its connections."""
    nothing = "on resetpass >p resetkeys resetchannels -@all"
    server.client.execute_command("ACL", "SETUSER", "nav", *f"{nothing} {rules}".split())
    return server.url.replace("//", "//nav:p@")


@pytest.mark.parametrize("command", ["serve", "api", "worker"])
def test_a_user_without_channels_ends_each_command_with_a_grant_that_works(
    server, command, tmp_path
):
    url = user(server, "~* +@all")
    said = refusal_of(command, url, tmp_path)
    assert "may not run PUBLISH, SUBSCRIBE" in said
    grant = re.search("ACL SETUSER.*", said)[0].replace("YOUR-USER", "nav")
    server.client.execute_command(*grant.split())
    assert ping(url) == b"PONG"


def test_each_missing_right_is_named_and_the_trial_changes_nothing(server):
    ping(server.url)
    changes = server.client.info()["rdb_changes_since_last_save"]
    for name in NAMES + TRIED_DIRECTLY:
        with pytest.raises(Misconfigured, match=rf"(?i)run {name}\b.*ACL SETUSER"):
            ping(user(server, f"~* &* +@all -{name}"))
    for keys in ("~astrogate:*", "~rq:*", "%R~*"):
        with pytest.raises(Misconfigured, match="on Astrogate's keys"):
            ping(user(server, f"{keys} &* +@all"))
    assert server.client.info()["rdb_changes_since_last_save"] == changes


def test_every_command_in_the_store_is_tried_at_the_start(server):
    files = [each for kind in ("py", "lua") for each in Path(store.__path__[0]).glob(f"*.{kind}")]
    words = {word for file in files for word in re.findall(r"['\"]([A-Z]+)['\"]", file.read_text())}
    used = words & {name.decode().upper() for name in server.client.command_list()}
    assert "HSET" in used and used - {*NAMES, *TRIED_DIRECTLY} <= OPTIONAL


def test_a_user_with_only_what_is_tried_plays_a_whole_game(server):
    commands = " ".join(f"+{name}" for name in NAMES + TRIED_DIRECTLY)
    url = user(server, f"~astrogate:* ~rq:* &astrogate:* {commands}")
    server.client.acl_log_reset()
    with (
        Api(url, **ALLOW) as api,
        Worker(url) as worker,
        Worker(url, "sender", **ALLOW),
        Receiver() as receiver,
    ):
        table = saga_game(over_http(api.url))
        hook = Hook(table, receiver)
        table.advance("60d")
        hook.caught_up()
        table.admin.delete(f"/v1/campaigns/{imported(table.send, exported(table)).id}")
        eventually(lambda: "cmdstat_blmove" in server.client.info("commandstats"))
        worker.popen.terminate()
        assert worker.popen.wait(30) == 0
    refused = {entry["object"].partition("|")[0].upper() for entry in server.client.acl_log(100)}
    assert refused <= OPTIONAL


def test_rights_that_are_taken_away_in_play_fail_no_commit_that_was_written(server):
    url = user(server, "~* &* +@all")
    table = Table(in_process(create_app(Settings(url, ADMIN_TOKEN))))
    table.add_ship()
    user(server, "~* +@all")
    table.gm.jump("Falcon", "Hoth")
    user(server, "~* &* +@all -@write")
    assert "ACL SETUSER" in table.gm.put("/v1/ships/Ghost", {"location": "Hoth"}, 503)["detail"]
    user(server, "~* &* +@all")
    assert [ship["name"] for ship in table.gm.items("/v1/ships")] == ["Falcon"]


@pytest.mark.parametrize("lacking", [["--rename-command", "WAIT", ""], []], ids=["gone", "denied"])
def test_a_redis_with_a_replica_and_no_wait_names_the_setting(lacking, tmp_path):
    with (
        RedisServer("--repl-diskless-sync-delay", 0, *lacking, durable=True) as master,
        RedisServer("--replicaof", "127.0.0.1", master.port),
    ):
        url = master.url if lacking else user(master, "~* &* +@all -wait")
        eventually(lambda: master.client.info().get("slave0", {}).get("state") == "online")
        assert "ASTROGATE_REPLICAS=0" in refusal_of("api", url, tmp_path)
        Table(in_process(create_app(Settings(url, ADMIN_TOKEN, replicas=0)))).add_ship()
