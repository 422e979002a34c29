"""Names as a reader expects them, in pictures and on pages alike."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from xt_assets.questions.answer import Held
from xt_resources.text import slug

# More league-seasons than this are added up, not listed.
MOST_LISTED = 8
# Vinícius Júnior, and Son Heung-min, whose surname comes first.
_KEPT_WHOLE = re.compile(r"\S+ (Jr\.?|J[uú]nior)|(Son|Kim|Lee|Park|Hwang|Ki|Jeong) \w+-\w+")
# What a reader needs to know of a match's flag, which is written for whoever keeps the data.
_FLAGS = {
    r"events that the ball could not have reached.*": "a few misplaced events are left out",
    r"the events of (.+?) in .*were mirrored.*": r"some of \1's events were recorded back to front, and are corrected",
    r"(.+) has \d+ actions for .* while not on the pitch": r"\1's time on the pitch may be wrong",
    r"(.+) plays on after a red card.*": r"a red card recorded for \1 looks wrong, and is left out",
    r"its files give no date.*": "its date is not known",
    r"its table should be corrected.*": "some of its events could not be read",
    r"(.*?),? so the models do not learn from it": r"\1",
}


def flag_in_words(flag: str) -> str:
    """Write a match's flag as a sentence for a reader."""
    parts = flag.split("; ")
    for pattern, words in _FLAGS.items():
        parts = [found.expand(words) if (found := re.fullmatch(pattern, part)) else part for part in parts]
    return "; ".join(dict.fromkeys(parts)).removesuffix(".") + "."


def counted(count: float, one: str, several: str | None = None) -> str:
    return f"{count:,.0f} {one if count == 1 else several or one + 's'}"


def listed(words: Sequence[str]) -> str:
    """Return such as `a, b and c`."""
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def league_name(league: str) -> str:
    words = (word if word in ("of", "del") else word.title() for word in league.split("-"))
    return " ".join(words).replace("Womens", "Women's")


def scope_name(scope: str) -> str:
    """What a matrix was fitted for."""
    league, _, season = scope.partition(" ")
    words = {"pooled": "all leagues", "imported": "imported", "kept": "pinned"}
    return words.get(scope) or f"{league_name(league)} {season}".strip()


def how_settled(match: Mapping[str, Any]) -> str:
    """Such as `after extra time`, for a row of the query `match`. Nothing if it took 90 minutes."""
    kicks = "{home_shoot_out}\N{EN DASH}{away_shoot_out} on penalties".format_map(match)
    ways = [kicks] * (match["home_shoot_out"] is not None) + ["after extra time"] * bool(
        match["has_extra_time"]
    )
    return " ".join(ways)


def stage_words(match: Mapping[str, Any], round_name: str = "") -> str:
    """Return such as `Group B` or `Final` for a row of `matches`, and otherwise the name of its round."""
    if match.get("group_name"):
        return f"Group {match['group_name']}"
    return match["stage"] if match["stage"] not in (None, "Regular season") else round_name


def surnames(names: Sequence[str]) -> list[str]:
    """Without the first name, unless that would make two alike or leave no surname."""
    short = [name.split(" ", 1)[-1] for name in names]
    plain = [slug(last) or last for last in short]  # García and Garcia are one surname.
    return [
        name if plain.count(slug(last) or last) > 1 or _KEPT_WHOLE.fullmatch(name) else last
        for name, last in zip(names, short, strict=True)
    ]


def covered(held: Sequence[Held], most: int = MOST_LISTED) -> str:
    """Such as `Premier League 2020-21: 225 of 380 matches, up to 2021-02-08.`"""
    if len(held) <= most:
        return " ".join(f"{league_name(each.league)} {each.season}: {each.extent}." for each in held)
    used, expected = sum(each.matches_used for each in held), sum(each.matches_expected for each in held)
    last = max(each.last_day for each in held)
    return f"{len(held)} league-seasons: {used:,} of {expected:,} matches, up to {last}."


def signed(value: float, places: int) -> str:
    text = f"{value:+.{places}f}"
    return text[1:] if float(text) == 0 else text.replace("-", "−")


def as_chance(value: float | None) -> str | None:
    """Write a chance as a whole percentage. Runs cannot show that something is certain, so the ends are not.

    A half is rounded up, as on the site.
    """
    if value is None:
        return None
    return "<1%" if value <= 0.005 else ">99%" if value >= 0.995 else f"{int(100 * value + 0.5 + 1e-9)}%"
