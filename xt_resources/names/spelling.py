"""Whether two spellings, in any script, are of one word or name."""

import re
import unicodedata
from decimal import Decimal
from difflib import SequenceMatcher
from functools import lru_cache


@lru_cache(2000)
def word_key(word: str) -> str:
    """The same for `Take-on` and `take_on`, for `1` and `1.0`, and for `Müller` and `MULLER`."""
    if re.fullmatch(r"\d+([.,]\d+)?([eE][+-]?\d\d?)?", word):
        return format(Decimal(word.replace(",", ".")).normalize(), "f")
    letters = unicodedata.normalize("NFKD", word).casefold()
    return "".join(
        each
        for each in letters
        if unicodedata.category(each)[0] in "LNMS" and not "\u0300" <= each <= "\u036f"
    )


@lru_cache(50_000)
def run_together(*words: str) -> str:
    """Müller is also typed Mueller, and De Bruyne as Debruyne."""
    return re.sub("(?<=[aou])e", "", "".join(words))


def is_slip(one: str, other: str, likeness: float = 0.8) -> bool:
    """Say whether one may be the other mistyped. Another number is never a slip."""
    has_same_numbers = re.findall(r"\d+", one) == re.findall(r"\d+", other)
    return has_same_numbers and SequenceMatcher(None, one, other).ratio() >= likeness


def _is_same_word(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if short.isdigit() or long.isdigit():
        return short == long
    letters = iter(long)
    is_shortened = short[0] == long[0] and all(letter in letters for letter in short)
    return is_shortened or (len(short) >= 4 and is_slip(short, long))


def are_alike(one: str, other: str) -> bool:
    """Say whether two names may be one name typed in two ways, as `B. Saka` and `Bukayo Saka` are."""
    if word_key(one) == word_key(other):
        return True
    fewer, more = sorted(
        ([*filter(None, map(word_key, re.findall(r"\d+|[^\s\d.,'’-]+", name)))] for name in (one, other)),
        key=len,
    )
    for word in sorted(fewer, key=len, reverse=True):
        if (found := next((each for each in more if _is_same_word(word, each)), None)) is None:
            return False
        more.remove(found)
    return bool(fewer)
