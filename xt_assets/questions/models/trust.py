"""How far each number can be trusted. Every verdict follows from this home's held-out scores, by the bars below."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from xt_assets.questions.database import Database
from xt_assets.questions.matrices.surfaces import read_recipe
from xt_assets.questions.models.scores import verdict
from xt_assets.questions.words import counted, league_name
from xt_assets.stages.learning.declarations import Evidence, Verdict, declarations

Score = Mapping[str, Any]  # A row of `model_scores`.


class Grade(IntEnum):
    WEAK = 0
    FAIR = 1
    GOOD = 2


# The least that is fair, and the least that is good.
REPEATS = (0.4, 0.7)
AUC = (0.65, 0.75)
# The most that is fair, and the most that is good: how far predictions may add up from what happened.
OFF_BY = (0.15, 0.05)
# The same for how much less than 90% of outcomes a 90% interval may hold.
TOO_NARROW_BY = (0.15, 0.07)

BARS = (
    f"A number is solid if its predictions add up to within {OFF_BY[1]:.0%} of what happened, it tells a success "
    f"from a failure {AUC[1]:.0%} of the time, and players' figures repeat with a correlation of {REPEATS[1]}, as far "
    f"as each applies. It is weak if it misses {OFF_BY[0]:.0%}, {AUC[0]:.0%} or {REPEATS[0]}. "
    "A forecast is solid only if it beats its baseline by more than chance."
)


class Finding(NamedTuple):
    grade: Grade
    text: str


class Trust(NamedTuple):
    about: Verdict
    model: str  # The first of `model_scores` that it rests on. Empty if there is none.
    grade: Grade | None  # That of its worst finding. None if it has not been tested.
    findings: Sequence[str]
    is_providers: bool  # It is no model of ours.


def _at_least(value: float, bars: tuple[float, float]) -> Grade:
    return Grade(sum(value >= bar for bar in bars))


def _at_most(value: float, bars: tuple[float, float]) -> Grade:
    return Grade(sum(value <= bar for bar in bars))


def _adds_up(score: Score, cases: str, outcome: str = "goals for every 100 that came") -> Finding:
    text = f"Over {score['n']:,} {cases}, it expected {100 * score['value']:.0f} {outcome}."
    return Finding(_at_most(abs(score["value"] - 1), OFF_BY), text)


def _tells_apart(score: Score, pair: str) -> Finding:
    text = f"Shown {pair}, it tells which is which {score['value']:.0%} of the time."
    return Finding(_at_least(score["value"], AUC), text)


def _repeats(score: Score, what: str, who: str) -> Finding:
    grade = _at_least(score["value"], REPEATS)
    how = ("says little about", "partly carries over to", "carries over well to")[grade]
    correlation = f"{score['value']:z.2f}".replace("-", "\N{MINUS SIGN}")
    return Finding(
        grade, f"{what} in half of the matches {how} the other half: a correlation of {correlation} {who}."
    )


def _forecasts(gap: Score, first: str, second: str) -> Finding:
    said = verdict(gap)
    grade = {"better": Grade.GOOD, "worse": Grade.WEAK}.get(said, Grade.FAIR)
    return Finding(grade, f"Over {gap['n']:,} matches, {first} forecast results {said} than {second}.")


def _nearer(errors: Score, when: str) -> Finding:
    grade = Grade.GOOD if errors["high"] < 1 else Grade.WEAK if errors["low"] > 1 else Grade.FAIR
    way = "nearer" if errors["value"] <= 1 else "further off"
    return Finding(
        grade,
        f"{when}, the final points of {counted(errors['n'], 'team')} were forecast "
        f"{abs(1 - errors['value']):.0%} {way} than by carrying on at the same pace"
        + (", which may be chance." if grade is Grade.FAIR else "."),
    )


def _holds(score: Score, what: str) -> Finding:
    text = f"Their 90% intervals held {score['value']:.0%} of {what}."
    return Finding(_at_most(0.9 - score["value"], TOO_NARROW_BY), text)


def _estimates(scores: Sequence[Score]) -> list[Finding]:
    findings = []
    for horizon, words in (("rest_of_season", "the rest of a season"), ("next_season", "the next season")):
        errors = [each for each in scores if each["metric"] == f"{horizon}_error_ratio"]
        if not errors:
            continue
        nearer = sum(each["high"] is not None and each["high"] < 1 for each in errors)
        is_worse = any(each["low"] is not None and each["low"] > 1 for each in errors)
        grade = Grade.WEAK if is_worse else Grade.GOOD if 2 * nearer > len(errors) else Grade.FAIR
        tested = counted(len(errors), "rating")
        text = (
            f"For {words}, they were clearly nearer than the plain rate in {nearer} of the {tested} tested."
        )
        findings.append(Finding(grade, text))
    if inside := [each["value"] for each in scores if each["metric"].endswith("_coverage")]:
        findings.append(_holds({"value": sum(inside) / len(inside)}, "what followed"))
    return findings


def _league_strength(database: Database) -> list[Finding]:
    """Judge the leagues' strengths. Nothing can be held out of so few moves, so they are never more than fair."""
    pairs = database.query(
        "from league_strengths where metric = 'xt_per90' and not is_keepers and league < against "
        "order by full_moves desc, league, against"
    ).records()
    known = [pair for pair in pairs if pair["strength"] is not None]
    if not known:
        return [Finding(Grade.WEAK, "Too few players have moved to compare any two leagues.")] * bool(pairs)
    clear, best = sum(not pair["low"] <= 1 <= pair["high"] for pair in known), known[0]
    return [
        Finding(
            Grade.FAIR if clear else Grade.WEAK,
            f"In xT, {clear or 'no'} pair{'s' * (clear > 1)} of leagues can be told apart, out of {len(pairs)}.",
        ),
        Finding(
            Grade.FAIR,
            f"The best known rests on {counted(best['movers'], 'player')} who moved: {league_name(best['league'])} is "
            f"{best['low']:.2f} to {best['high']:.2f} times as strong as {league_name(best['against'])}.",
        ),
    ]


