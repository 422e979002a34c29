"""`xt evaluate`"""

from xt_assets.cli.commands.build import rebuild
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import notice, print_rows
from xt_assets.questions.database import ask
from xt_assets.questions.models.scores import model_scores
from xt_resources.storage.home import Home


def evaluate(form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Score every model on matches that it was not fitted on. Later builds keep the scores up to date."""
    place = Home.locate(home).require()
    rebuild(place, offline=True, evaluate=True)
    answer = ask(place, model_scores)
    print_rows(answer.rows.columns, answer.rows.rows, form, answer.caption.title, answer.caption.credit)
    for note in answer.caption.notes:
        notice(note)
