"""Checking that every reference in a campaign resolves, whatever kinds of record it holds."""

from astrogate.campaign.records.references import references
from astrogate.campaign.records.ship import Ship
from astrogate.campaign.records.viewer import GM
from astrogate.campaign.world.courses import marked_point
from astrogate.campaign.world.maps import galaxy_for
from astrogate.common.text import fold
from astrogate.store import keys


def all_records(table):
    """For a table that is played in memory."""
    turn = table.send.turn(table)
    stored = table.send.link.hashes[keys.campaign_keys(table.id).records]
    addresses = [each for each in stored if each != keys.VERSION_FIELD]
    turn.prefetch(addresses)
    return [turn.record(address) for address in addresses]


def dangling_references(table, deleted_systems=()):
    """A line for each reference that leads nowhere, in the records that are not history.

    A ship may stay at a system that was taken off the map, so the caller names those.
    """
    turn, records = table.send.turn(table), all_records(table)
    ships = {each.ship_id: each for each in records if isinstance(each, Ship)}
    names = {each.key for each in ships.values()}
    systems = galaxy_for(turn, GM).systems.keys() | map(fold, deleted_systems)

    def resolves(reference):
        kind, value, ship_id = reference
        if kind.to == "ship" and ship_id in ships:
            return ships[ship_id].key == reference.key
        if kind.to == "ship":
            return not kind.needed or (not ship_id and reference.key in names)
        is_system = kind.by == "copy" and value.kind == "system" and value.grid
        return not is_system or reference.key in systems or marked_point(value.name)

    live = [each for each in records if not each.is_history]
    return [
        *(
            f"{it.address}: {ref.value}"
            for it in live
            for ref in references(it)
            if not resolves(ref)
        ),
        *(f"{it.address}: {to}" for it in live for to in it.refers_to() if not turn.record(to)),
    ]
