"""Every command, picture, method and page that asks something of a home, each beside the least that it could cost."""

import io
import shlex
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import typer

import expected_threat
from benchmarks.corners import built_home
from benchmarks.measure import python, xt
from xt_assets.cli import make_app
from xt_assets.report.frame import NAVIGATION
from xt_assets.report.pages import PROFILES
from xt_resources.errors import XtError

# Each is asked as a command and as a method. A word in braces is a name from `_SUBJECTS`.
QUESTIONS = (
    "clips --player {player} --season {season} --type key-pass",
    "compare {pair}",
    "forecast {league} --season {season}",
    "leagues",
    "match {match}",
    "player {player}",
    "player {player} --similar",
    "players",
    "preview {team} {opponent} --season {season}",
    "review {team} --match {match}",
    "round --league {league} --season {season}",
    "shortlist --like {player}",
    "sql 'select count(*) from actions'",
    "status",
    "table {league} --season {season}",
    "team {team} --season {season}",
    "top --season {season}",
    "top --season {season} --last 5",
    "top --season {season} --metric ppda",
)
COMMANDS = (
    *("matrix compare singh calibrated", "matrix export singh", "matrix list", "matrix show", "report"),
    "review {team} --match {match} --out {out}",
    "shortlist --like {player} --to {day}",
)
METHODS = (
    "actions --league {league} --season {season}",
    "compare_matrices singh calibrated",
    "join_players {people}",
    "matrices",
    "matrix",
    "rate_players {values}",
    "removals",
    "scores",
    "spadl --league {league} --season {season}",
)
PLOTS = (
    *("calibration", "horizons", "leaderboard", "leagues", "matrix", "passing", "probabilities"),
    *("threat-against", "transitions", "difference singh calibrated", "scatter xg_per90 xt_per90"),
    *(f"{kind} {{match}}" for kind in ("chain", "frame", "momentum", "shots", "timeline")),
    *(f"{kind} {{player}}" for kind in ("dossier", "heatmap", "pizza", "player", "profile")),
    "compare {pair}",
    *(
        f"{kind} {{team}} --season {{season}}"
        for kind in ("line-breaks", "network", "pressure", "rolling", "set-pieces", "threat")
    ),
    *(
        f"{kind} --league {{league}} --season {{season}}"
        for kind in ("contexg", "forecast", "points", "race", "round", "table")
    ),
)
PAGES = (
    *("glossary.html", "index.html", "matrix.html", "passing.html", "scores.html", "shortlist.html"),
    *("round.html", "table.html", "teams.html", "match-{match}.html", "player.html#id={player_id}"),
    *("team.html#id={team_id}", "compare.html#id={player_id}&id={other_id}"),
)
# These change the home, serve it or use the network, so they ask nothing of it.
NOT_ASKING = (
    *("build", "competitions", "demo", "evaluate", "import", "matrix import", "remove", "template", "ui"),
    *("import_files", "import_matrix", "simulate", "undo_removal"),
)
# Two outfield players who played most in the largest league-season, and a match of the first's team.
_SUBJECTS = """
with largest as (select league, season from coverage order by matches_held desc, season desc, league limit 1),
busiest as (
    select league, season, player_id, any_value(player) as player, mode(team_id) as team_id
    from appearances inner join largest using (league, season)
    where position <> 'goalkeeper'
    group by all order by sum(minutes) desc, player_id limit 2
)
select
    first.*, first.player || ' v ' || second.player as pair, second.player_id as other_id,
    kickoff::date - 7 as day, match_id as match, home_team as team, away_team as opponent
from busiest as first
inner join busiest as second on first.player_id < second.player_id
inner join matches on (matches.league, matches.season, home_team_id) = (first.league, first.season, first.team_id)
order by kickoff desc limit 1
"""


class Timing(NamedTuple):
    what: str
    wall: float
    floor: float


def _lacking(offered: Iterable[str], listed: Collection[str]) -> list[str]:
    timed = (*listed, *NOT_ASKING)
    return [name for name in offered if not any(f"{each} ".startswith(f"{name} ") for each in timed)]


def _commands_of(group: Any) -> Iterator[str]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from (f"{name} {each}" for each in _commands_of(command))
        else:
            yield name


def unlisted() -> list[str]:
    """Name the product's commands, kinds of picture, methods and pages that the lists above lack."""
    commands = _commands_of(typer.main.get_command(make_app()))
    methods = (name for name in dir(expected_threat.Home) if not name.startswith("_"))
    return [
        *_lacking(commands, [*QUESTIONS, *COMMANDS, *(f"plot {each}" for each in PLOTS)]),
        *_lacking(methods, [*QUESTIONS, *METHODS, "plot"]),
        *_lacking([*NAVIGATION, *PROFILES], [each.partition("#")[0] for each in PAGES]),
    ]


