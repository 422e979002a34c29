"""Adding a list's fixtures and results to a provider's matches. What the provider has always stands."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import median
from typing import Any, NamedTuple

from xt_resources.competitions import usual_teams
from xt_resources.ids import number_of
from xt_resources.list_words import MOST_NAMED, disagreements
from xt_resources.names.clubs import DatedResult, join_by_results, join_clubs
from xt_resources.sources.lists.fixture_files import ODDS, SIDES, ListedFixtures
from xt_resources.sources.lists.kept import KeptList

Match = dict[str, Any]  # With the columns of `schedule`, or some of them.

# Lists and providers keep different clocks, and an abandoned match may be finished a day or two later.
SAME_MATCH_DAYS = 2
_RESULT = ("home_goals", "away_goals", "home_shoot_out", "away_shoot_out", "has_extra_time")


class WithList(NamedTuple):
    matches: list[Match]
    notes: list[str]
    is_whole_season: (
        bool  # The list has matches to come, and every pair of its teams, so it shows the season's length.
    )


def teams_of(matches: Iterable[Match]) -> dict[int, list[str]]:
    return {each[f"{side}_team_id"]: [each[f"{side}_team"]] for each in matches for side in SIDES}


def _pair(match: Match) -> tuple[int, int]:
    return match["home_team_id"], match["away_team_id"]


def _score(match: Match) -> tuple[int, int] | None:
    return None if match.get("home_goals") is None else (match["home_goals"], match["away_goals"])


def _played(matches: Iterable[Match], column: str) -> list[DatedResult]:
    return [
        DatedResult(each["kickoff"].toordinal(), each[f"home_{column}"], each[f"away_{column}"], score)
        for each in matches
        if each["kickoff"] and (score := _score(each))
    ]


def _club_ids(ours: Sequence[Match], listed: Sequence[Match], most_teams: int) -> dict[str, int]:
    """Give an id to each of the list's clubs that is one of ours, or surely is none of them."""
    teams, rows = teams_of(ours), Counter(each[f"{side}_team"] for each in listed for side in SIDES)
    ids = join_by_results(_played(listed, "team"), _played(ours, "team_id"), join_clubs(rows, teams))
    # A name in a row or two is a slip of the pen, not a club.
    others = [name for name in rows if name not in ids and 2 * rows[name] >= median(rows.values())]
    unclaimed = teams.keys() - set(ids.values())
    if len(others) == len(unclaimed) == 1 and len(teams) == most_teams:
        return ids | {others[0]: unclaimed.pop()}
    if not unclaimed and (not most_teams or len(teams) + len(others) <= most_teams):
        return ids | {name: number_of(f"listed club {name}") for name in others}
    return ids


def _days_apart(one: Match, other: Match) -> float:
    if not (one["kickoff"] and other["kickoff"]):
        return float("inf")
    return float(abs(one["kickoff"].toordinal() - other["kickoff"].toordinal()))


def _same_matches(ours: Sequence[Match], listed: Sequence[Match]) -> dict[int, Match]:
    """Find our match for each place in the list that has one: the same two teams, on the nearest day."""
    meetings = defaultdict(list)
    for match in ours:
        meetings[frozenset(_pair(match))].append(match)
    hosts_once = all(max(Counter(map(_pair, own)).values(), default=0) <= 1 for own in (ours, listed))
    candidates = []
    for at, row in enumerate(listed):
        for match in meetings[frozenset(_pair(row))]:
            gap, is_turned = _days_apart(row, match), _pair(row) != _pair(match)
            may_have_moved = hosts_once or not (_score(row) and _score(match)) or _score(row) == _score(match)
            if gap <= SAME_MATCH_DAYS or (
                may_have_moved and (not is_turned or match.get("is_home_known") is False)
            ):
                candidates.append((gap, is_turned, at, match))
    found, taken = {}, set()
    for *_, at, match in sorted(candidates, key=lambda each: each[:3]):
        if at not in found and match["match_id"] not in taken:
            found[at] = match
            taken.add(match["match_id"])
    return found


def _turned(row: Match) -> Match:
    swap = {"home": "away", "away": "home"}
    return {swap.get(name[:4], name[:4]) + name[4:]: value for name, value in row.items()}