# Each of these judges one score. A declaration may also name `estimates` or `league_strength`.
_JUDGES: dict[str, Callable[..., Finding]] = {
    "adds_up": _adds_up,
    "tells_apart": _tells_apart,
    "repeats": _repeats,
    "forecasts": _forecasts,
    "nearer": _nearer,
    "holds": _holds,
}


def trust(database: Database) -> list[Trust]:
    """Judge each number that the home has, by the findings that its model declares."""
    scores = database.query("from model_scores order by all").records()
    matrix_id = database.ranking_matrix()
    recipe = matrix_id and read_recipe(database, matrix_id)["recipe"]
    has_events = bool(database.column("select 1 from matches limit 1"))
    # A provider's own xG is shown where there is one, and the scores of ours say nothing of it.
    is_ours = has_events and not database.column("select 1 from actions where recorded_xg >= 0 limit 1")
    whose_xg = "our_xg" if is_ours else "providers_xg"

    def judge(evidence: Evidence) -> list[Finding]:
        if evidence.judge == "league_strength":
            return _league_strength(database)
        key = [part.format(recipe=recipe) for part in evidence.score]
        own = [each for each in scores if [each["model"], each["variant"], each["metric"]][: len(key)] == key]
        if evidence.judge == "estimates":
            return _estimates(own)
        return [_JUDGES[evidence.judge](score, *evidence.words) for score in own]

    def judged(about: Verdict) -> Trust:
        applying = [each for each in about.findings if each.when in ("always", whose_xg)]
        found = [(each, finding) for each in applying for finding in judge(each)]
        return Trust(
            about,
            next((each.score[0] for each, _ in found if each.score), ""),
            min((finding.grade for _, finding in found), default=None),
            [finding.text for _, finding in found],
            any(each.when == "providers_xg" for each in applying),
        )

    verdicts = (model.verdict for model in declarations().values())
    return [judged(about) for about in verdicts if about and (has_events or not about.needs_events)]
