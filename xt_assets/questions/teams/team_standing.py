"""Each team's figures beside its league's, with ranks, and the sentences that they support."""

from collections.abc import Iterator, Sequence
from math import isnan
from typing import Any

import numpy as np

from xt_assets.questions.database import Rows
from xt_assets.questions.teams.team_figures import Figure
from xt_assets.questions.teams.team_ranking import fewest_matches
from xt_assets.questions.teams.team_traits import FALSE_ALARMS, differences, totals_of
from xt_assets.questions.words import ordinal

MOST_SENTENCES = 6
FIGURES = {
    **dict.fromkeys(("group", "figure", "label"), "VARCHAR"),
    **dict.fromkeys(("value", "league_average"), "DOUBLE"),
    **dict.fromkeys(("rank", "teams"), "INTEGER"),
    "p_value": "DOUBLE",
    "is_unusual": "BOOLEAN",
}
TRAITS = {"figure": "VARCHAR", "sentence": "VARCHAR"}


def _known(value: float) -> float | None:
    return None if isnan(value) else value


class Standing:
    """Of a league-season. It is given each team in each match, the latest first."""

    def __init__(
        self, figures: Sequence[tuple[str, Figure]], matches: Sequence[dict[str, Any]], has_league: bool
    ) -> None:
        # Rounded, as the order in which threads add up must not break a tie.
        amounts, bases = (
            np.array([each[part] for each in matches], float).round(9) for part in ("amounts", "bases")
        )
        is_known = np.isfinite(amounts) & np.isfinite(bases) & (bases > 0)
        amounts, bases = np.where(is_known, amounts, 0), np.where(is_known, bases, 0)
        may_lack = np.array([figure.may_be_unrecorded for _, figure in figures])
        is_held = is_known.any(axis=0) & (amounts.any(axis=0) | ~may_lack)
        self.figures = [each for each, held in zip(figures, is_held, strict=True) if held]
        self.lacking = [figure for (_, figure), held in zip(figures, is_held, strict=True) if not held]
        self.amounts, self.bases, self.has_league = amounts[:, is_held], bases[:, is_held], has_league
        whose = np.array([each["team_id"] for each in matches])
        self.team_ids = np.unique(whose)
        self.season = (self.team_ids[:, None] == whose).astype(float)

    def over(self, span: int, noun: str = "league") -> Iterator[tuple[int, Rows, Rows]]:
        """Each team's id, figures and sentences, over its last `span` matches. The league's are the whole season's."""
        used = self.season * (self.season.cumsum(axis=1) <= (span or np.inf))
        is_tested = np.array([figure.words is not None for _, figure in self.figures]) & self.has_league
        with np.errstate(divide="ignore", invalid="ignore"):
            values = (totals_of(used, self.amounts) / totals_of(used, self.bases)).round(9)
            usual = np.where(
                self.has_league, self.amounts.sum(axis=0) / self.bases.sum(axis=0), np.nan
            ).round(9)
            t, p = differences(np.where(is_tested, self.amounts / self.bases, np.nan), self.season, used)
        # The test is of ranks. It says nothing if the averages that a reader sees point the other way.
        is_unusual = (p < FALSE_ALARMS) & (np.sign(t) == np.sign(values - usual))
        played = used.sum(axis=1)
        is_ranked = (
            ~np.isnan(values) & (played >= fewest_matches(int(played.max())))[:, None] & self.has_league
        )
        signed = np.where(
            is_ranked, values * [-1 if each.lowest_first else 1 for _, each in self.figures], np.nan
        )
        ranks, teams = 1 + (signed[None] > signed[:, None]).sum(axis=1), is_ranked.sum(axis=0)
        for at, team_id in enumerate(self.team_ids.tolist()):
            own = (values[at], usual, ranks[at] * is_ranked[at], teams, p[at], is_unusual[at])
            rows = [
                (
                    group,
                    figure.name,
                    figure.label,
                    _known(value),
                    _known(league),
                    rank or None,
                    of or None,
                    _known(chance),
                    is_so,
                )
                for (group, figure), value, league, rank, of, chance, is_so in zip(
                    self.figures, *(each.tolist() for each in own), strict=True
                )
            ]
            clearest = [no for no in np.argsort(-np.abs(t[at]), kind="stable") if is_unusual[at, no]]
            said: dict[str, tuple[str, str]] = {}
            for no in clearest:
                group, figure = self.figures[no]
                if figure.shown(rows[no][3]) != figure.shown(rows[no][4]):
                    said.setdefault(
                        figure.theme or group, (figure.name, _sentence(figure, noun, *rows[no][3:7]))
                    )
            yield team_id, Rows.typed(FIGURES, rows), Rows.typed(TRAITS, list(said.values())[:MOST_SENTENCES])


def _sentence(figure: Figure, noun: str, value: float, usual: float, rank: int | None, teams: int) -> str:
    """Such as `They face few shots: 7.7 a match, against the league's 12.6 (the lowest of 20).`"""
    assert figure.words
    more, less, unit = figure.words
    habit = more if value > usual else less
    said = f"They {habit}: {figure.shown(value)} {unit}, against the {noun}'s {figure.shown(usual)}"
    if rank is None:
        return f"{said}."
    place = rank if (value > usual) != figure.lowest_first else teams + 1 - rank
    end = "highest" if value > usual else "lowest"
    return f"{said} ({ordinal(place) + ' ' if place > 1 else 'the '}{end} of {teams})."
