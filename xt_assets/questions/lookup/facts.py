"""Facts about players, such as their foot or market value: choosing players by them, sorting and showing them."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, NamedTuple, Protocol

from xt_assets.questions.database import Database, Rows
from xt_assets.questions.request import Names, Option, as_day, as_list
from xt_resources.amounts import in_full, in_short, read_amount
from xt_resources.errors import UsageError, nearest
from xt_resources.fact_words import fact_name, month_of
from xt_resources.tables.players import FACT_TYPES, LIST_PREFIX, USUAL_FACTS
from xt_resources.text import slug

FootOption = Annotated[str | None, Option("left, right or both. Several may be named, as left,both.")]
WhereOption = Annotated[
    Names | None,
    Option('A test of a fact, such as "market_value < 20m". May be repeated.', metavar="TEST"),
]
ShowOption = Annotated[
    Names | None, Option("A fact to show, such as height, or all or none. May be repeated.", metavar="FACT")
]
SortOption = Annotated[str | None, Option("Order by a fact, as height or market_value:asc.", metavar="FACT")]

# A list for the season in question outranks the rest.
_FACTS = """
select distinct on (player_id, fact) player_id, fact, kind, value, origin
from player_facts
where is_public or not $only_public
order by player_id, fact, season = $season desc, precedence
"""
_SIGNS = {
    **dict.fromkeys(("<", "below", "under", "before"), "<"),
    **dict.fromkeys((">", "above", "over", "after"), ">"),
    **dict.fromkeys(("=", "==", ":", "is"), "="),
    **dict.fromkeys(("!=", "<>", "is not"), "!="),
    **dict.fromkeys(("<=", "\u2264", "at most"), "<="),
    **dict.fromkeys((">=", "\u2265", "at least"), ">="),
}
_ANY_SIGN = "|".join(
    f"(?<= ){sign}(?= )" if sign[0].isalpha() else sign for sign in sorted(_SIGNS, key=len, reverse=True)
)
_TEST = re.compile(f"(.+?) *({_ANY_SIGN}) *(.+)", re.I)
_READ: dict[str, Callable[[str], Any]] = {"number": float, "money": float, "date": date.fromisoformat}
_MOST_LETTERS = 500
_FEET = ("left", "right", "both")


class AsksOfFacts(Protocol):
    """A request, or a shortlist's terms."""

    @property
    def foot(self) -> str | None: ...
    @property
    def where(self) -> Any: ...
    @property
    def show(self) -> Any: ...


class FactTest(NamedTuple):
    fact: str
    words: str
    passes: Callable[[Any], bool]  # Of a value that is known.


def in_words(kind: str, value: Any) -> str | None:
    """Write a fact for a reader."""
    if isinstance(value, float):
        return in_short(value) if kind == "money" else in_full(value)
    return None if value is None else str(value)


def in_a_line(facts: Rows) -> str:
    """Write the rows of `as_rows` as `Foot: left. Market value: 12.5m.`"""
    return " ".join(
        f"{fact.removeprefix(LIST_PREFIX).replace('_', ' ').capitalize()}: {value}{' cm' if fact == 'height' else ''}."
        for fact, value in facts.rows
    )


def _span(fact: str, kind: str, typed: str) -> tuple[Any, Any]:
    """Return the least and the most that a value stands for, which differ for a year or a month."""
    if kind == "date" and re.fullmatch(r"[12]\d{3}", typed):
        return date(int(typed), 1, 1), date(int(typed), 12, 31)
    if kind == "date":
        return month_of(typed) or (as_day(typed), as_day(typed))
    if not (amount := read_amount(re.sub(" ?c?m$", "", typed) if fact == "height" else typed)):
        raise UsageError(f"{fact} is a number, and {typed!r} is not. Write it like 185, 800k or 12.5m.")
    number = round(amount.number * 100) if fact == "height" and amount.number < 3 else amount.number
    return number, number


