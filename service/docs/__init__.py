"""`/docs`: Swagger UI on our own OpenAPI file, with nothing fetched from elsewhere."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

from service.http.browser_headers import confine

OURS = Path(__file__).parent / "static"
SWAGGER_UI = str(files("flask_swagger_ui") / "dist")

blueprint = Blueprint("docs", __name__, url_prefix="/docs")
# Swagger UI's stylesheet holds its icons.
confine(blueprint, "img-src 'self' data:")


@blueprint.get("")
def page() -> Response:
    return send_from_directory(OURS, "index.html")


@blueprint.get("/")
def page_with_slash() -> Response:
    """Leads to `/docs`, to which the page's links are relative, so as to work under a prefix."""
    return Response(status=308, headers={"Location": "../docs"})


@blueprint.get("/<any('docs.js', 'docs.css'):name>")
def our_file(name: str) -> Response:
    return send_from_directory(OURS, name)


@blueprint.get("/<any('swagger-ui-bundle.js', 'swagger-ui.css'):name>")
def swagger_ui_file(name: str) -> Response:
    return send_from_directory(SWAGGER_UI, name)
