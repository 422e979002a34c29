"""The simulator as a source of events."""

from collections.abc import Iterable
from itertools import product

from xt_resources.competitions import Partition
from xt_resources.progress import Progress
from xt_resources.sources.contract import EventSource, Reading, event_source
from xt_resources.sources.importer.copies import Facts, Files
from xt_resources.storage.home import Home

LEAGUES = ("simulated-north", "simulated-south")
SEASONS = ("2022-23", "2023-24")


class Simulated(EventSource):
    name = "simulated"
    credit = "Simulated data: every match, team and player is invented."

    def describe(self, files: Files) -> Facts:
        from xt_resources.sources.whoscored.stored import describe

        return describe(files)

    def read(self, home: Home, partition: Partition) -> Reading:
        from xt_resources.sources.whoscored.read import read_season

        return read_season(home, self.name, partition, left_out={})


SOURCE = Simulated()


def fill_home(
    home: Home,
    leagues: Iterable[str] = LEAGUES,
    seasons: Iterable[str] = SEASONS,
    *,
    teams: int = 20,
    seed: int = 0,
    rounds: int | None = None,
    progress: Progress | None = None,
) -> int:
    """Put the matches that `raw/` lacks into it, and return how many. A home of real events is refused."""
    from xt_resources.sources.simulated.season import simulate_season

    event_source(home.create(), adding=SOURCE)
    raw = home.raw(SOURCE.name)
    missing = [
        (partition, match)
        for partition in map(Partition._make, product(leagues, seasons))
        for match in simulate_season(*partition, teams, seed, rounds)
        if not raw.holds(partition, f"{match.id}.json")
    ]
    total = len(missing)
    missing.reverse()
    while missing:  # Each match is let go once written, so memory stays flat.
        partition, match = missing.pop()
        raw.write(partition, f"{match.id}.json", match.json)
        if progress:
            progress(total - len(missing), total)
    return total
