"""The figures by which an opposition report compares a team with its league."""

from dataclasses import dataclass, replace

GROUPS = {
    "results": "Results",
    "attack": "Attack",
    "defence": "Defence",
    "build_up": "Build-up",
    "pressing": "Pressing",
    "set_pieces": "Set pieces",
}
# What a reader needs to be told beside a group's figures, by the figure that needs it.
MEANINGS = {
    "deep_completions": "A deep completion is a pass, not a cross, that arrives within 20 m of goal.",
    "possession": "Possession is the share of touches.",
    "field_tilt": "Field tilt is the share of passes made in either final third.",
    "long_passes": "A long pass travels 30 m or more.",
    "ppda": "PPDA is the passes allowed for each attempt to win the ball up the pitch, so lower is a harder press.",
    "high_turnovers": "A high turnover wins the ball in play within 40 m of the opponent's goal.",
    "set_piece_xg": "Penalties and own goals are left out.",
}


@dataclass(frozen=True)
class Figure:
    """Over several matches it is the sum of `amount` over the sum of `base`.

    Both are SQL on the team's `own` row of the table `team_matches` and the `other` team's.
    """

    name: str
    label: str
    amount: str
    base: str = "1"
    decimals: int = 1
    unit: str = ""  # After the number: `%` or ` m`.
    # What a sentence says of a team with more than the league, of one with less, and after the number.
    words: tuple[str, str, str] | None = None
    theme: str = (
        ""  # Figures of one theme say much the same, so only one gets a sentence. By default, the group.
    )
    lowest_first: bool = False
    is_style: bool = False  # Neither good nor bad.
    needs_events: bool = True
    may_be_unrecorded: bool = False  # If a league-season has none at all, its provider does not record it.
    is_rare: bool = False  # Few providers record it, so a report does not remark on its absence.

    @property
    def title(self) -> str:
        """Return its label with its unit, for where it stands alone."""
        if self.base == "1":
            return f"{self.label} per match"
        return f"{self.label} ({self.unit.strip()})" if self.unit else self.label

    def shown(self, value: float) -> str:
        return f"{value:z.{self.decimals}f}{self.unit}"


def _result(name: str, label: str, amount: str, lowest_first: bool = False) -> Figure:
    return Figure(name, label, amount, decimals=2, lowest_first=lowest_first, needs_events=False)


def _both_ends(
    name: str,
    label: str,
    amount: str,
    base: str = "1",
    *,
    made: tuple[str, str, str] | None = None,
    allowed: tuple[str, str, str] | None = None,
    decimals: int = 1,
    needs_events: bool = True,
    against: tuple[str, str] | None = None,
) -> tuple[Figure, Figure]:
    """What a team does, and what its opponents do to it."""
    theirs = (amount.replace("own.", "other."), base.replace("own.", "other."))
    return (
        Figure(name, label, amount, base, decimals, words=made, needs_events=needs_events),
        Figure(
            *(against or (f"{name}_against", f"{label} against")),
            *theirs,
            decimals,
            words=allowed,
            lowest_first=True,
            needs_events=needs_events,
        ),
    )


def _share(
    name: str, label: str, part: str, whole: str, words: tuple[str, str, str], theme: str = ""
) -> Figure:
    return Figure(
        name, label, f"100 * {part}", whole, 0, "%", words, theme, is_style=True, may_be_unrecorded=True
    )


_OPEN_PLAY = (
    _both_ends(
        "open_play_xg",
        "Open-play xG",
        "own.open_play_xg",
        made=("create a lot in open play", "create little in open play", "xG a match"),
        allowed=("give up a lot in open play", "give up little in open play", "xG a match"),
        decimals=2,
        needs_events=False,
    ),
    _both_ends(
        "shots",
        "Shots",
        "own.shots",
        made=("shoot often", "seldom shoot", "shots a match"),
        allowed=("face many shots", "face few shots", "a match"),
        needs_events=False,
    ),
    _both_ends(
        "xg_per_shot",
        "xG per shot",
        "own.npxg",
        "own.shots - own.penalties",
        made=("shoot from good positions", "shoot from poor positions", "xG a shot"),
        allowed=("allow clear chances", "keep opponents to poor chances", "xG a shot"),
        decimals=3,
        needs_events=False,
    ),
    _both_ends(
        "xt_per90",
        "xT per 90",
        "90 * own.xt",
        "own.minutes",
        made=("move the ball into danger often", "seldom move the ball into danger", "xT per 90"),
        allowed=("are easy to play through", "are hard to play through", "xT against per 90"),
        against=("xt_conceded_per90", "xT against per 90"),
        decimals=2,
    ),
    _both_ends(
        "deep_completions",
        "Deep completions",
        "own.deep",
        made=(
            "often pass their way close to goal",
            "seldom pass their way close to goal",
            "deep completions a match",
        ),
        allowed=("let opponents pass near goal", "shut off the space near goal", "deep completions a match"),
        needs_events=False,
    ),
)
# The totals of the maps of threat, which would miss the wings without crosses.
_WITH_CROSSES = _both_ends(
    "xt_with_crosses_per90",
    "xT with crosses per 90",
    "90 * own.threat",
    "own.minutes",
    decimals=2,
    against=("xt_with_crosses_conceded_per90", "xT with crosses against per 90"),
)
_SET_PIECE_XG = _both_ends(
    "set_piece_xg",
    "Set-piece xG",
    "own.set_piece_xg",
    made=("are dangerous at set pieces", "make little of set pieces", "xG a match"),
    allowed=("give up a lot at set pieces", "give up little at set pieces", "xG a match"),
    decimals=2,
    needs_events=False,
)


