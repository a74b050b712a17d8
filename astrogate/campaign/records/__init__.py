"""Everything that a campaign stores. Each record says where it is found and when it is due."""

# A kind of record can be decoded once its class is defined.
from astrogate.campaign.records import (  # noqa: F401
    activity,
    agenda,
    beacon,
    cached_jump,
    event,
    head,
    interdiction,
    jump,
    map,
    note,
    riders,
    ship,
    viewer,
    voyage,
    webhook,
)
