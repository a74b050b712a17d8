"""`/`: the web console. It is static files that call the public routes, and holds no rules."""

from pathlib import Path

from flask import Blueprint, Response, send_from_directory

STATIC = Path(__file__).parent / "static"

POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        # With no policy to make markup from text, the browser itself keeps names as text.
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    ]
)

blueprint = Blueprint("console", __name__)


@blueprint.get("/")
def page() -> Response:
    return send_from_directory(STATIC, "index.html")


@blueprint.get("/console/<path:name>")
def static_file(name: str) -> Response:
    return send_from_directory(STATIC, name)


@blueprint.after_request
def confine(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