def _is_one_of(fact: str, typed: str) -> Callable[[str], bool]:
    """Text fits whatever its case and accents, and `France / Algeria` is both."""

    def parts(text: str) -> set[str]:
        return {slug(part) or part.strip() for part in (text, *re.split("[,/;|]", text))} - {""}

    if fact == "foot":
        wanted = {re.sub("-foot(ed)?$", "", slug(part)) for part in re.split(",| or ", typed)}
        if not wanted <= set(_FEET):
            raise UsageError(f"Unknown foot {typed!r}. Choose from: {', '.join(_FEET)}.")
    else:
        wanted = parts(typed)
    return lambda value: not wanted.isdisjoint(parts(value))


@dataclass(frozen=True)
class PlayerFacts:
    """What is known of every player, as of one season."""

    kinds: dict[str, str]  # By fact, the usual ones first. Only those that some player has.
    values: dict[int, dict[str, Any]]  # By player and then fact.
    learnt_feet: set[int]  # The players whose foot is from their kicks.

    def of(self, player_id: int, fact: str) -> Any:
        return self.values.get(player_id, {}).get(fact)

    def named(self, typed: str) -> str | None:
        name = fact_name(typed)
        return next((each for each in (name, LIST_PREFIX + name) if each in self.kinds), None)

    def find(self, typed: str, ratings: Collection[str] = ()) -> str:
        """Name the fact that was meant. `ratings` are what else could have been meant there."""
        if found := self.named(typed):
            return found
        if fact_name(typed) in USUAL_FACTS:
            raise UsageError(
                f"No player here has a {fact_name(typed)}. Add it with xt import --source players, and xt build."
            )
        kind = "metric or fact" if ratings else "fact"
        raise UsageError(f"Unknown {kind} {typed!r}. {nearest(typed, [*self.kinds, *ratings])}")

    def test(self, typed: str) -> FactTest:
        """Read a test such as `market_value < 20m`, `contract_until before 2026` or `foot = left`."""
        if len(typed) > _MOST_LETTERS or not (parts := _TEST.fullmatch(" ".join(typed.split()))):
            raise UsageError(f'{typed[:60]!r} is not a test of a fact. Write it like "market_value < 20m".')
        fact, sign, wanted = self.find(parts[1]), _SIGNS[parts[2].lower()], parts[3].strip("'\"")
        words = f"{fact} {sign} {wanted}"
        if self.kinds[fact] == "text":
            if sign not in ("=", "!="):
                raise UsageError(f"{fact} is text, so test it with = or !=.")
            fits = _is_one_of(fact, wanted)
            return FactTest(fact, words, lambda value: fits(value) == (sign == "="))
        first, last = _span(fact, self.kinds[fact], wanted)
        sides = "<>" if sign == "!=" else sign
        return FactTest(
            fact, words, lambda value: ("<" if value < first else ">" if value > last else "=") in sides
        )

    def to_show(self, typed: Any) -> list[str]:
        """Name the facts that `--show` asks for."""
        names = [name for each in as_list(typed or None) for name in each.split(",") if slug(name) != "none"]
        return [fact for each in names for fact in (self.kinds if slug(each) == "all" else [self.find(each)])]

    def as_rows(self, player_id: int, show: Any = "all") -> Rows:
        """List one player's facts, in words."""
        own = {fact: in_words(self.kinds[fact], self.of(player_id, fact)) for fact in self.to_show(show)}
        if player_id in self.learnt_feet and "foot" in own:
            own["foot"] = f"{own['foot']} (from kicks)"
        return Rows.typed({"fact": "VARCHAR", "value": "VARCHAR"}, [row for row in own.items() if row[1]])


def player_facts(database: Database, season: str | None = None, only_public: bool = False) -> PlayerFacts:
    """Read every player's facts. A number's column may hold a word, such as `free`, which counts as not known."""
    kinds, values, learnt = {}, dict[int, dict[str, Any]](), set()
    rows = database.query(_FACTS, {"season": season or "latest", "only_public": only_public}).rows
    for player_id, fact, kind, value, origin in rows:
        kinds[fact] = kind
        with suppress(ValueError):
            values.setdefault(player_id, {})[fact] = _READ.get(kind, str)(value)
        if origin == "events":
            learnt.add(player_id)
    in_order = dict.fromkeys([*USUAL_FACTS, *sorted(kinds)])
    return PlayerFacts({fact: kinds[fact] for fact in in_order if fact in kinds}, values, learnt)


