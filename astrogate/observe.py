"""What operators get to see: logs and counts."""

import structlog

log = structlog.get_logger()


def conflict() -> None:
    log.debug("commit conflict")


def pushed_back(campaign_id: str, record: str, error: Exception) -> None:
    log.error("pushed back", campaign=campaign_id, record=record, exc_info=error)


def start_logging() -> None:
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger("info"),
        cache_logger_on_first_use=True,
    )
