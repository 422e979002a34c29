"""`xt shortlist`"""

from typing import Annotated, Any

import typer

from xt_assets.cli.answers import (
    print_answer,
    print_footing,
    print_likeness,
    print_records,
    to_places,
    with_percentile,
)
from xt_assets.cli.options import (
    Format,
    FormatOption,
    HomeOption,
    InLeagueOption,
    MaxAgeOption,
    MinAgeOption,
    MinMinutesOption,
    SeasonOption,
    UnderOption,
)
from xt_assets.questions.answer import Answer
from xt_resources.ratings import BY_METRIC
from xt_resources.storage.home import Home


def _repeated(*names: str, metavar: str | None = None, help: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=f"{help} May be repeated.")


def _print_players(answer: Answer) -> None:
    records, metrics = answer.records(), answer.about["metrics"]
    age = "age" if all(record["is_age_exact"] for record in records) else "listed_age"
    for record in records:
        record |= {age: record["age"], "distance": to_places(record.get("distance"), 2)}
        for metric in metrics:
            places, percentile = BY_METRIC[metric].decimals_of(metric), record.get(f"{metric}_percentile")
            record[metric] = with_percentile(record[metric], places, percentile)
    has_ages, is_like = any(record["age"] for record in records), answer.about["like"] is not None
    who = ["rank", "player", "latest_team", "league", "role", *[age] * has_ages, "minutes"]
    print_records([*who, *["distance"] * is_like, *metrics], records, answer.caption.title)
    if records:
        print("In brackets, the percentile within the role. High is good.")
    if is_like:
        print_likeness(records)
    print_footing(answer.caption, Format.TABLE)


def shortlist(
    name: Annotated[
        str | None, typer.Argument(help="A list kept in xt.toml. Any options replace its own.")
    ] = None,
    like: Annotated[
        str | None,
        typer.Option(metavar="PLAYER", help="Rank by likeness to this player. A season may follow."),
    ] = None,
    metric: Annotated[
        list[str] | None, _repeated(help="A rating to show. The first ranks. Default: those of the role.")
    ] = None,
    min_value: Annotated[
        list[str] | None, _repeated("--min-value", "--min", metavar="METRIC=N", help="Such as xa_per90=0.2.")
    ] = None,
    max_value: Annotated[
        list[str] | None,
        _repeated("--max-value", "--max", metavar="METRIC=N", help="Such as risk_per90=0.1."),
    ] = None,
    min_percentile: Annotated[
        list[str] | None, _repeated(metavar="METRIC=N", help="Within the role, such as xt_per90=80.")
    ] = None,
    max_percentile: Annotated[list[str] | None, _repeated(metavar="METRIC=N", help="At most this.")] = None,
    max_distance: Annotated[
        float | None, typer.Option(help="With --like, within this many standard deviations.")
    ] = None,
    position: Annotated[list[str] | None, _repeated(help="Such as winger, left-back or striker.")] = None,
    league: Annotated[list[str] | None, _repeated(help="A league, such as premier-league or EPL.")] = None,
    season: SeasonOption = None,
    team: Annotated[str | None, typer.Option(help="Only this team's players.")] = None,
    min_minutes: MinMinutesOption = None,
    under: UnderOption = None,
    max_age: MaxAgeOption = None,
    min_age: MinAgeOption = None,
    observed: Annotated[
        bool | None, typer.Option("--observed/--estimate", help="Judge on what happened. Default: estimates.")
    ] = None,
    in_league: InLeagueOption = None,
    sort: Annotated[str | None, typer.Option(metavar="METRIC", help="Rank by this instead.")] = None,
    limit: Annotated[int | None, typer.Option(help="How many rows. Default: 20.")] = None,
    keep: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Keep it in xt.toml: each build says who entered and left."),
    ] = None,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print the players who pass several tests, or who could replace a player."""
    typed = dict(locals())
    from xt_assets.questions.recruitment.kept_shortlists import ask
    from xt_resources.settings.shortlists import Shortlist

    options = {option: typed[option] for option in Shortlist.model_fields if typed[option] not in (None, [])}
    answer = ask(Home.locate(home), name, options, keep)
    if form is Format.TABLE:
        _print_players(answer)
    else:
        print_answer(answer, form)


def register(app: typer.Typer) -> None:
    app.command()(shortlist)
