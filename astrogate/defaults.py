"""The timings and sizes that an operator might look for. Stated limits are in `limits.py`.

Times are in real seconds.
"""

from astrogate.limits import MIB

# The API's connections

CONNECTIONS_A_PROCESS = 2000
API_GRACE_SECONDS = 20
"""How long a stopping API lets its requests run."""
LINGER_SECONDS = 1
"""An API that is stopping, or has no room for more connections, closes those idle this long."""
STALLED_SECONDS = 75
"""How long a client may take over one piece of a body or of a reply."""
API_HEARTBEAT_SECONDS = 1
"""How often an API process tells gunicorn that it is alive."""
ACCEPT_PAUSE_SECONDS = 0.001
TIME_SLICE_SECONDS = 0.002
"""How long an import, a plan or other long work runs before other requests get a turn."""
WARM_UP_AFTER_SECONDS = 1
OPEN_FILES = 24_000
"""What a process asks for, where the system sets no hard limit."""
SPARE_FILES = 64
"""Kept back from the API's connections, for Redis, pages and exports."""
EXPORT_DEADLINE_SECONDS = 20
"""How long an export keeps trying to read one version of a busy campaign."""
EXPORT_RETRY_SECONDS = 0.002
EXPORT_MEMORY_BYTES = 32 * MIB
"""A larger export is put together in the temporary folder. A smaller one needs no disk."""

# Requests

PAGE_ITEMS = 100
"""In a list whose request gives no `limit`."""
ADVANCE_WAIT_SECONDS = 5
"""How long an advance that gives no `wait` waits for the workers."""
LONG_POLL_RECHECK_SECONDS = 10
"""A long poll looks again this often, in case it missed the message that should wake it."""
EXPORTS_AT_ONCE = 3
"""Of one campaign, in one process."""
MAP_IMPORTS_AT_ONCE = 2
"""In one process."""
ORDERS_A_COMMIT = 64
COMMIT_DEADLINE_SECONDS = 5
"""An order that other processes overtake for this long gets 503."""
CACHED_RECORDS = 2000
"""The records of a busy campaign that a process keeps from one commit to the next."""

# Redis

REDIS_TIMEOUT_SECONDS = 3
REDIS_CONNECT_SECONDS = 1
REDIS_RETRY_PAUSES = (0, 0.05, 0.2)
"""Before each further try of a command."""
REDIS_GIVE_UP_SECONDS = 1.5
"""No new try begins after this. It leaves room for one after a replica has gone silent."""
REDIS_FAIL_FAST_SECONDS = 0.1
"""For this long after a call has given up, others fail without trying."""
REDIS_RETRY_SECONDS = 0.2
"""How often a worker or a listener tries again while Redis is away."""
REPLICATION_MS = 1000
"""How long a commit waits for the replicas, in milliseconds."""
PUBSUB_PING_SECONDS = 5
SENTINEL_TIMEOUT_SECONDS = 0.5
SENTINEL_POLL_SECONDS = 0.5
STAGED_SECONDS = 120
"""How long Redis keeps the part of an import whose process has died."""

# Workers

JOB_SECONDS = 60
"""The longest that one RQ job may run."""
JOB_GOES_ON_SECONDS = 2
"""How long a job keeps taking campaigns that have fallen due."""
JOB_WAITS_SECONDS = 0.1
"""A job waits for a timer that is due this soon. A new job would make it about 10 ms late."""
JOB_STARTS_SECONDS = 0.02
"""A timekeeper gives a queued job this long to start. A second job would cut the first short."""
FAILED_JOB_SECONDS = 3600
"""How long Redis keeps a job that failed."""
WORKER_HEARTBEAT_SECONDS = 30
"""How often an idle worker tells RQ that it is alive. Each time costs a sync."""
JOB_POLL_SECONDS = 1
"""The longest that an idle worker takes to notice a signal."""
STUCK_SECONDS = 90
"""A loop that has stood still this long fails the liveness probe. Longer than a job may run."""
PROBE_TIMEOUT_SECONDS = 10
TIMER_LEASE_SECONDS = 3
"""A campaign that was handed to a job, and is still due after this, is handed out again."""
PUSH_BACK_SECONDS = 30
"""How long a campaign or a webhook is left alone after it has raised an error."""
SENDER_LEASE_SECONDS = 3
"""How long the campaigns of a webhook sender that has died wait for another."""
SENDER_RENEW_SECONDS = 0.5
SENDER_POLL_SECONDS = 3
"""A busy sender looks for new events this often, in case it missed word of them."""
SENDER_CAMPAIGNS = 1000
SENDER_LOOKUPS = 256
"""How many host names a sender may be looking up at once."""

