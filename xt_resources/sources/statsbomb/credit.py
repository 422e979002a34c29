"""Whether a league-season is of the open data. StatsBomb's customers get files of the same form."""

from xt_resources.competitions import Partition, split_season
from xt_resources.sources.statsbomb.store import EVENTS, MATCHES, StatsBombStore

OPEN, LICENSED, EITHER = "Data: StatsBomb open data.", "Data: StatsBomb, under licence.", "Data: StatsBomb."
# Fields that only customers get.
_PAID_FOR = (b'"obv_total_net"', b'"pass_success_probability"', b'"collection_status"', b'"play_status"')


def _split(*years: int) -> set[str]:
    return set(map(split_season, years))


_OPEN_SEASONS = {
    "african-cup-of-nations": {"2023"},
    "bundesliga": _split(2015, 2023),
    "champions-league": _split(1970, 1971, 1972, 1999, 2003, 2004, 2006, *range(2008, 2019)),
    "copa-america": {"2024"},
    "copa-del-rey": _split(1977, 1982, 1983),
    "euro": {"2020", "2024"},
    "europa-league": _split(1988),
    "fa-womens-super-league": _split(2018, 2019, 2020),
    "indian-super-league": _split(2021),
    "la-liga": _split(1973, *range(2004, 2021)),
    "liga-profesional": {"1981", "1997-98"},
    "ligue-1": _split(2015, 2021, 2022),
    "major-league-soccer": {"2023"},
    "north-american-league": {"1977"},
    "nwsl": {"2018"},
    "premier-league": _split(2003, 2015),
    "serie-a": _split(1986, 2015),
    "u20-world-cup": {"1979"},
    "womens-euro": {"2022", "2025"},
    "womens-world-cup": {"2019", "2023"},
    "world-cup": {"1958", "1962", "1970", "1974", "1986", "1990", "2018", "2022"},
}


def credit(store: StatsBombStore, partition: Partition, is_fetched: bool) -> str:
    """Open only where that is known: the season is one of the open data's, and its list has every match held."""
    held = sorted(store.held(partition, EVENTS))
    samples = (store.copy(partition, EVENTS, match_id) for match_id in held[:1] + held[-1:])
    listed = store.raw.sound(partition, MATCHES)
    if any(field in (content or b"") for content in (listed, *samples) for field in _PAID_FOR):
        return LICENSED
    is_known = partition.season in _OPEN_SEASONS.get(partition.league, ()) or (
        is_fetched and partition in store.offers()
    )
    return OPEN if is_known and set(held) <= set(store.listed(partition)) else EITHER
