"""`xt shortlist`"""

from xt_assets.cli.answers import (
    SIDE_BY_SIDE,
    print_answer,
    print_footing,
    print_likeness,
    print_records,
    side_by_side,
    to_places,
    with_facts_in_words,
)
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.questions.recruitment.shortlist import ShortlistedPlayers, ShortlistRequest
from xt_resources.ratings import BY_METRIC
from xt_resources.storage.home import Home


def _print_players(answer: ShortlistedPlayers) -> None:
    records, metrics = with_facts_in_words(answer.records(), answer.facts), answer.metrics
    age = "age" if all(record["is_age_exact"] for record in records) else "listed_age"
    for record in records:
        record |= {age: record["age"], "distance": to_places(record.get("distance"), 2)}
        for metric in metrics:
            places = BY_METRIC[metric].decimals_of(metric)
            record[metric] = side_by_side(record, places, f"{metric}_") or to_places(record[metric], places)
    is_like = answer.like is not None
    is_shown = {
        "league": len({record["league"] for record in records}) > 1,
        age: any(record["age"] for record in records),
        "distance": is_like,
    }
    who = ["rank", "player", "latest_team", "league", "role", age, *answer.facts, "minutes", "distance"]
    columns = [name for name in (*who, *metrics) if is_shown.get(name, True)]
    print_records(columns, records, answer.caption.title, repeated=2)
    if records:
        print(SIDE_BY_SIDE)
    if is_like:
        print_likeness(records)
    print_footing(answer.caption, Format.TABLE)


def shortlist(asked: ShortlistRequest, form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Print the players who pass several tests, or who could replace a player."""
    from xt_assets.questions.recruitment.kept_shortlists import make_shortlist

    answer = make_shortlist(Home.locate(home), asked)
    if form is Format.TABLE:
        _print_players(answer)
    else:
        print_answer(answer, form)
