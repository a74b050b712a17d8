"""The Foundry module and the Roll20 bridge, with this server's address written into them."""

import re
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Response, request

from astrogate import __version__
from astrogate.errors import Refusal
from service.api.calls import Call
from service.api.routing import File, route

CLIENTS = Path(__file__).parents[2] / "clients"
JAVASCRIPT = "text/javascript"
# Nothing that could end a string or a comment, since the address is written into code.
_ADDRESS = re.compile(
    r"https?://(?:[a-z0-9_.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::[0-9]{1,5})?(?:/[a-z0-9_.~-]+){0,8}",
    re.IGNORECASE | re.ASCII,
)


def public_address() -> str:
    """Where the caller reached us. A forged header misleads only the one who sent it."""

    def forwarded(part: str, otherwise: str) -> str:
        return request.headers.get(f"X-Forwarded-{part}", otherwise).partition(",")[0].strip()

    scheme = forwarded("Proto", request.scheme).lower()
    host = forwarded("Host", request.headers.get("Host", ""))
    address = f"{scheme}://{host}{forwarded('Prefix', '').rstrip('/')}"
    if not _ADDRESS.fullmatch(address):
        raise Refusal(
            "The Host and X-Forwarded headers make no address. Check the proxy's setup.",
            code="bad_request",
        )
    return address


@cache
def _source(path: str) -> str:
    text = (CLIENTS / path).read_text(encoding="utf-8")
    return text.replace("ASTROGATE_VERSION", __version__)


def _filled_in(path: str) -> str:
    address = public_address()
    host = re.sub(r":[0-9]+$", "", address.split("/")[2])
    facts = {"ASTROGATE_URL": address, "ASTROGATE_HOST": host}
    return re.sub("|".join(facts), lambda found: facts[found[0]], _source(path))


def _download(content: str | bytes, media_type: str) -> Response:
    # No cache may hand one caller's address to another.
    return Response(content, mimetype=media_type, headers={"Cache-Control": "no-store"})


@route(
    "GET", "/clients/foundry/module.json", "anyone", {200: File("application/json", "A manifest.")}
)
def get_foundry_manifest(call: Call) -> Response:
    """The Foundry module's manifest.

    Paste this URL into Foundry's Install Module.
    """
    return _download(_filled_in("foundry/module.json"), "application/json")


@route(
    "GET", "/clients/foundry/astrogate.zip", "anyone", {200: File("application/zip", "An archive.")}
)
def get_foundry_module(call: Call) -> Response:
    """The Foundry module, which Foundry downloads by itself."""
    packed, folder = BytesIO(), CLIENTS / "foundry"
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("module.json", _filled_in("foundry/module.json"))
        for file in sorted(folder.glob("*/*")):
            name = file.relative_to(folder).as_posix()
            archive.writestr(name, _source(f"foundry/{name}"))
    return _download(packed.getvalue(), "application/zip")


@route("GET", "/clients/foundry/macro.js", "anyone", {200: File("text/plain", "A script.")})
def get_foundry_macro(call: Call) -> Response:
    """A Foundry macro that works without the module."""
    return _download(_filled_in("foundry/macro.js"), "text/plain")


@route("GET", "/clients/roll20/astrogate.user.js", "anyone", {200: File(JAVASCRIPT, "A script.")})
def get_roll20_bridge(call: Call) -> Response:
    """The Roll20 bridge.

    Open this URL in a browser that has a userscript manager.
    """
    return _download(_filled_in("roll20/astrogate.user.js"), JAVASCRIPT)


@route("GET", "/clients/roll20/macros.txt", "anyone", {200: File("text/plain", "Macros.")})
def get_roll20_macros(call: Call) -> Response:
    """Ready macros for Roll20."""
    return _download(_source("roll20/macros.txt"), "text/plain")
