"""Which teams lack which matches, and each team's form with those matches marked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from itertools import combinations, groupby
from typing import Any, NamedTuple

from xt_assets.questions.competitions.schedule import LEFT_OUT, NOT_HELD, VENUES, Match, Schedule, teams_in
from xt_assets.questions.competitions.tie_breaks import Side
from xt_assets.questions.words import counted, listed

FORM_MATCHES = 5
UNKNOWN_RESULT = "?"
# More missing matches than this are counted by team, and not named.
MOST_NAMED = 5

Entry = dict[str, Any]  # One match of a team's form.


class Missing(NamedTuple):
    """The matches for points that are not held, though they have been played or may have been."""

    total: int
    by_team: Counter[int]
    pairs: list[tuple[int, int]]  # The home and away teams of those that can be named.
    # For each team, the rounds in which it probably played a match that no list has.
    rounds: dict[int, list[int]]


def _is_absent(match: Match) -> bool:
    return match["status"] in (NOT_HELD, LEFT_OUT)


def _pair(match: Match) -> tuple[int, int]:
    return match["home_team_id"], match["away_team_id"]


def _unlisted_pairs(season: Schedule) -> list[tuple[int, int]]:
    """Return the meetings that the format calls for and no match accounts for."""
    met, pairs = Counter(map(_pair, season.for_points)), []
    for matches in season.groups.values() or [season.for_points]:
        for one, other in combinations(sorted(teams_in(matches), key=season.names.__getitem__), 2):
            for _ in range((season.format.meetings or 0) - met[one, other] - met[other, one]):
                pairs.append(min((one, other), (other, one), key=met.__getitem__))
                met[pairs[-1]] += 1
    return pairs


def _rounds_without(season: Schedule) -> dict[int, list[int]]:
    """Return for each team the rounds so far that are short of matches and have none of its own."""
    by_round: dict[int, list[Match]] = {each.round: [] for each in season.rounds}
    for match in season.for_points:
        by_round[match["round"]].append(match)
    last = min(season.reached, max(match["round"] for match in season.for_points))
    per_round = season.format.matches_per_round
    # A match or two on days of their own were rearranged, and are no round.
    short = {
        number: teams_in(own)
        for number, own in by_round.items()
        if number <= last
        and len(own) < per_round
        and (
            all(each["is_numbered"] for each in own) or (len(own) > 1 and season.rounds[number - 1].first_day)
        )
    }
    return {team: [n for n in short if team not in short[n]] for team in teams_in(season.for_points)}


def missing_matches(season: Schedule) -> Missing:
    """Count what is missing. A season that has ended lacks all that its format has, and another its empty places."""
    if not season.for_points:
        return Missing(0, Counter(), [], {})
    pairs = [_pair(match) for match in season.for_points if _is_absent(match)]
    by_team = Counter(team for pair in pairs for team in pair)
    known = Counter(team for match in season.for_points for team in _pair(match))
    unlisted = {team: max(season.format.matches_per_team - count, 0) for team, count in known.items()}
    without = _rounds_without(season)
    if season.has_ended:
        total = max(season.format.matches_in_table - len(season.for_points), sum(unlisted.values()) // 2)
        total, pairs = total + len(pairs), pairs + _unlisted_pairs(season)
    else:
        # With an odd number of teams, one rests in each round.
        rests = -(-season.reached // season.format.teams) if season.format.teams % 2 else 0
        unlisted = {team: min(count, max(len(without[team]) - rests, 0)) for team, count in unlisted.items()}
        total = len(pairs) - (-sum(unlisted.values()) // 2)
    rounds = {team: without[team][-count:] for team, count in unlisted.items() if count}
    return Missing(total, by_team + Counter(unlisted), pairs, rounds)


def _who_lacks(season: Schedule, missing: Missing) -> str:
    if len(missing.pairs) == missing.total <= MOST_NAMED:
        return (
            "Missing: " + "; ".join(f"{season.names[a]} v {season.names[b]}" for a, b in missing.pairs) + "."
        )
    counts = sorted((-count, season.names[team]) for team, count in missing.by_team.items())
    said = [
        f"{-count} for {listed([name for _, name in own])}"
        for count, own in groupby(counts, lambda each: each[0])
    ]
    if len(said) == 1 and len(counts) == season.format.teams:
        return f"Every team lacks {-counts[0][0]}."
    if unseen := max(season.format.teams - len(teams_in(season.for_points)), 0):
        said.insert(0, f"all for {counted(unseen, 'team')} not shown")
    return f"Missing: {'; '.join(said)}."


def table_cautions(season: Schedule, missing: Missing) -> list[str]:
    """Say why the table is not the real one, and which teams lack what."""
    format_, said = season.format, []
    matches, are = counted(missing.total, "match", "matches"), "is" if missing.total == 1 else "are"
    if format_.teams <= 2 and season.for_points:
        return ["Your data has only two teams' matches, so this is not the real table."]
    if missing.total and season.has_ended:
        whole = "the groups'" if season.groups else "the season's"
        assuming = (
            " That assumes that teams meet at home and away."
            if format_.is_length_assumed and format_.meetings == 2
            else ""
        )
        said.append(
            f"This is not the final table: {missing.total} of {whole} {format_.matches_in_table} matches {are} "
            f"not in your data.{assuming} {_who_lacks(season, missing)}"
        )
    elif missing.total:
        said.append(
            f"This can differ from the real table: {matches} that may have been played {are} not in your data. "
            + _who_lacks(season, missing)
        )
    elif len(season.for_points) < format_.matches_in_table and not season.for_points[0]["is_numbered"]:
        said.append(
            "This can differ from the real table, as your data may not go back to the season's start."
        )
    unplayed = sum(not match["is_held"] and not _is_absent(match) for match in season.for_points)
    if unplayed and season.has_ended:
        said.append(
            f"The fixture list has no result for {counted(unplayed, 'match', 'matches')}, "
            "so this is the final table only if the season was cut short."
        )
    return said


def sides_of(match: Match) -> Iterator[Entry]:
    """Give each team's part in a match of the schedule, the home team's first."""
    about = {name: match[name] for name in ("match_id", "kickoff", "round", "is_numbered", "result_from")}
    for venue, other in (VENUES, VENUES[::-1]):
        side = Side(
            match[f"{venue}_team_id"],
            match[f"{other}_team_id"],
            match[f"{venue}_goals"],
            match[f"{other}_goals"],
            venue if match["is_home_known"] else None,
        )
        names = {"team": match[f"{venue}_team"], "opponent": match[f"{other}_team"]}
        ended = (
            {"result": side.result, "points": side.points} if match["is_held"] else {"result": UNKNOWN_RESULT}
        )
        yield about | side._asdict() | names | ended


def _unknown_entry(season: Schedule, team: int, number: int) -> Entry:
    """Stand in for a match that no list has, on the last day of its round or of the one before."""
    day = next((each.last_day for each in season.rounds[number - 1 :: -1] if each.last_day), date.min)
    unknown = dict.fromkeys(("match_id", "opponent", "venue", "goals_for", "goals_against", "result_from"))
    when = {"kickoff": datetime.combine(day, time.max), "round": number, "is_numbered": True}
    return unknown | when | {"team_id": team, "result": UNKNOWN_RESULT}


def results_in_order(
    season: Schedule, missing: Missing, matches: Sequence[Match], venue: str | None = None
) -> dict[int, list[Entry]]:
    """Return each team's results in these matches, with a `?` for each that is missing.

    A team is left out if neither dates nor rounds give their order.
    """
    found: dict[int, list[Entry]] = {}
    for match in matches:
        for entry in sides_of(match):
            if venue in (None, entry["venue"]) and (match["is_held"] or _is_absent(match)):
                found.setdefault(entry["team_id"], []).append(entry)
    ordered = {}
    for team, own in found.items():
        lacks_here = (
            not venue or not missing.pairs or any(pair[VENUES.index(venue)] == team for pair in missing.pairs)
        )
        # The rest of a round that is being played is not missing yet.
        gaps = [
            n for n in missing.rounds.get(team, ()) if lacks_here and (season.has_ended or n < season.reached)
        ]
        entries = own + [_unknown_entry(season, team, number) for number in gaps]
        if all(each["kickoff"] for each in own):
            ordered[team] = sorted(entries, key=lambda each: (each["kickoff"], each["round"]))
        elif len(own) == 1 or all(each["is_numbered"] for each in own):
            ordered[team] = sorted(entries, key=lambda each: each["round"])
    return ordered


def as_form(entries: Sequence[Entry] | None) -> str | None:
    return None if entries is None else "".join(each["result"] for each in entries[-FORM_MATCHES:])


def since_last(entries: Sequence[Entry], held: int | None) -> Sequence[Entry]:
    """Return the entries from the first of the last few matches held, or all of them."""
    places = [
        at for at, each in enumerate(entries) if each["result"] != UNKNOWN_RESULT and not each["result_from"]
    ]
    return entries[places[-held] :] if held and held <= len(places) else entries


def team_cautions(
    missing: Missing, team: int, entries: Sequence[Entry] | None, last: int | None
) -> list[str]:
    """Say what a team's season lacks, or its last few matches. `entries` are its results in that span."""
    if entries is None:
        so = f"these may not be its last {last}" if last else "it has no form"
        return [f"Some of its matches have no date or round, so {so}."]
    absent = [each for each in entries if each["result"] == UNKNOWN_RESULT]
    count = len(absent) if last else max(len(absent), missing.by_team[team])
    scores = sum(bool(each["result_from"]) for each in entries)
    said = (
        [f"Only the score is known of {counted(scores, 'match', 'matches')}, which its figures leave out."]
        if scores
        else []
    )
    if not count:
        return said
    named = [
        f"{each['opponent']} on {each['kickoff']:%Y-%m-%d}"
        for each in absent
        if each["opponent"] and each["kickoff"]
    ]
    which = f" (against {listed(named)})" if len(named) == count <= MOST_NAMED else ""
    span = "from this span" if last else "of this season"
    return [
        *said,
        f"Your data, and so these figures, lack {counted(count, 'match', 'matches')} {span}{which}.",
    ]
