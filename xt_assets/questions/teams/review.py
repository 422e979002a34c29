"""A review of one match for one team. All that it is compared with comes from earlier matches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from xt_assets.questions.answer import Caption, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.coverage import held_of_matches
from xt_assets.questions.lookup.names import find_match, find_team
from xt_assets.questions.lookup.phases import SIDES, Phase, splits
from xt_assets.questions.lookup.subjects import find_subject, read_match
from xt_assets.questions.matrices.surfaces import rated_moves
from xt_assets.questions.queries import read, run
from xt_assets.questions.request import (
    LeagueOption,
    Name,
    Option,
    Request,
    SeasonOption,
    Words,
    as_list,
    section_option,
)
from xt_assets.questions.teams.team_clips import (
    ClipsOption,
    Topic,
    WithClips,
    kind_of,
    moments_of,
    rows_for_each,
)
from xt_assets.questions.teams.team_figures import BY_GROUP, BY_NAME, Figure
from xt_assets.questions.teams.team_seasons import Season, figures_of, measured_sides, teams_held
from xt_assets.questions.teams.threat_map import no_league
from xt_assets.questions.teams.turning_points import MEANING, turning_points
from xt_assets.questions.words import counted, listed
from xt_resources.errors import UsageError

SECTIONS = {
    "summary": "In short",
    "differences": "How it differed from their usual play",
    "expected": "What the opposition report expected",
    "turning-points": "Turning points",
    "phases": "By phase",
    "figures": "Every figure, beside each team's earlier matches",
    "clips": "Clips to watch",
}
FEWEST_EARLIER = 3
# A figure stands out if it is this many standard deviations from the team's usual one.
STANDS_OUT = 1.5
MOST_DIFFERENCES, MOST_SURPRISES = 6, 3
ONE_MATCH = (
    "In any one match a few figures stand out by chance, so let them choose clips, and let the video judge."
)
_EXTRA_TIME = "The match went to extra time, so its counts are of more minutes than the usual ones."
_THIS_MATCH = """
select 0 as span, match_id, kickoff, team_id, opponent_id from ({{ team_sides() }}) where match_id = $match_id
"""
_CHANCES = "select home_win, draw, away_win from match_forecasts where has_events and match_id = $id"
_TEXT, _NUMBER = "VARCHAR", "DOUBLE"
_FINDINGS = {"figure": _TEXT, "value": _NUMBER, "usual": _NUMBER, "verdict": _TEXT, "sentence": _TEXT}
_FIGURES = dict.fromkeys(("group", "figure", "label"), _TEXT) | dict.fromkeys(
    ("value", "usual", "opponent_value", "opponent_usual", "league_average"), _NUMBER
)
_COMPARED = {"goals": "INTEGER", "shots": "INTEGER", "xg": _NUMBER, "xt": _NUMBER}
_GROUP_OF = {figure.name: group for group, own in BY_GROUP.items() for figure in own}

Record = dict[str, Any]


class ReviewRequest(Request):
    """Review a match for one team, as `xt review` does. The default match is its latest."""

    name: Annotated[Name, Option("The team's name, or its id.", metavar="TEAM", is_argument=True)]
    match: Annotated[Words | None, Option("The match: its id, or 'HOME v AWAY'.")] = None
    opponent: Annotated[Name | None, Option("Its latest match against this team.")] = None
    league: LeagueOption = None
    season: SeasonOption = None
    section: Annotated[str | None, section_option(SECTIONS)] = None
    out: Annotated[
        str | Path | None,
        Option("Write a page to print: an .html file, or a folder for one.", metavar="FILE"),
    ] = None
    clips: ClipsOption = None

    def check(self) -> None:
        if self.match is not None and self.opponent is not None:
            raise UsageError("Name the match once: with --match, or with --opponent.")


@dataclass(frozen=True)
class Review(WithClips):
    match: Mapping[str, Any]  # As `read_match` gives it.
    team_id: int
    team: str


@dataclass(frozen=True)
class _TeamThen:
    """A team's figures in the match, beside its opposition report as that stood the day before."""

    team_id: int
    name: str
    figures: Mapping[
        str, Record
    ]  # By name: its `value`, `usual`, `league_average`, `earlier` and `deviations`.
    traits: Sequence[str]
    matches: int


