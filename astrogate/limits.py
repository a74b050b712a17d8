"""Every stated limit. Input past one is refused with the figure."""

from fractions import Fraction

KIB = 1024
MIB = 1024 * KIB

URL_BYTES = 8000
"""Gunicorn reads no request line longer than 8,190."""
HEADER_BYTES = 16 * KIB
HEADERS = 64
IDEMPOTENCY_KEY_LENGTH = 255
BODY_BYTES = 64 * KIB
MAP_BYTES = 20 * MIB
IMPORT_BYTES = 200 * MIB

SHIPS = 10_000
SHIPS_AT_ONCE = 100
GROUPS = 200
GROUP_SHIPS = 100
SYSTEMS = 100_000
WEBHOOKS = 20
TOKENS = 200
SHIPS_A_TOKEN = 50
WITNESSES = 100
CONVOY = 100
"""Ships besides its leader."""
SUBLIGHT_HOURS = 10_000
HANGAR = 200
CARRIER_DEPTH = 3
INTERDICTIONS = 100
INTERDICTION_SHIPS = 100
"""The ships that one field targets or spares."""
BEACONS = 100
ALSO_HERE = 30
"""The ships that an arrival lists, and as many hidden ones."""
NAME_LENGTH = 80
RENAMED_HISTORY = 2000
"""The finished jumps and orders that take the new name of a ship or a system, the latest first."""
VISITED = 1000
"""The systems that a ship remembers having been to."""
NAMES_ON_A_SHEET = 1000
"""In one list of a ship's, such as its private charts."""

AGENDA = 1000
PLAYERS_AGENDA = 200
PLAYERS_RUNS_A_DAY = 240
"""Of all the players' repeats together. At this rate the GM can still advance by a year."""
AGENDA_RUNS = 100_000
"""The entries that one advance may run, counting each repeat."""
QUICKEST_REPEAT = 3600
NOTE_LENGTH = 500
RECAP_EVENTS = 2000
"""How far back a recap reads, among the crews' own events and again among all."""

# Notes and tables. A crew's note is as long as one on the agenda.
NOTES = 50_000
NOTES_A_THING = 50
GM_NOTE_LENGTH = 2000
CREWS_NOTES = 1000
CREW_NOTES_A_THING = 10
NOTES_SHOWN = 50
"""The GM's secret notes that one arrival shows, and as many shared ones."""
LOGS_A_NOTE = CONVOY + 1
"""The ships of one jump that have a shown note in their own log, besides those that tokens name."""
TABLES = 500
TABLE_ROWS = 2000
ROW_LENGTH = 2000
TABLE_LENGTH = 500_000
TABLE_BYTES = 4 * MIB
"""Of the request. Foundry's export has up to a kilobyte for each row."""
TABLE_TOTALS = 100_000
TABLE_DEPTH = 5
DICE_A_ROLL = 100
ROLLS_A_TEXT = 100
SHOWN_LENGTH = 4000

# A map, and the file that it is read from
LANES = 20_000
LANE_STOPS = 1_000
ALL_LANE_STOPS = 100_000
SECTORS = 5_000
NEIGHBOURS = 20_000
"""Pairs of systems."""
NEIGHBOURS_A_SYSTEM = 100
BORDERS_A_SECTOR = 100
ROWS = 200_000
COLUMNS = 1_000
CELLS = 5_000_000
UNPACKED_BYTES = 100 * MIB
WORKBOOK_MEMORY = 768 * MIB
WORKBOOK_SECONDS = 20

DICE = 30
FASTEST_HYPERDRIVE = Fraction(1, 10)
SLOWEST_HYPERDRIVE = Fraction(100)
DISTANCE = 1000
BONUS = 1000
LEGS = 100
REPAIR_TRIES = 1000

YEAR = 36_525 * 864
ADVANCE_SECONDS = 100 * YEAR
GAME_TIME = 1_000_000 * YEAR
CLOCK_RATE = 86_400
UNDO_DEPTH = 20

# Shares of a campaign's quota
QUOTA_WARNING = 0.8
QUOTA_FOR_PLAYERS = 0.9
"""The rest is kept for the GM."""
QUOTA_GRACE = 1.125
"""Up to here, the GM may still delete things and call them off."""

# Chat
COMMAND_LENGTH = 500
"""Of one line."""
COMMAND_LINES = 200
SHIPS_A_COMMAND = 100
"""In one list."""
ORDERS_A_COMMAND = 1000
PLANS_A_COMMAND = 20
"""Each is a search, and several are made while the campaign's other orders wait."""
COMPLETIONS = 25

PAGE = 1000
PAGE_OF_EVENTS_BYTES = 4 * MIB
"""As they are stored. A full page of ordinary events takes about half as much."""
WAIT_SECONDS = 30
