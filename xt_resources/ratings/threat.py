"""The ratings that rest on Expected Threat."""

from xt_resources.ratings.rating import Rating

_CREATED, _VIEWS, _RECEIVING = "Threat created", "Threat, other views", "Receiving"

RATINGS = (
    Rating(
        "xt",
        "xT",
        "Threat added by completed open-play passes, carries and take-ons. Moves that lower the threat are not "
        "counted against the player, and the default recipe keeps crosses apart.",
        _CREATED,
        "threat",
    ),
    Rating("pass_xt", "Pass xT", "The part of xT that came from passes.", _CREATED, "threat"),
    Rating(
        "carry_xt",
        "Carry xT",
        "The part of xT that came from running with the ball.",
        _CREATED,
        "threat",
    ),
    Rating(
        "take_on_xt",
        "Take-on xT",
        "The part of xT that came from beating an opponent.",
        _CREATED,
        "threat",
    ),
    Rating(
        "cross_xt",
        "Cross xT",
        "Threat added by completed open-play crosses. It is part of xT and pass xT only if the recipe rates crosses.",
        _CREATED,
        "threat",
    ),
    Rating(
        "possession_adjusted_xt",
        "Possession-adjusted xT",
        "xT divided by the team's share of touches while the player was on the pitch.",
        _VIEWS,
        None,
    ),
    Rating(
        "signed_xt",
        "Signed xT",
        "xT with the moves that lowered the threat counted against.",
        _VIEWS,
        "threat",
    ),
    Rating(
        "net_xt",
        "Net xT",
        "Threat for less threat against, over every open-play move, cross and lost ball.",
        _VIEWS,
        "threat",
    ),
    Rating(
        "risk",
        "Risk",
        "What lost balls cost: the threat given up, plus the xT handed to the opponent. Included in net xT.",
        _VIEWS,
        "threat",
        is_lower_better=True,
        caution="Risk is a cost: those listed first gave away most.",
    ),
    Rating(
        "action_xt",
        "Action-based xT",
        "The chance that a completed open-play move, crosses aside, leads to a shot, times that shot's expected xG. "
        "A level, not a gain: never add it to xT.",
        _VIEWS,
        "action_xt",
        caution="Action-based xT is a level, not a gain: never add it to xT.",
    ),
    Rating(
        "received_xt",
        "xT received",
        "Pass xT, credited to the player who received the pass.",
        _RECEIVING,
        "threat",
    ),
    Rating(
        "cross_received_xt",
        "Cross xT received",
        "Cross xT, credited to the player who received the cross.",
        _RECEIVING,
        "threat",
    ),
)
