"""`xt player`"""

from typing import Annotated, Any

import typer

from xt_assets.cli.answers import print_answer, print_footing, print_likeness, print_records, to_places
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import printable
from xt_assets.questions.database import ask
from xt_assets.questions.lookup.facts import in_a_line
from xt_assets.questions.players import player as question
from xt_assets.questions.players.player_seasons import Season, heading, standing
from xt_assets.questions.recruitment import likeness
from xt_resources.ratings import BY_METRIC
from xt_resources.ratings.profiles import PROFILES
from xt_resources.storage.home import Home
from xt_resources.text import slug

_PLAYED = {
    "totals": ["season", "ranked_with", "matches", "starts", "minutes"],
    "clubs": ["season", "team", "matches", "starts", "minutes"],
    "matches": ["day", "team", "opponent", "venue", "result", "started", "minutes"],
}


def _print_ratings(season: Season, records: list[question.Rated], with_change: bool) -> None:
    note, columns = standing(season), ["metric", "total", "value", "low", "high", "percentile"]
    columns += ["estimate", "estimate_percentile"] * any(record["estimate"] is not None for record in records)
    if with_change and (previous := records[0]["previous_season"]):
        note += f" Change is from {previous}."
        columns += ["change", "exceeds_noise"]
    shown = []
    for record in records:
        rating = BY_METRIC[record["metric"]]
        rates = ("value", "low", "high", "change", "estimate")
        total = to_places(record["total"], rating.decimals_of(rating.name))
        shown.append(
            record | {name: to_places(record[name], rating.decimals) for name in rates} | {"total": total}
        )
    print_records(columns, shown, note)


def _print_trend(answer: question.Career) -> None:
    title, trend, *_ = answer.section("trend")
    headline, estimates = answer.headline, answer.estimates
    lines: list[dict[str, Any]] = trend.records()
    for label, figure in zip(("estimate", "  low", "  high"), question.ESTIMATE, strict=True):
        if expected := {metric: estimates[metric][figure] for metric in headline if metric in estimates}:
            lines.append(dict.fromkeys(trend.columns) | {"season": label} | expected)
    for line in lines:
        line |= {metric: to_places(line[metric], BY_METRIC[metric].decimals) for metric in headline}
    then = f", and the rate to expect after {answer.latest['season']}" if estimates else ""
    print_records([name for name in trend.columns if name != "role"], lines, title + then)


def _print_played(answer: question.Career, section: str, columns: list[str], title: str) -> None:
    """With the totals that suit the role, of those that the provider has."""
    records = answer.records(section)
    totals = PROFILES[answer.main["role"]].totals
    totals = [name for name in totals if any(record[name] is not None for record in records)]
    for record in records:
        record |= {name: to_places(record[name], 2) for name in totals if not BY_METRIC[name].is_count}
        if section == "matches":
            record |= {
                "venue": {True: "home", False: "away"}.get(record["is_home"]),
                "result": "{result} {goals_for}-{goals_against}".format(**record)
                + (f", {record['settled']}" if record["settled"] else ""),
            }
    print_records([*columns, *totals], records, title)


def _print_player(answer: question.Career, everything: bool) -> None:
    main = answer.main
    for line in filter(
        None, (answer.caption.title, heading(main), in_a_line(answer.section("facts").rows), answer.verdict)
    ):
        print(printable(line))
    print()
    _print_trend(answer)
    print()
    _print_played(answer, "clubs", _PLAYED["clubs"], "Totals for each club")
    for season in answer.records("seasons") if everything else [main]:
        rated = list(question.rated_in(answer.records(), season).values()) if everything else answer.shown
        if rated:
            print("\n" + printable(heading(season) if everything else f"Profile in {main['season']}"))
            _print_ratings(season, rated, with_change=everything)
    print()
    if not everything:
        print("--all prints every rating, --section matches every match, and xt plot dossier draws a page.")
    print_footing(answer.caption, Format.TABLE)


def player(
    asked: question.PlayerRequest,
    everything: Annotated[
        bool, typer.Option("--all", help="Every rating in every season, as CSV and JSON always have.")
    ] = False,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print a player's trend by season, estimates, totals, and profile for their role."""
    answer = ask(Home.locate(home), likeness.player_or_similar, asked)
    played = slug(asked.section or "")
    if form is Format.TABLE and isinstance(answer, question.Career) and played in _PLAYED:
        _print_played(answer, played, _PLAYED[played], answer.caption.title)
        print_footing(answer.caption, form)
    elif form is not Format.TABLE or asked.section is not None:
        print_answer(answer, form, asked.section)
    elif isinstance(answer, question.Career):
        _print_player(answer, everything)
    else:
        columns = ["rank", "player", "latest_team", "team", "league", "season", "role", "minutes", "distance"]
        records = [each | {"distance": to_places(each["distance"], 2)} for each in answer.records()]
        print_records(columns, records, answer.caption.title)
        print_likeness(records)
        print_footing(answer.caption, form)