def _find(database: Database, asked: ReviewRequest) -> tuple[int, int, Sequence[str]]:
    """Return the match's id and the team's, and any notes on how they were found."""
    league = database.league(asked.league)
    latest = database.season(asked.season, league)  # Says so if no events are held.
    season = None if asked.season is None else latest
    if asked.match is not None:
        match_id, notes = find_match(database, as_list(asked.match), season)
        return match_id, find_subject(database, "team", asked.name, match_id=match_id).id, notes
    team_id, opponent_id = (
        None if name is None else find_team(database, name, league, season)
        for name in (asked.name, asked.opponent)
    )
    found = run(
        database, read("review_match"), team_id=team_id, opponent_id=opponent_id, league=league, season=season
    )
    if not found.rows or team_id is None:
        raise UsageError("Your data has no such match with events. xt team lists a team's matches.")
    return found.rows[0][0], team_id, ()


def _teams_then(season: Season, sides: Sequence[Record], earlier: Sequence[Record]) -> Iterator[_TeamThen]:
    # NumPy and SciPy would slow every other command's start.
    from xt_assets.questions.teams.team_standing import Standing

    figures = figures_of(season)
    standing = Standing(figures, earlier, not no_league(season.held)) if earlier else None
    reports = {team_id: own for team_id, *own in standing.over(0)} if standing else {}

    def value(side: Record, at: int) -> float | None:
        amount, base = side["amounts"][at], side["bases"][at]
        return amount / base if amount is not None and base else None

    by_team: dict[int, list[Record]] = {}
    for each in earlier:
        by_team.setdefault(each["team_id"], []).append(each)
    for side in sides:
        team_id, found = side["team_id"], {}
        usual, traits = (rows.records() for rows in reports[team_id]) if team_id in reports else ([], [])
        reported = {row["figure"]: row for row in usual}
        for at, (group, figure) in enumerate(figures):
            now = value(side, at)
            if now is None or (figure.may_be_unrecorded and not now and figure.name not in reported):
                continue
            values = {
                team: [known for each in own if (known := value(each, at)) is not None]
                for team, own in by_team.items()
            }
            row, spread = reported.get(figure.name, {}), _spread(list(values.values()))
            own = values.get(team_id, [])
            is_judged = len(own) >= FEWEST_EARLIER and spread and row.get("value") is not None
            found[figure.name] = {
                "group": group,
                "figure": figure.name,
                "label": figure.label,
                "value": now,
                "usual": row.get("value"),
                "league_average": row.get("league_average"),
                "earlier": own,
                "deviations": (now - row["value"]) / spread if is_judged else 0,
            }
        yield _TeamThen(
            team_id, side["team"], found, [each["figure"] for each in traits], len(by_team.get(team_id, ()))
        )


def _spread(teams: Sequence[Sequence[float]]) -> float:
    """Return how much teams vary around their own averages from match to match, as a standard deviation."""
    freedom = sum(len(own) - 1 for own in teams if own)
    squares = sum((value - mean) ** 2 for own in teams if own for mean in [fmean(own)] for value in own)
    return round((squares / freedom) ** 0.5, 9) if freedom else 0


def _in_one_match(figure: Figure, value: float) -> str:
    """Write a figure, without decimals if in one match it is a count."""
    return f"{value:.0f}" if figure.base == "1" and value and value.is_integer() else figure.shown(value)


def _standing_out(team: _TeamThen, most: int, names: Sequence[str]) -> list[Record]:
    """Find the figures furthest from the team's usual ones. Of those that say much the same, one is kept."""
    found: dict[str, Record] = {}
    for row in sorted((team.figures[name] for name in names), key=lambda row: -abs(row["deviations"])):
        figure, value, earlier = BY_NAME[row["figure"]], row["value"], row["earlier"]
        if abs(row["deviations"]) < STANDS_OUT or not figure.words:
            continue
        is_high = row["deviations"] > 0
        said = f"{figure.label}: {_in_one_match(figure, value)}, "
        said += f"against {team.name}'s usual {figure.shown(row['usual'])}"
        if not min(earlier) <= value <= max(earlier):
            said += f", and the {'highest' if is_high else 'lowest'} in their {len(earlier) + 1} matches"
        verdict = "different" if figure.is_style else "better" if is_high != figure.lowest_first else "worse"
        finding = row | {
            "verdict": verdict,
            "sentence": f"{said}.",
            "is_high": is_high,
            "topic": f"{team.name}: {figure.label}",
        }
        found.setdefault(figure.theme or row["group"], finding)
    return list(found.values())[:most]


