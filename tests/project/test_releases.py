"""A release never changes, so Foundry and userscript managers see every update as a new version."""

import json
import re

import pytest
import yaml
from packaging.version import Version

from astrogate import __version__
from tests.support.releases import RELEASES, ROOT, digest, fixtures_of, this_release

HEADINGS = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)


def test_the_clients_and_the_format_change_only_with_the_version():
    assert Version(__version__) >= max(map(Version, RELEASES))
    if released := RELEASES.get(__version__):
        assert this_release(released.commit) == released, (
            f"{__version__} is released. Raise the version in astrogate/__init__.py."
        )


def test_the_changelog_has_each_release_and_calls_only_this_version_unreleased():
    unreleased = [] if __version__ in RELEASES else [f"{__version__} (unreleased)"]
    expected = [*unreleased, *sorted(RELEASES, key=Version, reverse=True)]
    assert expected == HEADINGS, "A release needs its row in tests/support/releases.py."


@pytest.mark.parametrize("version", RELEASES)
def test_the_fixtures_of_a_released_format_are_as_they_were(version):
    release = RELEASES[version]
    assert digest(fixtures_of(release.format)) == release.fixtures


def test_everything_that_has_a_version_has_this_one(app):
    def served(path):
        return app.test_client().get(path).text

    images = yaml.safe_load((ROOT / "k8s/app/kustomization.yaml").read_text())["images"]
    assert {
        json.loads(served("/clients/foundry/module.json"))["version"],
        re.search(r"@version +(\S+)", served("/clients/roll20/astrogate.user.js"))[1],
        re.search(r"^  version: (\S+)", served("/openapi.yaml"), re.MULTILINE)[1],
        *(image["newTag"] for image in images if "astrogate" in image["name"]),
    } == {__version__}