def _flanks(whose: str, name: str, label: str, more: str, less: str, of: str) -> list[Figure]:
    """The flanks are the team's own, so the opponent's right is its left."""
    theirs = {"left": "right", "right": "left"} if whose == "other" else {}
    return [
        _share(
            name.format(flank),
            label.format(flank),
            f"{whose}.{theirs.get(flank, flank)}_threat",
            f"{whose}.threat",
            (more.format(flank), less.format(flank), of),
            theme=name,
        )
        for flank in ("left", "right")
    ]


_LINE_BREAKS = _both_ends(
    "line_breaking_passes",
    "Line-breaking passes",
    "own.line_breaking_passes",
    made=("often pass through the lines", "seldom pass through the lines", "times a match"),
    allowed=("are often passed through", "are seldom passed through", "line-breaking passes a match"),
)
_PRESSURE = (
    Figure(
        "pressures",
        "Pressures",
        "own.pressures",
        decimals=0,
        words=("close down often", "seldom close down", "pressures a match"),
        is_style=True,
    ),
    _share(
        "counterpressure_share",
        "Pressures just after losing the ball",
        "own.counterpressures",
        "own.pressures",
        ("press as soon as they lose the ball", "drop off when they lose the ball", "of their pressures"),
        theme="counterpress",
    ),
    Figure(
        "pressure_success",
        "Pressures that win the ball",
        "100 * own.pressure_regains",
        "own.pressures",
        decimals=0,
        unit="%",
        words=(
            "win the ball when they press",
            "press to little effect",
            "of pressures win it in five seconds",
        ),
    ),
    Figure(
        "pressed_pass_completion",
        "Passes completed under pressure",
        "100 * own.pressed_passes_completed",
        "own.pressed_passes",
        decimals=0,
        unit="%",
        words=("pass well under pressure", "give the ball away under pressure", "of pressed passes arrive"),
        theme="losses",
    ),
)

