"""Downloading the open data, a file at a time."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import Refused, XtError
from xt_resources.progress import Progress
from xt_resources.sources.json_text import json_bytes
from xt_resources.sources.statsbomb.store import COMPETITIONS, EVENTS, FRAMES, LINEUPS, SHARED, StatsBombStore

if TYPE_CHECKING:
    from xt_resources.http import Client

# How long a file that the site lacked is left before it is asked for again.
REST = timedelta(days=7)
_FOLDERS = {EVENTS: "events", LINEUPS: "lineups", FRAMES: "three-sixty"}


def _absences_name(partition: Partition) -> str:
    return f"absent_{partition.league}_{partition.season}.json"


def _absences(store: StatsBombStore, partition: Partition) -> dict[int, date]:
    """Listed matches with a file that the site lacked, and when."""
    if not store.raw.holds(SHARED, _absences_name(partition)):
        return {}
    return msgspec.json.decode(store.raw.read(SHARED, _absences_name(partition)), type=dict[int, date])


def missing(store: StatsBombStore, partition: Partition) -> list[int]:
    resting = {match_id for match_id, day in _absences(store, partition).items() if date.today() < day + REST}
    whole = store.held(partition, EVENTS) & store.held(partition, LINEUPS)
    whole -= store.listed_with_frames(partition) - store.held(partition, FRAMES)
    return sorted(set(store.listed(partition)) - whole - resting)


def _take(client: "Client", path: str, keep: Callable[[bytes], object]) -> None:
    content = client.get(path)
    try:
        keep(json_bytes(content))
    except XtError as error:
        raise XtError(f"{client.base_url}/{path} was not stored: {error}. Try again later.") from error


def fetch_offers(client: "Client", store: StatsBombStore) -> None:
    _take(client, COMPETITIONS, store.add_offers)


def fetch_season(
    client: "Client",
    store: StatsBombStore,
    partition: Partition,
    progress: Progress,
    removed: set[int],
    file_unlisted: Callable[[], None],
) -> None:
    """`file_unlisted` puts the matches that were imported with no list where the lists now have them."""
    from xt_resources.http import NotFound, Unreachable

    if partition not in store.offers():
        fetch_offers(client, store)
    if (offer := store.offers().get(partition)) is None:
        raise XtError(f"StatsBomb's open data has no {partition}. See xt competitions --source statsbomb.")
    _take(client, f"matches/{offer.competition_id}/{offer.season_id}.json", store.add_list)
    file_unlisted()

    wanted = [match_id for match_id in missing(store, partition) if match_id not in removed]
    absences, faults = _absences(store, partition), []
    lacking = {kind: set(wanted) - store.held(partition, kind) for kind in _FOLDERS}
    lacking[FRAMES] &= store.listed_with_frames(partition)
    for done, match_id in enumerate(wanted, 1):
        try:
            for kind, folder in _FOLDERS.items():
                if match_id in lacking[kind]:
                    _take(client, f"{folder}/{match_id}.json", partial(store.add, partition, kind, match_id))
        except NotFound:
            absences[match_id] = date.today()
            store.raw.write(SHARED, _absences_name(partition), msgspec.json.encode(absences))
        except (Refused, Unreachable):
            raise
        except XtError as error:
            faults.append(error)
        progress(done, len(wanted))
    file_unlisted()  # What was just fetched may be held under another id too.
    if faults:
        raise faults[0]
    if not store.held(partition, EVENTS) and not removed:
        raise XtError(f"The site has no events for {partition}. Check base_url in xt.toml.")
