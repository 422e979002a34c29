"""Numbers and money as people type them, such as `€12.5m`, `800k` or `12,5 Mio. €`."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

_CURRENCIES = {"€": "€", "eur": "€", "euro": "€", "euros": "€", "£": "£", "gbp": "£", "$": "$", "usd": "$"}
SCALES = {
    **dict.fromkeys(("k", "th", "tsd", "thousand", "thousands"), 10**3),
    **dict.fromkeys(("m", "mn", "mm", "mio", "mln", "mill", "million", "millions"), 10**6),
    **dict.fromkeys(("bn", "mrd", "billion"), 10**9),
}
CURRENCY = re.compile(r"[€£$]|(?<![a-z])(?:euros?|eur|gbp|usd)(?![a-z])")
_AMOUNT = re.compile(r"([-+]?)(\d[\d.,]*|[.,]\d+)(e[-+]?\d\d?)?(?:([a-z]+)\.?|%)?")
# One mark before exactly three digits may set off either thousands or decimals.
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Amount(NamedTuple):
    number: float
    currency: str  # Empty if it names none.
    is_scaled: bool  # It has a word such as `m`.
    decimal_mark: str  # The one that it shows its writer to use, or empty.
    is_in_doubt: bool  # It is like 1.250, which the decimal mark decides.


def _decimal_mark(digits: str) -> str:
    marks = re.findall("[.,]", digits)
    if not marks or _EITHER.fullmatch(digits):
        return ""
    if len(marks) > 1 and len(set(marks)) == 1:
        return "," if marks[0] == "." else "."
    return str(marks[-1])


def read_amount(text: str, decimal_mark: str = ".") -> Amount | None:
    """Read a number or a sum of money, or give None. `decimal_mark` settles only a number like 1.250."""
    plain = unicodedata.normalize("NFKC", text[:60]).lower().replace("\u2212", "-")
    currency = CURRENCY.search(plain)
    plain = re.sub(r"(?<=\d)[ '\u2019](?=\d{3}(?!\d))", "", CURRENCY.sub("", plain, count=1).strip())
    if not (parts := _AMOUNT.fullmatch(re.sub(r"(?<!\d) +| +(?!\d)", "", plain))):
        return None
    sign, digits, power, scale = parts.groups("")
    shown = _decimal_mark(digits)
    whole, _, decimals = digits.partition(shown or decimal_mark)
    is_grouped = re.fullmatch(r"\d*|\d{1,3}([.,]\d{3})+", whole)
    if len(text) > 60 or (scale and scale not in SCALES) or not is_grouped or re.search("[.,]", decimals):
        return None
    number = Decimal(f"{sign}0{re.sub('[.,]', '', whole)}.{decimals}0{power}") * SCALES.get(scale, 1)
    symbol = _CURRENCIES[currency[0]] if currency else ""
    return Amount(float(number), symbol, bool(scale), shown, bool(_EITHER.fullmatch(digits)))


def in_full(number: float) -> str:
    """Write a number with no exponent, and without the noise in a float's last digits."""
    return format(Decimal(f"{number:.15g}"), "f")


def in_short(money: float) -> str:
    """Write a sum of money such as `12.5m` or `800k`."""
    for letter in ("bn", "m", "k"):
        if abs(money) >= SCALES[letter]:
            return f"{in_full(round(money / SCALES[letter], 2))}{letter}"
    return in_full(round(money, 2))
