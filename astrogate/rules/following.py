"""What a follower inherits, under any rule set."""

from collections.abc import Iterable

from msgspec.structs import replace

from astrogate.rules.contract import FollowedJump, Modifier

SHIPS_ITEMISED = 3
FOLLOWING_UNPOSTED = "following_unposted"


def inherit(
    lead: FollowedJump, modifiers: Iterable[Modifier], unposted: int
) -> tuple[Modifier, ...]:
    """Those of the quarry's modifiers, with `unposted` in place of its own for not posting.

    Each names the ship that it came from. What came from further back than three ships is added
    to the third's, since each jump of a long chain would otherwise list all those before it.
    """
    inherited = [
        Modifier(FOLLOWING_UNPOSTED, unposted, each.applies_to, lead.ship)
        if each.name == "unposted"
        else replace(each, ship=each.ship or lead.ship)
        for each in modifiers
    ]
    ships = list(dict.fromkeys(each.ship for each in inherited))
    if len(ships) <= SHIPS_ITEMISED:
        return tuple(inherited)
    furthest, *nearer = ships[-SHIPS_ITEMISED:]
    totals: dict[Modifier, int] = {}
    for each in inherited:
        kind = replace(each, value=0, ship=each.ship if each.ship in nearer else furthest)
        totals[kind] = totals.get(kind, 0) + each.value
    return tuple(replace(kind, value=total) for kind, total in totals.items())
