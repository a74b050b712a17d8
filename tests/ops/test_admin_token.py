"""An admin token that can be guessed is refused at the start."""

import os
from random import Random
from string import ascii_letters, digits

import pytest

from astrogate.settings import SHORTEST_ADMIN_TOKEN, Misconfigured, check_admin_token
from tests.cli.served import Running
from tests.support.stack import free_port


@pytest.mark.parametrize(
    "token",
    ["", "x", "correct-horse", "x" * 64, "changeme" * 4, ascii_letters, "1234567890" * 3],
)
def test_a_short_or_patterned_token_is_refused(token):
    with pytest.raises(Misconfigured, match="at least 20 characters"):
        check_admin_token(token, "it")


@pytest.mark.parametrize("alphabet", ["0123456789abcdef", ascii_letters + digits])
def test_a_random_token_is_taken(alphabet):
    dice = Random(0)
    for _ in range(5000):
        check_admin_token("".join(dice.choices(alphabet, k=SHORTEST_ADMIN_TOKEN)), "it")


def test_the_api_does_not_start(redis_server):
    env = {"REDIS_URL": redis_server.url, "ASTROGATE_PERSISTENCE": "accept-loss"}
    api = Running("api", "--port", free_port(), env=env | {"ASTROGATE_ADMIN_TOKEN": "x"})
    assert api.status() == os.EX_CONFIG and "Set ASTROGATE_ADMIN_TOKEN" in api.output


def test_serve_names_the_file_that_holds_it(tmp_path):
    (tmp_path / "admin-token").write_text("secret\n")
    served = Running("serve", "--data-dir", tmp_path, "--port", free_port())
    assert served.status() == os.EX_CONFIG and str(tmp_path / "admin-token") in served.output
