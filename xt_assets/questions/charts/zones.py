"""The shades and figures of a pitch's zones: a matrix's, and those where a team creates and concedes threat."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from xt_assets.questions.words import signed

# A percentage has the decimals of the first of these sizes that it reaches.
PERCENT_PLACES = ((9.95, 0), (0.995, 1), (0.005, 2), (0, 0))
_LEAST_REACH = 0.04  # Of a team's shades, so that an average team looks average.
_SLIGHT = 0.005  # Under this, a percentage of the league's figure is noise.


def percent(chance: float) -> str:
    places = next((places for least, places in PERCENT_PLACES if abs(100 * chance) >= least), 0)
    return f"{100 * chance:.{places}f}"


def matrix_scale(values: Iterable[float]) -> tuple[float, float]:
    """Give the ends of a matrix's scale. It is logarithmic, or the goalmouth would leave the rest one colour."""
    ordered = sorted(values)
    most = max(ordered[-1], 0.001)
    return min(max(ordered[0], most / 3000), most / 10), most


def _threat_zone(zone: Mapping[str, Any], way: str) -> dict[str, Any]:
    own, usual = zone[f"{way}_per90"], zone[f"league_{way}_per90"]
    label, shade = f"{own:.2f}", own
    if usual is not None:
        shade = own - usual if way == "created" else usual - own
        if min(own, usual) >= _SLIGHT:
            label += f"\n{signed(100 * (own / usual - 1), 0)}%"
    bounds = {f"{axis}{at}": zone[f"{axis}_{end}"] for axis in "xy" for at, end in enumerate(("min", "max"))}
    return bounds | {"label": label, "shade": shade}


def threat_zones(zones: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Give the rows of `team_zones` a `label` and a `shade`, as `created` and as `conceded`.

    A shade is how much better than the league the team is there, or with no league its xT. The strongest is `reach`.
    """
    ways = {way: [_threat_zone(zone, way) for zone in zones] for way in ("created", "conceded")}
    reach = max(_LEAST_REACH, *(abs(zone["shade"]) for own in ways.values() for zone in own))
    return ways | {"reach": reach, "has_league": zones[0]["league_created_per90"] is not None}
