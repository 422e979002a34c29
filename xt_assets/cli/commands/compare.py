"""`xt compare`"""

from typing import Any

from xt_assets.cli.answers import SIDE_BY_SIDE, print_footing, print_records, print_sections, side_by_side
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import printable
from xt_assets.questions.database import ask
from xt_assets.questions.players.player_seasons import heading
from xt_assets.questions.recruitment import compare as question
from xt_assets.questions.words import surnames
from xt_resources.ratings import BY_METRIC
from xt_resources.storage.home import Home


def _print_side_by_side(answer: question.PlayerComparison) -> None:
    seasons = dict(zip(question.LETTERS, answer.seasons, strict=False))
    print(printable(answer.caption.title))
    for letter, season in seasons.items():
        print(printable(f"{letter}: {season['player']}, {heading(season)}"))
    short = surnames([season["player"] for season in seasons.values()])
    columns = {letter: f"{letter}: {name}" for letter, name in zip(seasons, short, strict=True)}
    lines = []
    for metric, rows in question.by_metric(answer).items():
        line: dict[str, Any] = dict.fromkeys(columns.values())
        for letter, row in rows.items():
            line[columns[letter]] = side_by_side(row, BY_METRIC[metric].decimals)
        lines.append(line | {"metric": metric, "exceeds_noise": question.beyond_noise(rows)})
    print()
    print_records(["metric", *columns.values(), "exceeds_noise"], lines, SIDE_BY_SIDE)
    print("\nxt plot compare draws this, and --section differences has each difference's interval.")
    print_footing(answer.caption, Format.TABLE)


def compare(
    asked: question.CompareRequest, form: FormatOption = Format.TABLE, home: HomeOption = None
) -> None:
    """Print players or seasons side by side, and which differences exceed the noise."""
    answer = ask(Home.locate(home), question.compare, asked)
    if form is Format.TABLE and asked.section is None:
        _print_side_by_side(answer)
    else:
        print_sections(answer, asked.section, form)
