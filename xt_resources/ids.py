"""Ids that a provider writes as text. Every table keys on whole numbers."""

import re

import xxhash

# Thirteen digits: clear of providers' own numbers, and exact in a spreadsheet and in JavaScript.
_FIRST, _COUNT = 10**12, 9 * 10**12


def number_of(provider_id: str | int) -> int:
    """A whole number is itself. Other text gets a number that is the same in every home."""
    text = str(provider_id).strip()
    if re.fullmatch(r"0|[1-9][0-9]{0,14}", text):
        return int(text)
    return _FIRST + xxhash.xxh3_64_intdigest(text.encode(errors="replace")) % _COUNT


def typed_id(typed: str | int) -> int:
    """What a user means by an id: the number that our tables show, or the provider's own text."""
    return int(typed) if re.fullmatch(r"\s*[0-9]{1,18}\s*", str(typed)) else number_of(typed)


def is_made_up(id_: int) -> bool:
    """Tell whether an id may be one that `number_of` gave to a text."""
    return id_ >= _FIRST