def _differences(match: Match, row: Match, is_turned: bool) -> list[str]:
    """Say what the list has otherwise, of a match whose result is the provider's."""
    said = []
    if _score(row) not in (None, _score(match)):
        said.append("the score as {home_goals}-{away_goals}".format(**row))
    if _score(row) and SAME_MATCH_DAYS < _days_apart(match, row) < float("inf"):
        said.append(f"the day as {row['kickoff']:%Y-%m-%d}")
    if is_turned and match.get("is_home_known") is not False:
        said.append(f"{match['away_team']} at home")
    return said


def _update(match: Match, row: Match, publisher: str) -> None:
    is_turned = _pair(row) != _pair(match)
    row = _turned(row) if is_turned else row
    if row[ODDS[0]]:
        match |= {name: row[name] for name in ODDS}
    match |= {name: row[name] for name in ("stage", "round", "group_name") if match.get(name) is None}
    if match["is_held"] and not match.get("result_from"):
        match["list_differs"] = " and ".join(_differences(match, row, is_turned)) or None
    elif _score(row):
        match |= {name: row[name] for name in (*_RESULT, "kickoff")}
        match |= {"is_held": True, "is_played": True, "result_from": publisher}
    elif row["kickoff"] and not match["is_played"]:
        match["kickoff"] = row["kickoff"]


def _without_repeats(rows: Iterable[Match]) -> list[Match]:
    """Keep the last row for two teams on a day. A postponed match's old row goes once it has a result."""
    by_day = {
        (_pair(each), each["kickoff"].date() if each["kickoff"] else each["row"]): each for each in rows
    }
    rows = list(by_day.values())
    played = {(_pair(each), each["round"]): each["kickoff"] for each in rows if _score(each)}

    def was_played_later(row: Match) -> bool:
        day = played.get((_pair(row), row["round"]))
        return bool(day and (row["round"] or (row["kickoff"] and row["kickoff"] < day)))

    return [each for each in rows if _score(each) or not was_played_later(each)]


def add_list(matches: Iterable[Match], listed: ListedFixtures, kept: KeptList) -> WithList:
    """Return a league-season's matches with those of a list, and what the user should know of how they fit."""
    ours = [dict(each) for each in matches]
    ids = _club_ids(ours, listed.matches, usual_teams(kept.partition))
    names = {id_: name for name, id_ in ids.items()} | {id_: own[0] for id_, own in teams_of(ours).items()}
    placed = [
        each | {f"{side}_team_id": ids[each[f"{side}_team"]] for side in SIDES}
        for each in listed.matches
        if each["home_team"] in ids
        and each["away_team"] in ids
        and ids[each["home_team"]] != ids[each["away_team"]]
    ]
    rows = _without_repeats(placed)
    same, meetings = _same_matches(ours, rows), Counter(map(_pair, ours))
    for at, row in enumerate(rows):
        if at not in same:
            meetings[_pair(row)] += 1
            same[at] = {
                "match_id": number_of(
                    f"listed {' '.join(kept.partition)} {_pair(row)} {meetings[_pair(row)]}"
                ),
                **{f"{side}_team_id": row[f"{side}_team_id"] for side in SIDES},
                **{f"{side}_team": names[row[f"{side}_team_id"]] for side in SIDES},
                **{"kickoff": None, "is_held": False, "is_played": False},
            }
            ours.append(same[at])
        _update(same[at], row, listed.publisher)

    added = sum(bool(each.get("result_from")) for each in same.values())
    coming = sum(not each["is_held"] for each in same.values())
    notes = [f"{kept.file}: results that the provider lacks: {added}; matches with no result yet: {coming}."]
    if unplaced := sorted({each[f"{side}_team"] for each in listed.matches for side in SIDES} - ids.keys()):
        free = sorted(name for id_, name in names.items() if id_ not in ids.values())
        notes.append(
            f"{kept.file}: these clubs cannot be placed: {', '.join(unplaced[:MOST_NAMED])}"
            f"{' and more' if len(unplaced) > MOST_NAMED else ''}. Their rows are left out: "
            f"{len(listed.matches) - len(placed)}. Spell them as your data does"
            + (f" ({', '.join(free[:MOST_NAMED])})." if free else ".")
        )
    if len(rows) < len(placed):
        notes.append(f"{kept.file}: rows that repeat a match, which counts once: {len(placed) - len(rows)}.")
    clubs, pairs = len(set(ids.values())), {frozenset(_pair(each)) for each in rows}
    is_whole = coming > 0 and clubs > 2 and len(pairs) == clubs * (clubs - 1) // 2
    return WithList(ours, notes + disagreements(same.values()), is_whole)
