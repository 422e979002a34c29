"""The list of teams, and their opposition reports."""

from collections.abc import Iterator
from typing import Any

from xt_assets.questions.charts.teams import ROLLING_MATCHES, rolling_xg, set_piece_shots
from xt_assets.questions.charts.zones import threat_zones
from xt_assets.questions.database import Database
from xt_assets.questions.queries import read, run
from xt_assets.questions.teams.team_figures import BY_GROUP, GROUPS, MEANINGS
from xt_assets.questions.teams.team_reports import Report, team_reports
from xt_assets.questions.teams.team_seasons import Season, teams_held
from xt_assets.questions.words import covered, surnames
from xt_assets.report.parts import HOME, LEAGUE_SEASON, RANKING, Data, PartScope, part

LASTS = (None, 10, 5)
_OF_A_CLIP = ("reason", "match_id", "minute", "player", "action", "action_no", "last_action_no")
# The page says why any of these is empty.
_EXPLAINED = ("venues", "sent-off", "set-pieces", "formations", "eleven", "clips")


@part(HOME)
def who_has_a_report(database: Database, scope: PartScope) -> Iterator[Data]:
    figures = {
        figure.name: {
            key: getattr(figure, key)
            for key in ("label", "decimals", "unit", "is_style", "title", "lowest_first")
        }
        | {"meaning": MEANINGS.get(figure.name), "group": group}
        for group, own in BY_GROUP.items()
        for figure in own
    }
    teams = teams_held(database).without("has_events", "is_tournament")
    yield Data("team/all", {"teams": teams, "figures": figures, "groups": GROUPS, "rolling": ROLLING_MATCHES})


def _view(report: Report) -> dict[str, Any]:
    sections = report.sections | {"figures": report.sections["figures"].without("label", "p_value")}
    if clips := sections.get("clips"):
        sections["clips"] = clips.without(*set(clips.columns) - set(_OF_A_CLIP))
    eleven = sections["eleven"].records() if "eleven" in sections else []
    drawn = {"zones": threat_zones(sections["zones"].records())} if "zones" in sections else {}
    return (
        sections
        | drawn
        | {
            "surnames": surnames([each["player"] for each in eleven]),
            "rolling": rolling_xg(sections["matches"].records()),
            "covers": covered([report.held]),
            "notes": list(report.notes),
            "cautions": report.cautions,
            "if_no_traits": report.if_no_traits,
            "if_empty": {
                name: report.why_empty(name)
                for name in _EXPLAINED
                if name in sections and not sections[name].rows
            },
        }
    )


@part(LEAGUE_SEASON)
def reports(database: Database, scope: PartScope) -> Iterator[Data]:
    held = teams_held(database, scope.league, scope.season).records()
    for source, row in {each["source"]: each for each in held}.items():
        season = Season.of(database, row)
        views: dict[int, dict[int, Any]] = {}
        played: dict[int, int] = {}
        for report in team_reports(database, season, LASTS, limit=5, without=("flanks", "phases")):
            # The whole season comes first. A team's last 10 are not offered if it has no more.
            if played.setdefault(report.team_id, report.held.matches_used) > (report.last or 0):
                views.setdefault(report.team_id, {})[report.last or 0] = _view(report)
        whole: dict[str, Any] = {"matrix_id": season.matrix_id, "credit": season.held.credit, "teams": views}
        whole["set_piece_shots"] = set_piece_shots(database, season.league, season.season, source)
        yield Data(f"team/{source}-{scope.league}-{scope.season}", whole)


@part(RANKING)
def lists(database: Database, scope: PartScope) -> Iterator[Data]:
    for key, query in (
        ("teams", "teams_rated"),
        ("team_passing", "teams_passing"),
        ("contexg", "teams_contexg"),
    ):
        rows = run(database, read(query), season=scope.season, leagues=list(scope.leagues))
        if rows.rows:
            yield Data(f"{key}/{scope.ranking}", rows)