def public_facts(database: Database, season: str | None = None) -> PlayerFacts:
    """Read the facts that may go on the site: the provider's, the learnt foot, and those that `xt.toml` names."""
    return player_facts(database, season, only_public=True)


@dataclass(frozen=True)
class FactChoice:
    """What a list of players was asked to do with facts."""

    facts: PlayerFacts
    tests: Sequence[FactTest] = ()
    shown: Sequence[str] = ()  # With those that are tested or sorted by.
    sort: str | None = None
    is_ascending: bool = False

    @property
    def columns(self) -> dict[str, str]:
        return {fact: FACT_TYPES[kind] for fact, kind in self.kinds.items()}

    @property
    def kinds(self) -> dict[str, str]:
        return {fact: self.facts.kinds[fact] for fact in self.shown}

    @property
    def order_words(self) -> str:
        return f"in order of {self.sort}" if self.sort else ""

    def added_to(self, player: Mapping[str, Any]) -> dict[str, Any]:
        return {**player, **{fact: self.facts.of(player["player_id"], fact) for fact in self.shown}}

    def checks(self) -> dict[str, Callable[[dict[str, Any]], bool]]:
        """Give each test by its words, as a function of a player to whom the facts were added."""

        def check(test: FactTest) -> Callable[[dict[str, Any]], bool]:
            return lambda player: player[test.fact] is not None and test.passes(player[test.fact])

        return {test.words: check(test) for test in self.tests}

    def passing(self, players: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        checks = self.checks().values()
        return [each for each in map(self.added_to, players) if all(check(each) for check in checks)]

    def in_order(self, players: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
        """Sort by the fact, if one was named. Those who lack it come last, and ties keep their order."""
        if not (by := self.sort):
            return list(players)
        known = sorted(
            (each for each in players if each[by] is not None),
            key=lambda each: slug(each[by]) if isinstance(each[by], str) else each[by],
            reverse=not self.is_ascending,
        )
        return [*known, *(each for each in players if each[by] is None)]

    def notes(self, considered: Sequence[Mapping[str, Any]]) -> list[str]:
        """Say how many players a test left out for want of the fact, and whether a foot was learnt."""
        ids, notes = [each["player_id"] for each in considered], []
        for fact in dict.fromkeys(test.fact for test in self.tests):
            if lacking := sum(self.facts.of(each, fact) is None for each in ids):
                notes.append(f"Players left out because their {fact} is unknown: {lacking}.")
        if "foot" in self.shown and not self.facts.learnt_feet.isdisjoint(ids):
            notes.append("Where no one lists a player's foot, it is learnt from their kicks.")
        return notes


def choose_facts(
    database: Database,
    asked: AsksOfFacts,
    season: str | None,
    sort: str | None = None,
    ratings: Collection[str] = (),
) -> FactChoice:
    """Read what was asked of facts. Numbers sort from the highest, and days and text from the first."""
    typed = [*([f"foot = {asked.foot}"] if asked.foot else []), *as_list(asked.where or None)]
    if not (typed or asked.show or sort):
        return FactChoice(PlayerFacts({}, {}, set()))
    facts = player_facts(database, season)
    tests, by, is_ascending = list(map(facts.test, typed)), None, False
    if sort:
        name, *way = re.split(r"[: ](asc|desc)(?:ending)?$", sort.strip().lower())
        by = facts.find(name, ratings)
        is_ascending = way[0] == "asc" if way else facts.kinds[by] in ("text", "date")
    shown = dict.fromkeys([*(test.fact for test in tests), *filter(None, [by]), *facts.to_show(asked.show)])
    return FactChoice(facts, tests, list(shown), by, is_ascending)