def _expected(opponent: _TeamThen) -> list[Record]:
    """Say whether each trait in the opponent's report showed, and then what else in their style was a surprise."""
    findings = []
    for row in (opponent.figures[name] for name in opponent.traits if name in opponent.figures):
        figure, usual, league = BY_NAME[row["figure"]], row["usual"], row["league_average"]
        assert figure.words
        # How much of the gap between them and the average team showed in this match.
        shown = (row["value"] - league) / (usual - league)
        verdict = "as expected" if shown >= 0.5 else "in part" if shown > 0 else "not this time"
        sentence = (
            f"{opponent.name} {figure.words[usual < league]}, said the report. {figure.label}: {figure.shown(usual)} "
            f"before, against an average of {figure.shown(league)}, "
            f"and {_in_one_match(figure, row['value'])} here."
        )
        findings.append(
            row
            | {"verdict": verdict, "sentence": sentence}
            | {"is_high": row["value"] > league, "topic": f"{opponent.name}: {figure.label}"}
        )
    told = {BY_NAME[name].theme or _GROUP_OF[name] for name in opponent.traits}
    # Their other figures are the reviewed team's, seen from the other end.
    own_style = [
        name
        for name in opponent.figures
        if BY_NAME[name].is_style and "other." not in BY_NAME[name].amount + BY_NAME[name].base
        if (BY_NAME[name].theme or _GROUP_OF[name]) not in told
    ]
    return findings + [
        row | {"verdict": "a surprise"} for row in _standing_out(opponent, MOST_SURPRISES, own_style)
    ]


def _line_up(team: _TeamThen, starters: Sequence[Record]) -> str:
    own = [each for each in starters if each["team_id"] == team.team_id]
    formation, usual = (own[0]["formation"], own[0]["usual_formation"]) if own else (None, None)
    said = []
    if formation:
        habit = ", as usual" if usual == formation else f", and not their usual {usual}"
        said.append(
            f"{team.name} began in a {formation}{habit if usual and team.matches >= FEWEST_EARLIER else ''}."
        )
    rare = [each["player"] for each in own if 3 * each["starts"] < team.matches]
    if rare and team.matches >= FEWEST_EARLIER:
        said.append(f"{listed(rare)} had started under a third of {team.name}'s matches.")
    return " ".join(said)


def _summary(
    database: Database, whole: Phase, side: str, teams: Sequence[_TeamThen], earlier: Sequence[Record]
) -> Rows:
    (team, opponent), match = teams, whole.match
    own, other = whole.figures(side), whole.figures(SIDES[side == "home"])
    goals = match[f"{side}_goals"], match[f"{SIDES[side == 'home']}_goals"]
    verb = "drew with" if goals[0] == goals[1] else "beat" if goals[0] > goals[1] else "lost to"
    measures = [f"shots {own['shots']} to {other['shots']}"] + [
        f"{label} {own[name]:.2f} to {other[name]:.2f}"
        for name, label in (("xg", "xG"), ("xt", "xT"))
        if own[name] or other[name]
    ]
    said = [f"{team.name} {verb} {opponent.name} {goals[0]}-{goals[1]}: {listed(measures)}."]
    for home_win, draw, away_win in database.query(_CHANCES, {"id": match["match_id"]}).rows:
        if min(team.matches, opponent.matches) >= FEWEST_EARLIER:
            win = home_win if side == "home" else away_win
            said.append(
                f"Beforehand, the forecast gave them a {win:.0%} chance of a win, and {draw:.0%} of a draw."
            )
    ids = [each["match_id"] for each in earlier]
    starters = run(database, read("review_starters"), match_id=match["match_id"], earlier_ids=ids).records()
    said += [_line_up(each, starters) for each in teams]
    return Rows.typed({"sentence": _TEXT}, [(sentence,) for sentence in said if sentence])


