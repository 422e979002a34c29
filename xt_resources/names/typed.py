"""A name as someone types it to ask a question: whole, in part, or as an id."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from xt_resources.ids import typed_id
from xt_resources.names.spelling import run_together
from xt_resources.names.team_spellings import spellings
from xt_resources.text import slug

# From the surest way to mean a name to the loosest. The first that fits anyone decides.
FITS: tuple[Callable[[list[str], list[str]], bool], ...] = (
    lambda typed, name: typed == name,
    lambda typed, name: all(word in name for word in typed),
    lambda typed, name: all(any(part.startswith(word) for part in name) for word in typed),
    lambda typed, name: run_together(*typed) in run_together(*name),
)


def fitting(typed: str, names: Mapping[int, Iterable[str]]) -> list[int]:
    if typed_id(typed) in names:
        return [typed_id(typed)]
    if not (words := slug(typed)):
        return [id_ for id_, known in names.items() if typed in known]
    split = {id_: [slug(name).split("-") for name in known] for id_, known in names.items()}
    for fits in FITS:
        if found := [id_ for id_, known in split.items() if any(fits(words.split("-"), n) for n in known)]:
            return found
    return []


def fitting_teams(typed: str, teams: Mapping[int, Sequence[str]]) -> list[int]:
    """Those that a name, part of one or another spelling could mean."""
    names = {id_: [*known, *spellings(known)] for id_, known in teams.items()}
    without_letters = re.sub(r"^(a?fc|cf)-|-(a?fc|cf)$", "", slug(typed))
    return fitting(typed, names) or fitting(without_letters, names)
