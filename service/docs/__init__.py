"""`/docs`: Swagger UI on our own OpenAPI file, with nothing fetched from elsewhere."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

OURS = Path(__file__).parent / "static"
SWAGGER_UI = str(files("flask_swagger_ui") / "dist")

POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self' data:",  # Swagger UI's stylesheet holds its icons.
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
    ]
)

blueprint = Blueprint("docs", __name__, url_prefix="/docs")


@blueprint.get("/", strict_slashes=False)
def page() -> Response:
    return send_from_directory(OURS, "index.html")


@blueprint.get("/<any('docs.js', 'docs.css'):name>")
def our_file(name: str) -> Response:
    return send_from_directory(OURS, name)


@blueprint.get("/<any('swagger-ui-bundle.js', 'swagger-ui.css'):name>")
def swagger_ui_file(name: str) -> Response:
    return send_from_directory(SWAGGER_UI, name)


@blueprint.after_request
def confine(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
