"""A home: what it answers, and what changes it."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from expected_threat.arguments import checks_types
from expected_threat.asking import Asking, framed
from expected_threat.command import run_command
from xt_assets.questions.request import Names, SeasonName, as_list, checked
from xt_resources.errors import UsageError, XtError

if TYPE_CHECKING:
    from expected_threat.frames import Frame, Matrix
    from xt_resources.sources.contract import ImportReport


def _tell(*lines: str) -> None:
    from xt_assets.cli.output import notice

    for line in lines:
        notice(line)


class OpenHome(Asking):
    """This is `xt.Home`: one folder of matches, ratings and settings.

    It keeps nothing open. Each call reads what is published at that moment, so it sees a later build and holds up none.
    """

    @checks_types
    def import_files(
        self,
        paths: str | Path | Iterable[str | Path],
        source: str | None = None,
        *,
        league: str | None = None,
        season: SeasonName | None = None,
        replace: bool = False,
    ) -> "ImportReport":
        """Take saved files, folders or archives in, as `xt import`. The answers change with the next `build`.

        Gives the matches `added`, `updated` and `unchanged`. If a file is refused, raises once the rest are taken.
        With `replace`, a copy is taken even if it is less whole than the one that is held. With `source="players"`
        the files are lists of facts, and the counts are of lists.
        """
        from xt_resources.sources.importing import import_files

        files = [Path(each).expanduser() for each in checked("paths", Names, paths)]
        report = import_files(self._folder, source, files, league, season, replace=replace)
        _tell(*report.notices, *report.problems[:-1])
        if report.problems:
            raise XtError(report.problems[-1])
        return report

    @checks_types
    def import_matrix(
        self, file: str | Path, name: str | None = None, first_row: Literal["left", "right"] | None = None
    ) -> "Matrix":
        """Take a grid in CSV or JSON in, as `xt matrix import`. It can `rate` at once, with no build."""
        from xt_assets.stages.threat.importing import import_grid

        imported = import_grid(self._folder, Path(file).expanduser(), name, first_row)
        _tell(*imported.notices)
        return self.matrix(imported.name)

    @checks_types
    def simulate(
        self,
        league: Names | None = None,
        season: Names | None = None,
        *,
        teams: int = 20,
        seed: int = 0,
        rounds: int | None = None,
    ) -> int:
        """Add the invented matches that the home lacks, and return how many. Default: the demo's leagues and seasons.

        A home of real events is refused.
        """
        from xt_resources.competitions import parse_season
        from xt_resources.sources.simulated.season import MAX_TEAMS
        from xt_resources.sources.simulated.source import LEAGUES, SEASONS, fill_home
        from xt_resources.text import slug

        if not 2 <= teams <= MAX_TEAMS:
            raise UsageError(f"teams must be from 2 to {MAX_TEAMS}.")
        leagues = list(map(slug, as_list(league))) or LEAGUES
        seasons = list(map(parse_season, as_list(season))) or SEASONS
        return fill_home(self._folder, leagues, seasons, teams=teams, seed=seed, rounds=rounds)

    @checks_types
    def build(
        self,
        source: str | None = None,
        *,
        league: Names | None = None,
        season: Names | None = None,
        offline: bool = False,
        force: bool = False,
    ) -> None:
        """Fetch what is missing, recompute what is stale, and publish, as `xt build`.

        `source` is fetched from now and in later builds. If a part fails, raises once the rest is published.
        """
        named = {"source": source, "league": league, "season": season}
        options = [f"--{name}={each}" for name, values in named.items() for each in as_list(values)]
        run_command("build", f"--home={self.path}", *options, *["--offline"] * offline, *["--force"] * force)

    def evaluate(self) -> "Frame":
        """Score every model on matches that it was not fitted on, as `xt evaluate`."""
        run_command("evaluate", f"--home={self.path}")
        return self.scores()

    @checks_types
    def remove(
        self,
        *,
        match: Names | None = None,
        league: Names | None = None,
        season: Names | None = None,
        source: str | None = None,
        file: Names | None = None,
        dry_run: bool = False,
    ) -> "Frame":
        """Take out the matches that fit all that is named, as `xt remove`, and list them. It can be undone.

        With `source="players"` it takes out your own lists, or the one that `file` names. The answers change with
        the next `build`.
        """
        from xt_assets.questions.lookup.removals import planned, removed
        from xt_resources.sources import removing

        folder = self._folder.require()
        if not dry_run:
            removing.finish_removals(folder)
        plan = removing.plan_removal(
            folder,
            as_list(match),
            leagues=as_list(league),
            seasons=as_list(season),
            source=source,
            files=as_list(file),
        )
        return framed(planned(*plan) if dry_run else removed([removing.remove(folder, plan)]))

    def removals(self) -> "Frame":
        """The matches that can be put back, each with the number of its `removal`."""
        from xt_assets.questions.lookup.removals import removed
        from xt_resources.sources.removed import removals

        return framed(removed(removals(self._folder.require())))

    @checks_types
    def undo_removal(self, number: int | None = None) -> "Frame":
        """Put back what a removal took or an import replaced, by default the last, and list it."""
        from xt_assets.questions.lookup.removals import removed
        from xt_resources.sources.removing import undo_removal

        return framed(removed([undo_removal(self._folder.require(), number, _tell)]))
