"""Reading a column of facts as numbers, money, days or text, however a spreadsheet shows them."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from xt_resources.amounts import CURRENCY, SCALES, Amount, in_full, read_amount
from xt_resources.errors import XtError
from xt_resources.fact_words import fact_name, month_of
from xt_resources.ratings import BY_METRIC
from xt_resources.sources.player_facts import SHORTEST, TALLEST, listed_height
from xt_resources.sources.tabular.dates import day_comes_first, read_date
from xt_resources.tables.players import LIST_PREFIX, USUAL_FACTS
from xt_resources.text import slug, word_set

# The columns of our own answers, beside which a fact is shown.
_OURS = word_set(
    "rank player player_id full_name is_foot_learnt team latest_team league season position role minutes "
    "matches age listed_age is_age_exact value total low high metric min_minutes matrix_id percentile "
    "peers estimate change previous_season previous_team previous_value expected_value expected_change "
    "over_expected exceeds_noise distance alike unlike ageless all"
)
_NOT_KNOWN = word_set(
    "? \u2013 \u2014 -- unknown n/a na none null tbc tbd inf -inf #div/0! #value! #ref! #name? #num!"
)
# A spreadsheet keeps the days from 2010 to 2035 as these numbers.
_DAY_NUMBERS = range(40_179, 49_674)
_FEET = {
    **dict.fromkeys(("left", "l", "links", "gauche", "izquierdo", "izquierda", "sinistro"), "left"),
    **dict.fromkeys(("right", "r", "rechts", "droit", "derecho", "derecha", "destro"), "right"),
    **dict.fromkeys(("both", "b", "either", "two", "both-feet", "beidfussig", "ambidextrous"), "both"),
}
_LIKE_A_DAY = re.compile(r"\d[/.-]\d\d?[/.-]\d|[A-Za-z]{3}.* \d{4}|\d-[A-Za-z]{3}-\d")
_YEAR = re.compile(r"((?:19|20)\d\d)(?:[.,]0+)?")
# A column is of numbers if this share of it is. The rest are words such as `free`.
_MOSTLY = 0.8
MOST_LETTERS = 1_000


@dataclass
class FactColumn:
    name: str
    kind: str
    values: dict[str, str]  # By what a cell says, as `player_facts` writes it.
    currency: str = ""
    faults: dict[str, str] = field(default_factory=dict)  # Why a cell cannot be read, by what it says.
    notices: list[str] = field(default_factory=list)


def is_id(name: str) -> bool:
    return name == "id" or name.endswith("_id")


def _heading(header: str) -> tuple[str, int, str]:
    """Split a header such as `Market value (€m)` into a fact's name, the scale of its numbers and their currency."""
    text = re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", header[:100]).lower()
    currency = CURRENCY.search(text)
    words = [word for word in slug(CURRENCY.sub(" ", text)).split("-") if word != "in"]
    if len(words) > 1 and words[-1] in SCALES:
        name = fact_name(" ".join(words[:-1]))
        # Elsewhere, as in `Distance (m)`, the letter is no million.
        if currency or name == "market_value" or len(words[-1]) > 2:
            return name, SCALES[words[-1]], currency[0] if currency else ""
    return fact_name(" ".join(words) if currency and words else text), 1, currency[0] if currency else ""


def name_of(header: str) -> str:
    name = _heading(header)[0] or "unnamed"
    is_ours = name in _OURS or re.sub("_(low|high|percentile)$", "", name) in {
        *BY_METRIC,
        "estimate",
        "previous",
    }
    return LIST_PREFIX + name if is_ours else name


def _height(text: str) -> str:
    if imperial := re.fullmatch(
        r"([4-7]) ?(?:['\u2019\u2032-]|ft) ?(\d\d?)? ?(?:\"|''|\u201d|\u2033|in)?", text
    ):
        return str(round(2.54 * (12 * int(imperial[1]) + int(imperial[2] or 0))))
    amount = read_amount(re.sub(r" ?c?m$", "", text.lower()))
    if amount and amount.number == 0:
        return ""
    if not (height := amount and listed_height(amount.number * (100 if amount.number < 3 else 1))):
        raise XtError(f"which is not a height from {SHORTEST} to {TALLEST} cm")
    return str(height)


def _foot(text: str) -> str:
    if not (foot := _FEET.get(re.sub("-foot(ed)?$", "", slug(text)))):
        raise XtError("which is not left, right or both")
    return foot


