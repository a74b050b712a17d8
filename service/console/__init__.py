"""`/`: the web console. It is static files that call the public routes, and holds no rules."""

from pathlib import Path

from flask import Blueprint, Response, send_from_directory

from service.http.browser_headers import confine

STATIC = Path(__file__).parent / "static"

blueprint = Blueprint("console", __name__)
# With no policy to make markup from text, the browser itself keeps names as text.
confine(blueprint, "img-src 'self'", "require-trusted-types-for 'script'", "trusted-types 'none'")


@blueprint.get("/")
def page() -> Response:
    return send_from_directory(STATIC, "index.html")


@blueprint.get("/console/<path:name>")
def static_file(name: str) -> Response:
    return send_from_directory(STATIC, name)
