"""How well two spellings of a person's name fit, in points. `roster.py` adds those for a club and a birth date."""

from functools import lru_cache

from xt_resources.names.nicknames import is_nickname
from xt_resources.names.spelling import is_slip, run_together
from xt_resources.text import slug, word_set

# Two names of several words that are the same, in any order, with or without accents.
SAME = 6.0
# What each kind of difference takes from that.
_NICKNAME, _SLIP, _INITIAL, _MORE_WORDS = 1.0, 1.5, 2.0, 2.0
# Íñigo Martínez is a little more likely Íñigo Martínez Berridi than Íñigo Lekue Martínez.
_SAME_START = 0.25
# One word is shared by many players, so it counts for less: the whole of both names, or a part of one.
SAME_WORD, ONE_WORD = 4.0, 3.0
# These need a club or a birth date: a word that is only nearly the same, and a surname with another first name.
_NEARLY, _SURNAME = 2.0, 1.0
# Casemiro and Casimiro are this alike, and Daniel and Danilo are not.
_ALIKE = 0.84
_PARTICLES = word_set("al da das de del della den der di do dos du e el i la le van von y")
_MOST_WORDS = 12

NameWords = tuple[str, ...]


@lru_cache(50_000)
def name_words(name: str) -> NameWords:
    """Split a name into words in plain lower-case letters."""
    words = slug(name[:200]).split("-")[:_MOST_WORDS]
    return tuple("junior" if word == "jr" else word for word in words if word)


@lru_cache(50_000)
def telling_words(words: NameWords) -> NameWords:
    """Leave out words such as `de`, but not an initial, as in `E. Can`."""
    is_initial = len(words) == 2 and min(map(len, words)) == 1
    return words if is_initial else tuple(word for word in words if word not in _PARTICLES) or words


@lru_cache(50_000)
def run_on(words: NameWords) -> frozenset[str]:
    """Give the name with no spaces, from each of its words round, so that `Son Heung-min` is `Heungmin Son`."""
    return frozenset("".join(map(run_together, words[at:] + words[:at])) for at in range(len(words)))


@lru_cache(200_000)
def _difference(theirs: str, ours: str, may_be_shortened: bool) -> float | None:
    """Return what it costs to take two words as one, or None if they cannot be."""
    if min(len(theirs), len(ours)) == 1:
        return _INITIAL if theirs[0] == ours[0] else None
    if run_together(theirs) == run_together(ours):
        return 0
    if may_be_shortened and is_nickname(theirs, ours):
        return _NICKNAME
    if min(len(theirs), len(ours)) < 5 or len(set(theirs) ^ set(ours)) > 4:
        return None
    return _SLIP if is_slip(theirs, ours, _ALIKE) else None


def _paired(theirs: NameWords, ours: NameWords) -> list[tuple[float, int, int]]:
    """Pair the words of two names, the surest first. Each pair has its cost and its two places."""
    last = len(ours) - 1
    options = sorted(
        (cost, at, own)
        for at, word in enumerate(theirs)
        for own, other in enumerate(ours)
        if (cost := _difference(word, other, own < last or not last)) is not None
    )
    pairs: list[tuple[float, int, int]] = []
    for option in options:
        if all(option[1] != at and option[2] != own for _, at, own in pairs):
            pairs.append(option)
    return pairs


def name_points(theirs: NameWords, ours: NameWords) -> float:
    """Say how well a name in someone's list fits one of ours, from 0 to `SAME`."""
    if not run_on(theirs).isdisjoint(run_on(ours)):
        return SAME if len(theirs) + len(ours) > 2 else SAME_WORD
    theirs, ours = telling_words(theirs), telling_words(ours)
    pairs = _paired(theirs, ours)
    costs = [cost for cost, _, _ in pairs]
    if not pairs or min(costs) == _INITIAL:
        return 0
    if min(len(theirs), len(ours)) == 1:
        return _NEARLY if costs[0] else ONE_WORD
    if len(pairs) == min(len(theirs), len(ours)):
        points = SAME - sum(costs)
        if len(theirs) != len(ours):
            points -= _MORE_WORDS - _SAME_START * all(at == own for _, at, own in pairs)
        return max(points, _SURNAME)
    if costs.count(0) > 1:  # Each name has a word that the other lacks, such as a second surname.
        return ONE_WORD if any(own == 0 for _, _, own in pairs) else _SURNAME
    if any(cost != _INITIAL and own > 0 for cost, _, own in pairs):
        return _NEARLY if theirs[0][:2] == ours[0][:2] else _SURNAME
    return 0
