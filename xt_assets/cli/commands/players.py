"""`xt players`"""

from xt_assets.cli.answers import print_answer, print_footing, print_records, with_facts_in_words
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.questions.database import ask
from xt_assets.questions.players import people
from xt_resources.storage.home import Home


def players(asked: people.PlayersRequest, form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Print players with their facts, or the rows of your lists that were joined to no one."""
    answer = ask(Home.locate(home), people.players, asked)
    if form is Format.TABLE:
        columns = [name for name in answer.rows.columns if not (asked.unplaced and name == "player_id")]
        print_records(columns, with_facts_in_words(answer.records(), answer.facts), answer.caption.title)
        print_footing(answer.caption, form)
    else:
        print_answer(answer, form)
