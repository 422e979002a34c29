"""`xt status`"""

from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import notice, print_rows, printable
from xt_resources.storage.home import Home


def status(form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """A line for each league-season: what is held, and whether it is up to date."""
    from xt_assets.orchestration.status import Line, home_status

    lines, notes = home_status(Home.locate(home).require())
    if form is not Format.TABLE:
        print_rows(Line._fields, lines, form)
        for note in notes:
            notice(note)
        return
    print_rows(Line._fields[:-1], [line[:-1] for line in lines], form)
    for text in (
        *(f"{line.league} {line.season}: {problem}" for line in lines for problem in line.problems),
        *notes,
    ):
        print(printable(text))
