"""The moments to watch for a team's figures and its set pieces."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

from xt_assets.questions.answer import Answer
from xt_assets.questions.clips.moments import AFTER, BEFORE, Moment, clip_rows, clips_of, merged
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.queries import read, run
from xt_assets.questions.request import Option
from xt_assets.questions.teams.team_figures import BY_NAME
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home

EACH = 3  # How many moments show one thing.
ClipsOption = Annotated[
    str | Path | None,
    Option(
        "Save its clips: as .csv, as Sportscode's .xml, in a folder of those, or as an .mp4 reel.",
        metavar="FILE",
    ),
]

# The kind of moment in `team_moments.sql` that shows a figure. A minus marks the opponents' moments.
_SHOWN_BY = {
    **{
        name + against: sign + kind
        for name, kind in {
            "open_play_xg": "open-play shots",
            "shots": "shots",
            "xg_per_shot": "shots",
            "deep_completions": "deep",
            "fast_break_xg": "breaks",
            "high_turnovers": "high turnovers",
            "set_piece_xg": "set pieces",
        }.items()
        for against, sign in (("", ""), ("_against", "-"))
    },
    "xt_per90": "threat",
    "xt_conceded_per90": "-threat",
    "threat_from_left": "left",
    "threat_from_right": "right",
    "threat_against_on_left": "-right",
    "threat_against_on_right": "-left",
    "possession": "long moves",
    "field_tilt": "long moves",
    "passes_per_possession": "long moves",
    "direct_speed": "fast moves",
    "long_passes": "long passes",
    "long_goal_kicks": "long goal kicks",
    "crosses": "crosses",
    "ppda": "-long moves",
    "ppda_against": "long moves",
    "defensive_height": "high defending",
    "offsides_won": "-offsides",
    "set_piece_share": "set pieces",
    "long_throws": "long throws",
}
# Where a low figure is another way to play. For the rest, the few that there were are what to watch.
_IF_LOW = {
    "possession": "-long moves",
    "field_tilt": "-long moves",
    "passes_per_possession": "fast moves",
    "direct_speed": "long moves",
    "long_passes": "long moves",
    "long_goal_kicks": "short goal kicks",
    "ppda": "high turnovers",
    "ppda_against": "-high turnovers",
    "defensive_height": "deep defending",
}
SET_PIECES = {
    "Their corners": "corners",
    "Their free kicks and throws": "free kicks and throws",
    "Corners against them": "-corners",
    "Free kicks and throws against them": "-free kicks and throws",
}


class Topic(NamedTuple):
    """Something to show of a team, over the `span` of `team_spans.sql`."""

    span: int
    team_id: int
    label: str
    kind: str


def kind_of(figure: str, is_high: bool) -> str | None:
    """Name the kind of moment that shows a figure, if any does."""
    return (not is_high and _IF_LOW.get(figure)) or _SHOWN_BY.get(figure)


def report_topics(
    span: int, team_id: int, figures: Iterable[Mapping[str, Any]], traits: Iterable[Mapping[str, Any]]
) -> list[Topic]:
    """List what an opposition report has clips of: each of its traits, and its set pieces."""
    rows = {row["figure"]: row for row in figures}
    kinds = {}
    for name in (trait["figure"] for trait in traits):
        is_high, words = rows[name]["value"] > rows[name]["league_average"], BY_NAME[name].words
        if words and (kind := kind_of(name, is_high)):
            kinds[f"They {words[not is_high]}"] = kind
    return [Topic(span, team_id, label, kind) for label, kind in (kinds | SET_PIECES).items()]


def moments_of(
    database: Database, topics: Sequence[Topic], parts: Mapping[str, str] | None = None, **parameters: Any
) -> list[list[Moment]]:
    """Find each topic's moments, the best first. `parts` and `parameters` are those that `team_spans` needs."""
    kinds = [topic.kind.removeprefix("-") for topic in topics]
    rows = run(
        database,
        read("team_moments", kinds=", ".join(sorted(set(kinds))), **(parts or {})),
        **parameters,
        kinds=kinds,
        wanted_spans=[topic.span for topic in topics],
        team_ids=[topic.team_id for topic in topics],
        are_own=[not topic.kind.startswith("-") for topic in topics],
        each=EACH,
    )
    found: list[list[Moment]] = [[] for _ in topics]
    for place, match_id, first, last, passes in rows.rows:
        # A move is named for its last action, so its length says that there is more to see.
        length = (passes, "passes_in_the_move") if passes and passes > 1 else (None, None)
        found[place].append(Moment(match_id, first, last, topics[place].label, *length))
    return found


def _by_reason(rows: Rows, moments: Sequence[Moment]) -> Rows:
    """Put the rows of clips back in the order of their moments, which merging them has lost."""
    places = {(each.label, each.match_id, each.action_no): at for at, each in enumerate(moments)}
    key = itemgetter(*map(rows.columns.index, ("reason", "match_id", "action_no")))
    return replace(rows, rows=sorted(rows.rows, key=lambda row: places[key(row)]))


def rows_for_each(database: Database, lists: Sequence[Sequence[Moment]]) -> list[Rows]:
    """Make a section of clips from each list of moments, with one query for them all."""
    owners = [at for at, own in enumerate(lists) for _ in own]
    found: list[list[Mapping[str, Any]]] = [[] for _ in lists]
    for clip in clips_of(database, [moment for own in lists for moment in own]):
        for moment in clip.moments:
            found[owners[moment["place"]]].append(moment)
    return [
        _by_reason(clip_rows(merged(own, BEFORE, AFTER), by_moment=True), moments)
        for own, moments in zip(found, lists, strict=True)
    ]


@dataclass(frozen=True)
class WithClips(Answer):
    moments: Sequence[Moment]  # Those of its section `clips`.


_WithClips = TypeVar("_WithClips", bound=WithClips)


def placed_in_video(home: Home, answer: _WithClips, file: str | Path | None) -> _WithClips:
    """Give an answer's clips their times in the videos that the home knows, and save them if a file is named."""
    from xt_assets.questions.clips.choosing import Choice, ClipsRequest
    from xt_assets.questions.clips.clips import clips
    from xt_assets.questions.clips.reel import REEL_FORMATS
    from xt_assets.questions.clips.videos import FILE

    if file is not None and not answer.moments:
        raise UsageError("There are no clips to save. Clips need a match's events.")
    if not answer.moments or (file is None and not (home.root / FILE).exists()):
        return answer
    is_reel = file is not None and Path(file).suffix.lower() in REEL_FORMATS
    asked = ClipsRequest(section="moments", reel=file if is_reel else None, out=None if is_reel else file)
    match_ids = sorted({moment.match_id for moment in answer.moments})
    found = clips(home, asked, choice=Choice(list(answer.moments), match_ids, None, []))
    section = answer.sections["clips"]._replace(
        rows=_by_reason(found.section("moments").rows, answer.moments)
    )
    notes = [*answer.caption.notes, *(found.caption.notes if file else ())]
    return replace(
        answer, caption=replace(answer.caption, notes=notes), sections={**answer.sections, "clips": section}
    )