BY_GROUP: dict[str, list[Figure]] = {
    "results": [
        _result("points", "Points", "own.points"),
        _result("goals", "Goals", "own.goals"),
        _result("goals_against", "Goals against", "other.goals", lowest_first=True),
        _result("xg", "xG", "own.xg"),
        _result("xg_against", "xG against", "other.xg", lowest_first=True),
        _result("xg_difference", "xG difference", "own.xg - other.xg"),
    ],
    "attack": [
        *(made for made, _ in _OPEN_PLAY),
        replace(_LINE_BREAKS[0], is_rare=True),
        Figure(
            "fast_break_xg",
            "xG on the break",
            "own.fast_break_xg",
            decimals=2,
            words=("are dangerous on the break", "make little on the break", "xG a match"),
            theme="breaks",
            may_be_unrecorded=True,
        ),
        *_flanks(
            "own",
            "threat_from_{}",
            "Threat from the {}",
            "attack down the {}",
            "make little down the {}",
            "of their threat",
        ),
        _WITH_CROSSES[0],
    ],
    "defence": [
        *(allowed for _, allowed in _OPEN_PLAY),
        replace(_LINE_BREAKS[1], is_rare=True),
        Figure(
            "fast_break_xg_against",
            "xG against on the break",
            "other.fast_break_xg",
            decimals=2,
            words=("are open to the break", "are seldom caught on the break", "xG against a match"),
            theme="breaks against",
            lowest_first=True,
            may_be_unrecorded=True,
        ),
        *_flanks(
            "other",
            "threat_against_on_{}",
            "Threat against on their {}",
            "are attacked down their {}",
            "give up little down their {}",
            "of the threat against them",
        ),
        _WITH_CROSSES[1],
    ],
    "build_up": [
        _share(
            "possession",
            "Possession",
            "own.touches",
            "own.touches + other.touches",
            ("keep the ball", "let opponents have the ball", "of the touches"),
        ),
        _share(
            "field_tilt",
            "Field tilt",
            "own.final_third_passes",
            "own.final_third_passes + other.final_third_passes",
            ("pin opponents back", "are pinned back", "of the passes in either final third"),
        ),
        Figure(
            "passes_per_possession",
            "Passes per possession",
            "own.chain_passes",
            "own.possessions",
            words=("build patiently", "attack in few passes", "passes a possession"),
            is_style=True,
        ),
        Figure(
            "direct_speed",
            "Speed upfield",
            "own.metres_gained",
            "own.seconds_on_ball",
            unit=" m/s",
            words=("go forward fast", "go forward slowly", "upfield"),
            theme="length",
            is_style=True,
        ),
        _share(
            "long_passes",
            "Passes played long",
            "own.long_passes",
            "own.passes",
            ("play long", "play short", "of their passes travel 30 m or more"),
            theme="length",
        ),
        _share(
            "long_goal_kicks",
            "Goal kicks played long",
            "own.long_goal_kicks",
            "own.goal_kicks",
            ("kick long from goal kicks", "play out from goal kicks", "go long"),
            theme="length",
        ),
        Figure(
            "crosses",
            "Open-play crosses",
            "own.crosses",
            words=("cross often", "seldom cross", "times a match in open play"),
            theme="crosses",
            is_style=True,
            may_be_unrecorded=True,
        ),
    ],
    "pressing": [
        Figure(
            "ppda",
            "PPDA",
            "own.ppda_weight",
            "own.ppda_weight / own.ppda",
            words=("stand off", "press hard", "passes allowed per defensive action"),
            lowest_first=True,
            is_style=True,
            needs_events=False,
        ),
        Figure(
            "defensive_height",
            "Height of the defence",
            "own.defensive_metres",
            "own.defensive_actions",
            unit=" m",
            words=("defend high up", "defend deep", "from their own goal on average"),
            theme="height",
            is_style=True,
        ),
        Figure(
            "high_turnovers",
            "High turnovers",
            "own.high_turnovers",
            words=("often win the ball high up", "seldom win the ball high up", "times a match"),
            theme="height",
            may_be_unrecorded=True,
        ),
        Figure("high_turnover_shots", "High turnovers ending in a shot", "own.high_turnover_shots"),
        Figure(
            "offsides_won",
            "Opponents caught offside",
            "other.offsides",
            words=("catch opponents offside", "seldom catch opponents offside", "times a match"),
            theme="offside",
            is_style=True,
            may_be_unrecorded=True,
        ),
        Figure(
            "ppda_against",
            "Opponents' PPDA",
            "other.ppda_weight",
            "other.ppda_weight / other.ppda",
            words=(
                "are hard to press",
                "are soon closed down",
                "passes for each defensive action against them",
            ),
            theme="build_up",
            is_style=True,
            needs_events=False,
        ),
        Figure(
            "high_turnovers_against",
            "High turnovers against",
            "other.high_turnovers",
            words=(
                "often lose the ball near their goal",
                "seldom lose the ball near their goal",
                "times a match",
            ),
            theme="losses",
            lowest_first=True,
            may_be_unrecorded=True,
        ),
        *(replace(figure, is_rare=True) for figure in _PRESSURE),
    ],
    "set_pieces": [
        _SET_PIECE_XG[0],
        replace(_SET_PIECE_XG[1], theme="set pieces against"),
        Figure(
            "set_piece_share",
            "Share of xG from set pieces",
            "100 * own.set_piece_xg",
            "own.npxg",
            decimals=0,
            unit="%",
            words=("lean on set pieces", "owe little to set pieces", "of their xG without penalties"),
            is_style=True,
            needs_events=False,
        ),
        *_both_ends(
            "set_piece_goals", "Set-piece goals", "own.set_piece_goals", decimals=2, needs_events=False
        ),
        Figure("corners", "Corners", "own.corners", may_be_unrecorded=True),
        Figure(
            "corners_against", "Corners against", "other.corners", lowest_first=True, may_be_unrecorded=True
        ),
        Figure(
            "long_throws",
            "Long throws into the box",
            "own.long_throws",
            words=("throw long into the box", "seldom throw long", "times a match"),
            theme="throws",
            is_style=True,
            may_be_unrecorded=True,
        ),
    ],
}
BY_NAME = {figure.name: figure for figures in BY_GROUP.values() for figure in figures}
