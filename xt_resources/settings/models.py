"""What the models are fitted on, the xT recipes, and which matrix rates the players."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from xt_resources.errors import nearest
from xt_resources.settings.base import OneOrMany, Seasons, SettingsSection, Word, word
from xt_resources.text import slug
from xt_resources.zones import Rectangle, Zones, make_zones

MAX_HORIZON = 10_000
MAX_RECIPES = 50
CONVERGED = 0

_PLURALS = {"passes": "pass", "carries": "carry", "take_ons": "take_on"}


def _name(typed: str) -> str:
    if not 0 < len(slug(typed)) <= 60:
        raise ValueError(f"{typed[:60]!r} cannot be a name: use up to 60 letters, digits and hyphens.")
    return slug(typed)


def _horizon(typed: Any) -> Any:
    if word(typed) in ("converged", "converge", "convergence"):
        return CONVERGED
    if not str(typed).isdecimal() or not 1 <= int(typed) <= MAX_HORIZON:
        raise ValueError(f'Give a number of actions from 1 to {MAX_HORIZON}, or "converged".')
    return typed


def _rectangles(typed: Any) -> Any:
    if not isinstance(typed, str | dict):
        raise ValueError('Give a layout such as "16x12", or a table of name = [x0, x1, y0, y1].')
    for name, bounds in typed.items() if isinstance(typed, dict) else ():
        if (
            not isinstance(bounds, list | tuple)
            or [isinstance(each, int | float) for each in bounds] != [True] * 4
        ):
            raise ValueError(f"The zone {name!r} must be four numbers, [x0, x1, y0, y1].")
    return typed


RecipeName = Annotated[str, AfterValidator(_name)]
Move = Annotated[
    Literal["pass", "carry", "take_on"], BeforeValidator(lambda t: _PLURALS.get(str(word(t)), word(t)))
]


class Training(SettingsSection):
    seasons: Seasons = ()
    tournaments: bool = False
    # The id of the very matches that an earlier build trained on. It overrules the rest.
    matches: Annotated[str, AfterValidator(slug)] = ""
    # Whether a home with few matches leans on the models that ship with the package.
    reference: bool = True


class Ratings(SettingsSection):
    recipe: RecipeName = "calibrated"
    # `pooled`, `league`, the id of any matrix, or the name of an imported one.
    matrix: Annotated[str, AfterValidator(slug)] = "pooled"


class Recipe(SettingsSection):
    """The choices that make a matrix. The defaults are the recipe `calibrated`."""

    zones: Annotated[str | dict[str, Rectangle], BeforeValidator(_rectangles)] = "fine"
    horizon: Annotated[int, BeforeValidator(_horizon)] = 5
    moves: Annotated[frozenset[Move], OneOrMany, Field(min_length=1)] = frozenset(_PLURALS.values())  # type: ignore[arg-type]
    crosses: bool = True
    failed_move: Annotated[Literal["loses_ball", "left_out", "moves_ball"], Word] = "loses_ball"
    loss_after_move: bool = True
    shot_value: Annotated[Literal["xg", "goals"], Word] = "xg"
    mirrored: bool = True
    borrow: bool = True
    rate_crosses: bool = False
    stray_passes: bool = True
    set_piece_play: bool = False
    # Left unsaid, it is on wherever it can be.
    arrivals: bool | None = None

    @property
    def _follows_play(self) -> bool:
        """Arrivals are valued by the goals that really follow, which would undo any other account of play."""
        counts_all = len(self.moves) == len(_PLURALS) and self.crosses and self.stray_passes
        return counts_all and self.failed_move == "loses_ball" and self.loss_after_move

    @property
    def knows_arrivals(self) -> bool:
        return self._follows_play and self.arrivals is not False

    @cached_property
    def layout(self) -> Zones:
        return make_zones(self.zones)

    @model_validator(mode="after")
    def _choices_agree(self) -> "Recipe":
        if self.layout.mirror is None and self.mirrored:
            raise ValueError("These zones differ between the flanks, so set mirrored = false.")
        if self.arrivals and not self._follows_play:
            raise ValueError(
                "arrivals = true needs moves, crosses, failed_move, loss_after_move and stray_passes "
                "as calibrated has them."
            )
        return self

    def choices(self) -> dict[str, Any]:
        """As `xt.toml` would state them."""
        horizon = "converged" if self.horizon == CONVERGED else self.horizon
        stated = {"moves": sorted(self.moves), "horizon": horizon, "arrivals": self.knows_arrivals}
        return self.model_dump(mode="json") | stated


_AS_PUBLISHED = {
    "zones": "16x12",
    "loss_after_move": False,
    "shot_value": "goals",
    "mirrored": False,
    "borrow": False,
}
BUILT_IN_RECIPES: dict[str, dict[str, Any]] = {
    "calibrated": {},
    "singh": _AS_PUBLISHED | {"moves": ["pass", "carry"]},
    "athletic": _AS_PUBLISHED | {"zones": "12x8", "crosses": False},
    "borodastov": _AS_PUBLISHED | {"crosses": False, "failed_move": "left_out"},
    "soccermatics": _AS_PUBLISHED
    | {
        "moves": ["pass"],
        "failed_move": "moves_ball",
        "rate_crosses": True,
        "stray_passes": False,
        "set_piece_play": True,
    },
}


def with_built_in_recipes(typed: Any) -> Any:
    """The user's recipes, each filled in from the one that it is `based_on`, after the built-in ones."""
    if not isinstance(typed, dict) or not all(isinstance(choices, dict) for choices in typed.values()):
        raise ValueError("Give each recipe a section of its own, such as [recipes.mine].")
    if len(typed) > MAX_RECIPES:
        raise ValueError(f"A home has at most {MAX_RECIPES} recipes of its own.")
    recipes = dict(BUILT_IN_RECIPES)
    for name, choices in typed.items():
        if slug(name) in recipes:
            raise ValueError(
                f'The name {slug(name)} is taken. Choose another, with based_on = "{slug(name)}".'
            )
        own = {word(key): value for key, value in choices.items()}
        base = slug(str(own.pop("based_on", "calibrated")))
        if base not in recipes:
            raise ValueError(f"{slug(name)} is based on the unknown {base!r}. {nearest(base, recipes)}")
        recipes[_name(name)] = recipes[base] | own
    return recipes
