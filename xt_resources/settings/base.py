"""What every section of `xt.toml` shares."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from xt_resources.competitions import find_league, parse_season
from xt_resources.errors import UsageError, nearest
from xt_resources.text import slug


def word(typed: Any) -> Any:
    """`Take-on`, `take on` and `TAKE_ON` are one word."""
    return slug(typed).replace("-", "_") if isinstance(typed, str) else typed


def _season(typed: Any) -> str:
    try:
        return parse_season(str(typed))
    except UsageError as error:
        raise ValueError(str(error)) from error


Word = BeforeValidator(word)
OneOrMany = BeforeValidator(lambda typed: typed if isinstance(typed, list | tuple) else [typed])
LeagueName = Annotated[str, AfterValidator(lambda typed: find_league(typed) or slug(typed))]
Leagues = Annotated[tuple[LeagueName, ...], OneOrMany]
Season = Annotated[str, BeforeValidator(_season)]
Seasons = Annotated[tuple[Season, ...], OneOrMany]


class SettingsSection(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, typed: Any) -> Any:
        if not isinstance(typed, dict):
            return typed
        values = {}
        for key, value in typed.items():
            if word(key) not in cls.model_fields:
                raise ValueError(f"Unknown setting {key!r}. {nearest(key, cls.model_fields)}")
            if word(key) in values:
                raise ValueError(f"{word(key)} is set twice. Keep one.")
            values[word(key)] = value
        return values


def explain_setting(error: ValidationError) -> str:
    problem = error.errors()[0]
    place = ".".join(str(part) for part in problem["loc"] if str(part).replace("-", "_").isidentifier())
    if problem["type"] == "literal_error":
        choices = problem["ctx"]["expected"].split("'")[1::2]
        return f"{place}: {problem['input']!r} is not a choice. {nearest(str(problem['input']), choices)}"
    return f"{place}: {problem['msg'].removeprefix('Value error, ')}".removeprefix(": ")