# `astrogate serve` and `astrogate worker`

SUPERVISOR_TICK_SECONDS = 0.2
QUICK_TICK_SECONDS = 0.02
"""The supervisor's tick while it starts or stops its parts."""
STEADY_SECONDS = 10
"""A part that ran this long was healthy, so its next restart is immediate."""
FIRST_RESTART_PAUSE_SECONDS = 0.1
LONGEST_RESTART_PAUSE_SECONDS = 5
STOP_GRACE_SECONDS = 25
"""For each stage to stop by itself. Kubernetes gives a pod 30 unless told otherwise."""
SLOW_START_SECONDS = 10
"""After this, `serve` says that it is still starting."""
SHORTEST_SLEEP_SECONDS = 10
"""When the machine sleeps longer, `serve` lets no game time pass, as if it had been stopped."""
LOCK_WAIT_SECONDS = 1
"""The Redis of a `serve` that was just killed takes a moment to follow it."""
OWN_REQUEST_SECONDS = 10
"""How long `serve` waits for an answer from the API that it started."""
LOG_BYTES = 10 * MIB
LEAST_FREE_BYTES = 4 * MIB
"""With less on the data folder's disk, `serve` takes no orders."""
RESERVE_BYTES = 1 * MIB

# Logs and metrics

REPEAT_LOG_SECONDS = 60
"""A lasting trouble is logged this often."""
METRICS_SAVE_SECONDS = 2
"""How far the counts of a server's other processes may lag in a scrape."""

# Webhooks

WEBHOOK_DEADLINE_SECONDS = 10
"""From the start of an attempt to the end of the answer's headers."""
WEBHOOK_CONNECT_SECONDS = 4
WEBHOOK_LOOKUP_SECONDS = 2
"""For the check of a new URL's address."""
WEBHOOK_BODY_SECONDS = 1
WEBHOOK_BODY_BYTES = 16 * 1024
WEBHOOK_REPLY_BYTES = 64 * 1024
"""How much of an answer is read, headers included."""
WEBHOOK_REUSE_SECONDS = 50
"""Connections, and the addresses behind them, are dropped this often."""
WEBHOOK_CONNECTIONS_A_HOST = 100
"""How many are kept for reuse. More may be open."""
WEBHOOK_FIRST_RETRY_SECONDS = 1.0
WEBHOOK_LONGEST_RETRY_SECONDS = 300
WEBHOOK_LONGEST_RETRY_AFTER_SECONDS = 24 * 3600
WEBHOOK_GIVE_UP_SECONDS = 3 * 24 * 3600
WEBHOOK_REJECTIONS = 3
"""After this many rejections of one event, later events are tried."""
WEBHOOK_OLD_SECRET_SECONDS = 24 * 3600
"""How long a secret that has been replaced goes on signing."""
WEBHOOK_OLD_SECRETS_KEPT = 4
WEBHOOK_ATTEMPTS_KEPT = 100
WEBHOOK_PASSED_OVER_KEPT = 100
DISCORD_PAUSE_SECONDS = 2
"""A channel takes about 30 messages a minute, and no header says so."""
SLACK_PAUSE_SECONDS = 1

# The overview, which the console shows

OVERVIEW_PAGE = 100
"""How many of the party's ships, of jumps, of pursuits and of events it holds."""
OVERVIEW_TRACES = 30
OVERVIEW_REST_SECONDS = 0.25
"""A waiting request looks at a busy campaign no more often than this."""

# Pairing a client

PAIRING_CODE_SECONDS = 600

# Chat cards

CARDS_BEFORE_A_DIGEST = 4
DIGEST_LINES = 12
DIGEST_ACTIONS = 6
EVENTS_IN_A_HAPPENING = 30