class ColumnReader:
    """Reads the columns of one sheet, which all write days and decimals in one way."""

    def __init__(self, texts: Iterable[str]) -> None:
        numeric = [text for text in set(texts) if re.search(r"\d[.,/-]\d", text)]
        self._day_first = day_comes_first(numeric)
        self._mark = self._only_mark(map(read_amount, numeric))

    @staticmethod
    def _only_mark(amounts: Iterable[Amount | None]) -> str:
        marks = {each.decimal_mark for each in amounts if each} - {""}
        return marks.pop() if len(marks) == 1 else ""

    def _day(self, text: str) -> str:
        text = re.sub(r" ?\(\d\d\)$", "", text)  # Transfermarkt puts the age after a date of birth.
        with suppress(ValueError):
            if 1900 < (day := date.fromisoformat(text)).year < 2100:
                return str(day)
        return str(read_date(text, self._day_first).date())

    def _birth(self, text: str) -> str:
        # A year of two digits may have been put in the wrong century.
        if (day := date.fromisoformat(self._day(text))) > date.today():
            raise XtError("which is still to come. Write it as year-month-day, like 1999-08-31")
        return str(day)

    def _contract(self, text: str) -> str:
        """A year stands for the end of June, when most contracts end, and a month for its last day."""
        if year := _YEAR.fullmatch(text):
            return f"{year[1]}-06-30"
        return str(month[1]) if (month := month_of(text)) else self._day(text)

    @staticmethod
    def _each(name: str, kind: str, texts: Iterable[str], read: Callable[[str], str]) -> FactColumn:
        column = FactColumn(name, kind, {})
        for text in texts:
            try:
                column.values[text] = read(text)
            except XtError as error:
                column.faults[text] = str(error)
        return column

    def _numbers(self, header: str, name: str, amounts: Mapping[str, Amount]) -> FactColumn:
        _, scale, stated = _heading(header)
        currencies = sorted({each.currency for each in amounts.values()} - {""})
        if len(currencies) > 1:
            raise XtError(f"its column {header} mixes {' and '.join(currencies)}; put it in one currency")
        is_scaled = scale > 1 or any(each.is_scaled for each in amounts.values())
        is_money = bool(currencies or stated or is_scaled or name == "market_value")
        column = FactColumn(name, "money" if is_money else "number", {}, "".join(currencies))
        own_mark, guessed = self._only_mark(amounts.values()), None
        for text, amount in amounts.items():
            if amount.is_in_doubt:
                mark = own_mark or self._mark
                if is_money and not (own_mark or amount.is_scaled or scale > 1):  # No sum has three decimals.
                    mark = "," if "." in text else "."
                amount = read_amount(text, mark or ".") or amount
                guessed = guessed if mark else text
            column.values[text] = in_full(amount.number * (1 if amount.is_scaled else scale))
        if guessed:
            column.notices.append(
                f"in {header}, {guessed} is read as {column.values[guessed]}, as nothing shows a decimal comma"
            )
        numbers = [amount.number for amount in amounts.values()]
        if (
            not is_money
            and all(each in _DAY_NUMBERS for each in numbers)
            and any(each % 50 for each in numbers)
        ):
            column.notices.append(f"{header} is read as numbers; if they are days, format them as dates")
        if name == "market_value" and 0 < max(map(float, column.values.values()), default=0) < 1000:
            column.notices.append(f"if {header} is in millions, head it market_value (m) and import it again")
        return column

    def read(self, header: str, cells: Iterable[str]) -> FactColumn:
        name = name_of(header)
        given = list(cells)
        texts = [text for text in dict.fromkeys(given) if text.lower() not in _NOT_KNOWN]
        if name == "birth_date" and texts and all(map(_YEAR.fullmatch, texts)):
            name = "birth_year"
        usual = {
            "birth_date": self._birth,
            "contract_until": self._contract,
            "height": _height,
            "foot": _foot,
        }
        if name in usual:
            return self._each(name, USUAL_FACTS[name], texts, usual[name])
        if is_id(name):  # pandas writes a whole number as 369430.0 in a column with gaps.
            return FactColumn(name, "text", {text: re.sub(r"^(\d+)\.0$", r"\1", text) for text in texts})
        amounts = {text: each for text in texts if not re.match(r"0\d", text) and (each := read_amount(text))}
        words = {text: text for text in texts if text not in amounts}
        counted = sum(text in amounts for text in given)
        is_numbers = counted and counted >= _MOSTLY * (counted + sum(text in words for text in given))
        if name == "market_value" or (is_numbers and name != "nationality"):
            column = self._numbers(header, name, amounts)
            if name == "market_value":
                column.faults = dict.fromkeys(words, "which is not a sum such as 12.5m or 800k")
            elif words:
                column.values |= words
                column.notices.append(f"in {header}, words such as {min(words)[:40]!r} count as not known")
            return column
        column = FactColumn(name, "text", {text: text for text in texts})
        if texts and all(_LIKE_A_DAY.search(text[:60]) for text in texts):
            if not (days := self._each(name, "date", texts, self._day)).faults:
                return days
            if days.values or self._day_first is None:
                text, cause = min(days.faults.items())
                column.notices.append(f"{header} is kept as text, as it has {text[:40]!r}, {cause}")
        column.faults = {
            text: f"which has over {MOST_LETTERS:,} letters" for text in texts if len(text) > MOST_LETTERS
        }
        return column
