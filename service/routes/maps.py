"""The whole map: import, export and drawing."""

from flask import Response
from gevent.lock import BoundedSemaphore

from astrogate import defaults, limits
from astrogate.campaign.core.turn import Turn
from astrogate.campaign.notes.writing import NotesChanged, import_notes, notes_for_export
from astrogate.campaign.records.map import WholeMap
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.maps import DamagedMap, galaxy_for, id_of_map, replace_map
from astrogate.common.pacing import paced
from astrogate.errors import Unavailable
from astrogate.galaxy.files.export import export_csv
from astrogate.galaxy.files.findings import Findings
from astrogate.galaxy.files.importing import EMPTY, lay_out, read_file
from astrogate.galaxy.galaxy import Galaxy
from astrogate.schemas.maps import IMPORT_QUERY
from astrogate.views.map_imports import ImportedMapView, import_view
from astrogate.views.maps import DrawingView, drawing_view
from service.api.calls import Call
from service.api.map_lookups import seen_galaxy
from service.api.routing import File, route

MAP_FILE = File("application/octet-stream", "CSV, TSV, xlsx, JSON or GeoJSON.", limits.MAP_BYTES)
TRIES = 3
IMPORTS_AT_ONCE = BoundedSemaphore(defaults.MAP_IMPORTS_AT_ONCE)


@route("PUT", "/v1/galaxy", "gm", {200: ImportedMapView}, body=MAP_FILE, query=IMPORT_QUERY)
def import_galaxy(call: Call) -> ImportedMapView:
    """Replace the map with a file, or add the file to it.

    The body is the file's bytes, whatever the `Content-Type`. A file of lanes or borders alone
    keeps the systems. What is secret stays so unless the file says otherwise, and ships keep
    their places and their jumps. Of a workbook, only the map's sheets are read. Where it is
    unclear how to read the file, the 422 has `tables`, and `columns` or `sheets` can say.
    """
    with IMPORTS_AT_ONCE:
        found = read_file(call.file, call.query.get("columns", {}), call.query.get("sheets", ()))
        for _ in range(TRIES):
            if report := _put_in_place(call, found):
                return report
            call.refresh()
    raise Unavailable("Somebody keeps changing the map. Repeat the request.", code="campaign_busy")


def _put_in_place(call: Call, found: Findings) -> ImportedMapView | None:
    """Store the map that was read. None if the map has changed meanwhile, so that is not lost."""
    merge, preview = call.query.get("merge", False), call.query.get("preview", False)

    def look(turn: Turn) -> tuple[str, Galaxy]:
        try:
            return id_of_map(turn), galaxy_for(turn, GM)
        except DamagedMap:
            return id_of_map(turn), EMPTY

    def decide(turn: Turn) -> NotesChanged | None:
        if id_of_map(turn) != old_id:
            return None
        replace_map(turn, imported.galaxy, whole, "importing a map")
        return import_notes(turn, notes)

    old_id, old = call.read(look)
    imported = lay_out(found, old, merge, call.query.get("far_squares", False))
    notes = {
        imported.galaxy.systems[key]: each
        for key, each in paced(imported.findings.world_notes.items())
    }
    if preview:
        changed = call.read(lambda turn: import_notes(turn.branch(), notes))
        return import_view(old, imported, changed, preview)
    whole = WholeMap.of(imported.galaxy)
    done = call.act(decide)
    return import_view(old, imported, done, preview) if done else None


@route("GET", "/v1/galaxy", "gm", {200: File("text/csv", "Systems, then lanes, then borders.")})
def export_galaxy(call: Call) -> Response:
    """The map as a CSV file.

    It holds the secrets and the GM's notes about systems too, and imports back to the same map.
    No cell is a formula.
    """
    file = export_csv(*call.read(lambda turn: (galaxy_for(turn, GM), notes_for_export(turn))))
    headers = {"Content-Disposition": 'attachment; filename="galaxy.csv"'}
    return Response(file, mimetype="text/csv", headers=headers)


@route("GET", "/v1/galaxy/drawing", "player", {200: DrawingView})
def draw_galaxy(call: Call) -> DrawingView:
    """Every system and lane that the caller may see, compactly."""
    return drawing_view(seen_galaxy(call))
