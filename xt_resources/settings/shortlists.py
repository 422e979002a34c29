"""The terms of a shortlist, from the command line, from Python, or as kept under `[shortlists]` in `xt.toml`.

A kept one is checked only when it is used, so that a slip in it cannot stop a build.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationError

from xt_resources.errors import UsageError, unknown
from xt_resources.fact_words import fact_name
from xt_resources.files import replace_file
from xt_resources.ratings import BY_METRIC, find_metric
from xt_resources.settings.base import OneOrMany, SettingsSection, explain_setting, word
from xt_resources.settings.shortlist_headings import heads_shortlists
from xt_resources.tables.players import USUAL_FACTS
from xt_resources.text import decode, slug


def _split(typed: Any) -> Any:
    """`"winger, striker"` is a list too."""
    parts = typed if isinstance(typed, list | tuple) else [typed]
    return [each for part in parts for each in (part.split(",") if isinstance(part, str) else [part]) if each]


def _pair(typed: Any) -> tuple[str, str]:
    if not (parts := re.fullmatch(r"([^=:]+)[=:]([^=:]+)", str(typed))):
        raise ValueError(f"{typed!r} is not a metric and a number, such as xt_per90=0.15.")
    return parts[1], parts[2].strip().removesuffix("%")


def _thresholds(typed: Any) -> dict[str, Any]:
    """From a table, or from words such as `xt_per90=0.15`."""
    words = typed if isinstance(typed, list | tuple) else [typed]
    pairs = typed.items() if isinstance(typed, Mapping) else map(_pair, words)
    found: dict[str, Any] = {}
    for name, number in pairs:
        if (metric := find_metric(str(name))) in found:
            raise ValueError(f"{metric} is given twice. Keep one.")
        found[metric] = number
    return found


def _of_rates(thresholds: dict[str, int]) -> dict[str, int]:
    """Only a rate has percentiles, so `xt` can only mean `xt_per90`."""
    return {BY_METRIC[metric].per90: number for metric, number in thresholds.items()}


def _metric_or_fact(typed: str) -> str:
    """Only the database knows the facts, so a name that is no rating's is checked there."""
    with suppress(UsageError):
        return find_metric(typed)
    return typed


Names = Annotated[tuple[str, ...], BeforeValidator(_split)]
Metric = Annotated[str, AfterValidator(find_metric)]
Values = Annotated[dict[str, float], BeforeValidator(_thresholds)]
Percentiles = Annotated[
    dict[str, Annotated[int, Field(ge=0, le=100)]], BeforeValidator(_thresholds), AfterValidator(_of_rates)
]
Age = Annotated[int, Field(ge=1, le=100)]


class Shortlist(SettingsSection):
    model_config = ConfigDict(coerce_numbers_to_str=True)  # A season may be a year, and a player an id.

    metric: Annotated[tuple[Metric, ...], BeforeValidator(_split)] = ()
    league: Names = ()
    season: str | None = None
    min_minutes: float | None = None
    position: Names = ()
    team: str | None = None
    under: Age | None = None
    min_age: Age | None = None
    max_age: Age | None = None
    foot: str | None = None
    where: Annotated[tuple[str, ...], OneOrMany] = ()
    show: Names = ()
    min_value: Values = Field(default_factory=dict)
    max_value: Values = Field(default_factory=dict)
    min_percentile: Percentiles = Field(default_factory=dict)
    max_percentile: Percentiles = Field(default_factory=dict)
    like: str | None = None
    max_distance: float | None = Field(None, gt=0)
    sort: Annotated[str, AfterValidator(_metric_or_fact)] | None = None
    observed: bool = False
    in_league: str | None = None
    limit: int | None = Field(20, ge=1, le=1_000_000)

    @property
    def tested(self) -> list[str]:
        return [*self.min_value, *self.max_value, *self.min_percentile, *self.max_percentile]


def _with_facts_as_tests(typed: dict[str, Any]) -> dict[str, Any]:
    """Take a threshold on one of the usual facts, such as `--max market_value=20m`, as a test under `where`."""
    terms = dict(typed)
    for option, sign in (("min_value", ">="), ("max_value", "<=")):
        given = terms.get(option) or []
        if isinstance(given, Mapping):
            given = [f"{name}={number}" for name, number in given.items()]
        words = list(map(str, given if isinstance(given, list | tuple) else [given]))
        if facts := [each for each in words if fact_name(each.partition("=")[0]) in USUAL_FACTS]:
            where = terms.get("where") or []
            tests = [each.replace("=", f" {sign} ", 1) for each in facts]
            terms["where"] = [*(where if isinstance(where, list | tuple) else [where]), *tests]
            terms[option] = [each for each in words if each not in facts]
    return terms


def read_terms(typed: Any) -> Shortlist:
    if not isinstance(typed, dict):
        raise UsageError(
            "Give it a section of its own, such as [shortlists.wingers], with its terms beneath."
        )
    try:
        return Shortlist.model_validate(_with_facts_as_tests(typed))
    except ValidationError as error:
        raise UsageError(explain_setting(error).rstrip(".") + ".") from error


def kept_in(section: Any) -> list[tuple[str, Any]]:
    """Each list's name, and its terms as typed."""
    is_of_lists = isinstance(section, dict) and any(
        isinstance(terms, dict) and word(name) not in Shortlist.model_fields
        for name, terms in section.items()
    )
    if not is_of_lists:  # The terms were put straight under `[shortlists]`.
        return [("without a name", None)] * bool(section)
    names = [slug(name) or name for name in section]
    return [
        (name if names.count(name) == 1 else typed, terms)
        for name, (typed, terms) in zip(names, section.items(), strict=True)
    ]


def find_kept(section: Any, name: str) -> Shortlist:
    kept = dict(kept_in(section))
    if (found := name if name in kept else slug(name)) not in kept:
        raise UsageError(f"{unknown('shortlist', name, kept)} To match a player, use --like.")
    try:
        return read_terms(kept[found])
    except UsageError as error:
        raise UsageError(f"In xt.toml, the shortlist {found}: {error}") from error


def keep(file: Path, name: str, terms: Shortlist, is_new: bool) -> None:
    """The user's comments stay. A list that is there is replaced only if it was the one asked for."""
    text = decode(file.read_bytes()) if file.exists() else ""
    document = tomlkit.parse("\n".join(text.splitlines()) + "\n")
    heading = next((key for key in document if heads_shortlists(key)), "shortlists")
    lists = document.setdefault(heading, tomlkit.table(is_super_table=True))
    if not isinstance(lists, dict):
        raise UsageError(f"In {file}, give each shortlist a section such as [shortlists.wingers] first.")
    key = next((key for key in lists if slug(key) == name), name)
    if key in lists and is_new:
        raise UsageError(
            f"A shortlist is kept as {name} already. To change it: xt shortlist {name} --keep {name}"
        )
    table = tomlkit.table()
    for option, value in terms.model_dump(mode="json", exclude_defaults=True).items():
        if isinstance(value, dict):
            table[option] = tomlkit.inline_table()
            table[option].update(value)
        else:
            table[option] = 1_000_000 if value is None else value  # No limit, which TOML cannot say.
    lists[key] = table
    replace_file(file.resolve(), tomlkit.dumps(document).encode())
