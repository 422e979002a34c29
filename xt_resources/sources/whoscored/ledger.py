"""What the scraper remembers about a league-season. Losing it costs only a few requests."""

from contextlib import suppress
from pathlib import Path

import msgspec

from xt_resources.competitions import Partition
from xt_resources.files import replace_file
from xt_resources.storage.home import Home


class Ledger(msgspec.Struct):
    """Kept out of `raw/`, where every change means recomputing."""

    listed_at: float = 0  # When the fixtures were last asked for, in seconds since 1970.
    listed: int = 0  # How many were kept.
    was_running: bool = False  # The season was being played when it was first fetched.
    whole: dict[int, str] = {}  # The stored file's checksum, for each match known to be whole.
    attempts: dict[int, int] = {}  # Visits to a match's page that found no whole match.
    errors: dict[int, int] = {}  # Visits that got no match page at all.


def ledger_path(home: Home, partition: Partition) -> Path:
    return home.root / "fetching" / "whoscored" / partition.league / f"{partition.season}.json"


def load_ledger(home: Home, partition: Partition) -> Ledger:
    with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(ledger_path(home, partition).read_bytes(), type=Ledger)
    return Ledger()


def save_ledger(home: Home, partition: Partition, ledger: Ledger) -> None:
    replace_file(ledger_path(home, partition), msgspec.json.encode(ledger), durable=False)
