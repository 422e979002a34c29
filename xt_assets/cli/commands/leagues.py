"""`xt leagues`"""

from xt_assets.cli.answers import print_answer, print_footing, print_records, to_places
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.questions.database import ask
from xt_assets.questions.leaderboards import leagues as question
from xt_resources.storage.home import Home

_FIGURES = ("strength", "low", "high")


def leagues(
    asked: question.LeaguesRequest, form: FormatOption = Format.TABLE, home: HomeOption = None
) -> None:
    """Print how strong each league is, from the players who moved between them."""
    answer = ask(Home.locate(home), question.leagues, asked)
    if form is not Format.TABLE:
        return print_answer(answer, form)
    records = answer.records()
    for record in records:
        record |= {name: to_places(record[name], answer.places) for name in _FIGURES}
        record["full_moves"] = to_places(record["full_moves"], 1)
    print_records(["league", "movers", "full_moves", *_FIGURES], records, answer.caption.title)
    return print_footing(answer.caption, form)