def _phases(whole: Phase, side: str) -> Rows:
    other = SIDES[side == "home"]
    types = {"phase": _TEXT, "minutes": _NUMBER}
    types |= {name + whose: kind for name, kind in _COMPARED.items() for whose in ("", "_against")}
    records = [
        phase.figures(side)
        | {f"{name}_against": value for name, value in phase.figures(other).items()}
        | {"phase": phase.words[0], "minutes": phase.minutes}
        for split, phase in splits(whole, side)
        if split in ("half", "score", "red cards")
    ]
    return Rows.of_records(types | {"possession_share": _NUMBER}, records)


def _why_none(team: _TeamThen, otherwise: str) -> str:
    if team.matches >= FEWEST_EARLIER:
        return otherwise
    return (
        f"Your data has {counted(team.matches, 'earlier match', 'earlier matches')} of {team.name}'s this season, "
        f"and it takes {FEWEST_EARLIER} to say what is usual for them."
    )


def review(database: Database, asked: ReviewRequest) -> Review:
    match_id, team_id, notes = _find(database, asked)
    match, whole = read_match(database, match_id), Phase.whole(database, match_id)
    held = teams_held(database, match["league"], match["season"]).records()
    season = Season.of(database, next(each for each in held if each["has_events"]))
    records = measured_sides(database, season).records()
    sides = sorted(
        (each for each in records if each["match_id"] == match_id),
        key=lambda each: each["team_id"] != team_id,
    )
    earlier = [each for each in records if each["day"] < sides[0]["day"]]
    team, opponent = _teams_then(season, sides, earlier)
    side = whole.side_of(team_id)

    differences, expected = _standing_out(team, MOST_DIFFERENCES, list(team.figures)), _expected(opponent)
    points, moments = turning_points(database, whole, side)
    topics = [
        Topic(0, whose.team_id, row["topic"], kind)
        for whose, findings in ((team, differences), (opponent, expected))
        for row in findings
        if (kind := kind_of(row["figure"], row["is_high"]))
    ]
    found = moments_of(database, topics, {"team_spans": _THIS_MATCH}, **season.parameters, match_id=match_id)
    moments = [moment for own in found for moment in own] + moments
    figures = [
        row
        | {
            f"opponent_{name}": opponent.figures.get(row["figure"], {}).get(name)
            for name in ("value", "usual")
        }
        for row in team.figures.values()
    ]
    basis = (
        f"Usual figures and the opposition report come only from the season's earlier matches: {team.matches} of "
        f"{team.name}'s and {opponent.matches} of {opponent.name}'s."
    )
    meaning = rated_moves(database, match["matrix_id"])
    findings = _FINDINGS | {"topic": _TEXT}
    sections = {
        "summary": Section("", _summary(database, whole, side, (team, opponent), earlier), "", [meaning]),
        "differences": Section(
            "",
            Rows.of_records(findings, differences),
            _why_none(team, f"No figure of {team.name}'s was far from their usual play."),
            [basis, ONE_MATCH],
        ),
        "expected": Section(
            "",
            Rows.of_records(findings, expected),
            _why_none(
                opponent,
                f"The report on {opponent.name} named no trait, and nothing in their style was a surprise.",
            ),
            [basis, ONE_MATCH],
        ),
        "turning-points": Section(
            "",
            points,
            "There was no goal, red card or big miss, and no change was followed by a swing.",
            [MEANING, meaning],
        ),
        "phases": Section("", _phases(whole, side), "The match had only one phase.", [meaning]),
        "figures": Section("", Rows.of_records(_FIGURES, figures), "", [basis, meaning]),
        "clips": Section(
            "",
            rows_for_each(database, [moments])[0],
            "Nothing stood out, so there are no clips.",
        ),
    }
    caption = Caption(
        f"{team.name}: review of {match['result']}, {match['when']}",
        held_of_matches(database, [match_id]),
        matrix_id=match["matrix_id"],
        notes=[*notes, *filter(None, (basis, ONE_MATCH, MEANING, meaning))],
        cautions=[*match["cautions"], *([_EXTRA_TIME] if match["has_extra_time"] else [])],
    )
    headed = {name: section._replace(heading=SECTIONS[name]) for name, section in sections.items()}
    return Review(caption, headed, moments, match, team_id, team.name)
