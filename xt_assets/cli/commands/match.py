"""`xt match`"""

from xt_assets.cli.answers import print_as_pictured, print_sections
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.questions.database import ask
from xt_assets.questions.matches import match as question
from xt_resources.storage.home import Home


def match(asked: question.MatchRequest, form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Print a match: its score, xG, contexG and xT, who added and cost most, its phases and its best moves."""
    print_sections(ask(Home.locate(home), question.match, asked), asked.section, form, print_as_pictured)