def _words(typed: str, subjects: dict[str, Any]) -> list[Any]:
    return [subjects[word[1:-1]] if word.startswith("{") else word for word in shlex.split(typed)]


def _seconds(run: Callable[[], object]) -> float:
    """Time the quicker of two runs, since the first may have to import something or to read it from the disk."""
    times = []
    for _ in range(2):
        began = time.perf_counter()
        run()
        times.append(time.perf_counter() - began)
    return min(times)


def _commands(home: Path, subjects: dict[str, Any], scratch: Path) -> Iterator[Timing]:
    for imports, commands, out in (
        ("duckdb, typer", (*QUESTIONS, *COMMANDS), scratch / "review.html"),
        ("duckdb, typer, matplotlib.figure", [f"plot {each} --out {{out}}" for each in PLOTS], scratch),
    ):
        floor = _seconds(partial(python, "", "-c", f"import {imports}", quiet=True))
        for typed in commands:
            try:
                cost = xt(typed, home, *_words(typed, subjects | {"out": out}), quiet=True)
            except SystemExit as refusal:
                if "Traceback" in str(refusal):
                    raise
                print(f"Not timed: xt {typed}. {str(refusal).splitlines()[-1]}")
            else:
                yield Timing(f"xt {typed}", cost.wall, floor)


def _call(owner: object, typed: str, subjects: dict[str, Any]) -> Any:
    """Call the method that a command's words stand for."""
    head, *flagged = (_words(part, subjects) for part in typed.split(" --"))
    options = {name: value[0] if value else True for name, *value in flagged}
    options = {name: int(value) if str(value).isdigit() else value for name, value in options.items()}
    return getattr(owner, head[0].replace("-", "_"))(*head[1:], **options)


def _methods(folder: Path, subjects: dict[str, Any]) -> Iterator[Timing]:
    from matplotlib.figure import Figure

    def one_row() -> None:
        with duckdb.connect(folder / "xt.duckdb", read_only=True) as connection:
            connection.sql("from coverage limit 1").pl()

    def empty_picture() -> None:
        one_row()
        Figure(dpi=225).add_subplot().figure.savefig(io.BytesIO())

    home = expected_threat.open(folder)
    subjects = subjects | {
        "people": home.sql("select distinct player, team from named_actions where player is not null"),
        "values": home.sql("select match_id, action_no, xt as value from actions where xt is not null"),
    }
    for prefix, owner, listed, floor in (
        ("home.", home, (*QUESTIONS, *METHODS), _seconds(one_row)),
        ("home.plot.", home.plot, PLOTS, _seconds(empty_picture)),
    ):

        def ask(typed: str, owner: object = owner) -> None:
            with redirect_stderr(io.StringIO()):
                if isinstance(answer := _call(owner, typed, subjects), Figure):
                    answer.savefig(io.BytesIO())

        for typed in listed:
            try:
                yield Timing(prefix + typed, _seconds(partial(ask, typed)), floor)
            except XtError as refusal:
                print(f"Not timed: {prefix}{typed}. {refusal}")


def _pages(home: Path, subjects: dict[str, Any], scratch: Path) -> Iterator[Timing]:
    from playwright.sync_api import sync_playwright

    from xt_resources.http.browser import find_browser

    site, addresses = home / "report", [each.format_map(subjects) for each in PAGES]
    (empty := scratch / "empty.html").write_text('<main aria-busy="false">Nothing.</main>')
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=find_browser()).new_page()

        def visit(address: str) -> None:
            tab.goto("about:blank")
            tab.goto(address)
            tab.wait_for_function("document.querySelector('main[aria-busy=false]')")
            tab.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")

        floor = _seconds(partial(visit, empty.as_uri()))
        for name, address in zip(PAGES, addresses, strict=True):
            seconds = _seconds(partial(visit, f"{site.as_uri()}/{address}"))
            if problem := tab.text_content("#problem"):
                print(f"Not timed: {name}. {problem}")
            else:
                yield Timing(name, seconds, floor)


def every_question(scratch: Path) -> None:
    if missing := unlisted():
        raise SystemExit(f"benchmarks/asking.py does not time {', '.join(missing)}.")
    home = built_home(scratch)
    subjects = expected_threat.open(home).sql(_SUBJECTS).row(0, named=True)
    for title, timings in (
        (
            "Commands, over importing DuckDB, Typer and for a picture Matplotlib",
            _commands(home, subjects, scratch),
        ),
        ("Methods, over reading one row and for a picture saving empty axes", _methods(home, subjects)),
        ("Pages, over opening an empty one", _pages(home, subjects, scratch)),
    ):
        worst_first = sorted(timings, key=lambda each: each.wall / each.floor, reverse=True)
        print(f"=> {title}, wall time:")
        for what, wall, floor in worst_first:
            print(f"{wall / floor:6.1f} times {wall:6.2f} s  {what}", flush=True)
