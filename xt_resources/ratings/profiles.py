"""What matters in each role. Profiles, similar players, shortlists, comparisons and the report all read this."""

from collections.abc import Iterable
from dataclasses import dataclass

from xt_resources.ratings import BY_METRIC


def _rates(names: str) -> tuple[str, ...]:
    return tuple(BY_METRIC[name].per90 for name in names.split())


@dataclass(frozen=True)
class Profile:
    # How good a player is: the columns of a trend, and of a shortlist that names none.
    headline: tuple[str, ...]
    # What else its scouts expect to see.
    expected: tuple[str, ...]
    # How someone plays, so similar players are found by these. Sums of others would count twice, and goals are luck.
    style: tuple[str, ...]
    # The roles in which a replacement is sought, as the lines between neighbouring ones are fine.
    akin: tuple[str, ...]
    # What a map of the player's actions shows: see `role_map.sql`.
    mapped: str

    @property
    def metrics(self) -> list[str]:
        """List all that a profile shows, in reading order."""
        return sorted({*self.headline, *self.expected}, key=list(BY_METRIC).index)

    @property
    def totals(self) -> list[str]:
        """What a season's summary and a match log add up."""
        return _TOTALS[self.mapped].split()


_TOTALS = {
    "keeping": "saves goals_conceded goals_prevented xt goals_added",
    "defending": "goals assists xg xa tackles interceptions xt goals_added",
    "attacking": "goals assists xg xa shots key_passes xt goals_added",
}


# Recoveries barely change with a team's share of the ball, so they need no adjusting.
_WINS_THE_BALL = "padj_tackles padj_interceptions recoveries"
_CREATES = "pass_xt carry_xt take_on_xt cross_xt received_xt npxg shots xa risk padj_tackles"
_ATTACKER = _rates("goals_added xt npxg xa")

PROFILES = {
    "goalkeeper": Profile(
        _rates("goals_added goals_prevented passing_added"),
        _rates("claims sweeps pass_completion long_pass_completion completed_over_expected punches"),
        _rates("goals_prevented claims punches sweeps pass_xt completed_over_expected xg_buildup"),
        ("goalkeeper",),
        "keeping",
    ),
    "centre-back": Profile(
        _rates("goals_added defending_added aerials_won xt"),
        _rates(
            "aerial_win_rate pass_completion progressive_passes long_pass_completion progressive_carries "
            "completed_over_expected padj_tackles padj_interceptions clearances "
            "line_breaking_passes pressed_passes_completed"
        ),
        _rates(
            f"{_WINS_THE_BALL} padj_blocks defending_added aerials_won "
            "pass_xt progressive_passes progressive_carries completed_over_expected"
        ),
        ("centre-back",),
        "defending",
    ),
    "full-back": Profile(
        _rates("goals_added defending_added xt xa"),
        _rates(
            "crosses padj_tackles pass_completion progressive_passes progressive_carries take_ons_won "
            "padj_interceptions dribbled_past aerial_win_rate line_breaking_passes pressures"
        ),
        _rates(
            f"{_WINS_THE_BALL} defending_added aerials_won "
            "pass_xt carry_xt cross_xt received_xt xa completed_over_expected"
        ),
        ("full-back", "wing-back"),
        "defending",
    ),
    "wing-back": Profile(
        _rates("goals_added defending_added xt xa"),
        _rates(
            "crosses take_ons_won progressive_carries cross_completion shot_creating_actions box_touches "
            "pass_completion padj_tackles dribbled_past line_breaks_received pressures"
        ),
        _rates(f"{_WINS_THE_BALL} defending_added pass_xt carry_xt take_on_xt cross_xt received_xt npxg xa"),
        ("full-back", "wing-back"),
        "attacking",
    ),
    "holding midfielder": Profile(
        _rates("goals_added defending_added xt"),
        _rates(
            "pass_completion padj_tackles padj_interceptions progressive_passes long_pass_completion "
            "completed_over_expected progressive_carries recoveries dribbled_past aerial_win_rate "
            "pressures pressed_passes_completed line_breaking_passes opponents_taken_out"
        ),
        _rates(
            f"{_WINS_THE_BALL} padj_blocks defending_added aerials_won "
            "pass_xt progressive_passes progressive_carries completed_over_expected"
        ),
        ("holding midfielder", "central midfielder"),
        "defending",
    ),
    "central midfielder": Profile(
        _rates("goals_added defending_added xt xa"),
        _rates(
            "pass_completion progressive_passes shot_creating_actions progressive_carries "
            "completed_over_expected take_ons_won npxg padj_tackles padj_interceptions recoveries "
            "pressures counterpressures pressed_xt line_breaking_passes"
        ),
        _rates(
            f"{_WINS_THE_BALL} pass_xt carry_xt take_on_xt received_xt npxg xa "
            "progressive_passes completed_over_expected"
        ),
        ("holding midfielder", "central midfielder", "attacking midfielder"),
        "attacking",
    ),
    "attacking midfielder": Profile(
        _ATTACKER,
        _rates(
            "shot_creating_actions through_balls take_ons_won progressive_passes pass_completion shots "
            "box_touches received_xt fouls_won padj_tackles "
            "pressures pressed_xt line_breaking_passes received_between_lines"
        ),
        _rates(f"{_CREATES} xg_buildup completed_over_expected"),
        ("central midfielder", "attacking midfielder", "winger"),
        "attacking",
    ),
    "winger": Profile(
        _ATTACKER,
        _rates(
            "take_ons_won crosses shot_creating_actions take_on_success progressive_carries shots "
            "box_touches received_xt fouls_won padj_tackles pressures pressed_xt line_breaks_received"
        ),
        _rates(f"{_CREATES} progressive_carries completed_over_expected"),
        ("attacking midfielder", "winger"),
        "attacking",
    ),
    "centre-forward": Profile(
        _rates("goals_added npxg goals xa"),
        _rates(
            "shots_on_target box_touches aerial_win_rate shots received_xt xt shot_creating_actions "
            "take_ons_won aerials_won fouls_won pressures pressure_regains line_breaks_received"
        ),
        _rates(
            "npxg shots received_xt cross_received_xt aerials_won pass_xt carry_xt take_on_xt xa xg_buildup"
        ),
        ("centre-forward",),
        "attacking",
    ),
}


# A colour for each family would be too many for a pizza chart. Each group's name, its colour's place in a series,
# and its families. The last has the rest.
GROUPS = (
    ("Goals added", 3, ("Goals added",)),
    ("Goalkeeping", 4, ("Goalkeeping",)),
    ("Defending", 2, ("Defending", "Fouls and cards")),
    ("Receiving and shooting", 1, ("Receiving", "Shooting")),
    ("Passing and carrying", 0, ()),
)


def group_of(metric: str) -> int:
    """Its place in `GROUPS`."""
    family = BY_METRIC[metric].family
    return next(at for at, (*_, families) in enumerate(GROUPS) if family in families or not families)


def headline_of(roles: Iterable[str]) -> list[str]:
    """What all these roles are judged by. Roles with little in common get the ratings that most people ask for."""
    headlines = [PROFILES[role].headline for role in dict.fromkeys(roles) or PROFILES]
    if len(headlines) == 1:
        return list(headlines[0])
    shared = [metric for metric in headlines[0] if all(metric in each for each in headlines)]
    # Goals added has another level in each role.
    return [*_rates("goals_added_above_role"), *(shared[1:] or _ATTACKER[1:])]
