"""The size limits of a log, and the messages for passing them."""

MAX_BYTES = 64 << 20
MAX_DEPTH = 100
MAX_ROUNDS = 1000
MAX_MOVES = 1000
MAX_SCORE = 1_000_000
MAX_ARCHIVE_DEPTH = 4

TOO_LARGE = (
    f"over the limit of {MAX_BYTES >> 20} MB for one JSON document: "
    "save the games as .jsonl, one game a line, which may be of any size"
)
FILE_TOO_LARGE = f"over the limit of {MAX_BYTES >> 20} MB for one file of its kind: split it"
TOO_DEEP = f"the JSON is nested past the limit of {MAX_DEPTH} levels"
TOO_MANY_ROUNDS = f"more than the limit of {MAX_ROUNDS:,} rounds"
TOO_MANY_MOVES = f"more than the limit of {MAX_MOVES:,} moves in a round"
