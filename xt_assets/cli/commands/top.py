"""`xt top`"""

from xt_assets.cli.answers import print_answer, print_footing, print_records, to_places, with_facts_in_words
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.questions.database import ask
from xt_assets.questions.leaderboards import top as question
from xt_assets.questions.lookup.ranking import TopRequest
from xt_resources.storage.home import Home


def _figures(answer: question.Leaderboard) -> list[str]:
    if not answer.rating.has_interval(answer.asked.metric):
        return ["value"]
    if answer.asked.change:
        return ["previous_value", "value", "change", "low", "high", "expected_change", "over_expected"]
    if answer.asked.estimate:
        return ["value", "estimate", "estimate_low", "estimate_high"]
    has_estimates = any(record["estimate"] is not None for record in answer.records())
    return ["value", "low", "high", *["estimate"] * has_estimates]


def _print_players(answer: question.Leaderboard) -> None:
    asked, records = answer.asked, with_facts_in_words(answer.records(), answer.facts)
    age = "listed_age" if answer.are_ages_listed else "age"
    figures = _figures(answer)
    places = answer.rating.decimals_of(asked.metric)
    for record in records:
        record |= {age: record["age"]} | {name: to_places(record[name], places) for name in figures}
    who = ["rank", "player", "team", "league", "role", *[age] * asked.by_age, *answer.facts, "minutes"]
    if asked.change:
        print_records([*who, *figures, "exceeds_noise"], records, answer.caption.title, repeated=2)
    else:
        print_records([*who, *figures], records, answer.caption.title)
    print_footing(answer.caption, Format.TABLE)


def top(asked: TopRequest, form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Print a leaderboard, for the latest season unless you name one."""
    answer = ask(Home.locate(home), question.top, asked)
    if form is Format.TABLE and isinstance(answer, question.Leaderboard):
        _print_players(answer)
    else:
        print_answer(answer, form)
