"""Export and import of a whole campaign."""

from collections.abc import Iterator
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import Annotated
from weakref import WeakKeyDictionary

from flask import Response
from werkzeug.wsgi import FileWrapper

from astrogate import defaults, limits
from astrogate.archive import file, history, portability, validate_file
from astrogate.common.types import doc
from astrogate.errors import TooManyRequests
from astrogate.schemas.fields import flag
from astrogate.schemas.forms import form
from astrogate.store.archives import read_whole
from service.api.calls import Call
from service.api.routing import File, route
from service.routes.campaigns import NewCampaign, establish

EXPORT = File("application/json", "A whole campaign, as one file.", limits.IMPORT_BYTES, quotas=1.5)
EXPORT_QUERY = form(
    "ExportQuery",
    {"history": flag("`false` leaves out the feed, undo and all that has ended. Default true.")},
)

_downloads: WeakKeyDictionary[SpooledTemporaryFile[bytes], str] = WeakKeyDictionary()


class ImportedCampaign(NewCampaign):
    notes: Annotated[list[str], doc("What is not as it was.")]


def _exported_records(call: Call) -> Iterator[file.Stored]:
    engine = call.services.engine
    # Any read waits for a large undo to be finished.
    engine.read(call.snapshot, lambda turn: None, settles=False)
    head, records, events, real_ms = read_whole(engine.store.link, call.campaign_id)
    if call.query.get("history", True):
        return portability.for_export(head, chain(records.items(), events), real_ms)
    present = history.records_without_history(records)
    return portability.for_export(history.head_without_history(head), present, real_ms)


@route("GET", "/v1/campaign/export", "gm", {200: EXPORT}, query=EXPORT_QUERY)
def export_campaign(call: Call) -> Response:
    """The whole campaign at one moment, as one file.

    It holds all that the GM knows, the seed of the dice included, and no token. Without its
    history it still has the ships, the map, the clock, the rules and all that is under way.
    """
    campaign_id = call.campaign_id
    under_way = sum(of == campaign_id and not each.closed for each, of in _downloads.items())
    if under_way >= defaults.EXPORTS_AT_ONCE:
        raise TooManyRequests(
            "The campaign is being exported already. Wait for that to end.",
            5,
            code="export_under_way",
        )
    # Made in full first, so that a failure is an error and never half a file.
    download = SpooledTemporaryFile(defaults.EXPORT_MEMORY_BYTES)  # noqa: SIM115
    _downloads[download] = campaign_id
    try:
        # `writelines` would move to the disk only once it had the whole file in memory.
        for line in file.write_export(_exported_records(call)):
            download.write(line)
    except BaseException:
        download.close()
        raise
    size = download.tell()
    download.seek(0)
    name = f"astrogate-{campaign_id}.json"
    # Not `send_file`: a server may ask for the file's number, which moves it to the disk.
    response = Response(FileWrapper(download, limits.BODY_BYTES), content_type=EXPORT.media_type)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    response.content_length = size
    response.headers["Cache-Control"] = "no-store"
    return response


@route("POST", "/v1/campaigns/import", "admin", {201: ImportedCampaign}, body=EXPORT)
def import_campaign(call: Call) -> ImportedCampaign:
    """Make a campaign from an export.

    It plays on as the original would have, with new tokens and with its clock paused. A damaged
    or edited file is refused whole.
    """
    in_file = validate_file.FileRecords(file.read_export(call.file))
    turn = validate_file.first_turn(in_file)
    records = portability.for_import(turn.head, validate_file.validated(in_file, turn))
    made = establish(call, turn.campaign, portability.paused(turn.head), records)
    return {**made, "notes": portability.import_notes(turn.head)}
