"""Turning moments of play into clips. Any question that has moments to show calls `clips_of` and `clip_rows`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, floor
from operator import itemgetter
from typing import Any, NamedTuple

from xt_assets.questions.database import Database, Rows
from xt_assets.questions.queries import read, run

# In seconds. Providers time an action to within a second or two.
BEFORE, AFTER = 5.0, 5.0
_VALUE_NAMES = {"xt": "xT", "xg": "xG", "psxg": "PSxG", "xpass": "xPass"}
_COLUMNS = {
    "clip": "INTEGER",
    "match_id": "BIGINT",
    "match": "VARCHAR",
    "period": "INTEGER",
    "minute": "VARCHAR",
    "start_seconds": "DOUBLE",
    "end_seconds": "DOUBLE",
    "video_start": "DOUBLE",
    "video_end": "DOUBLE",
    "team": "VARCHAR",
    "player": "VARCHAR",
    "action": "VARCHAR",
    "value": "DOUBLE",
    "label": "VARCHAR",
    "action_no": "INTEGER",
    "last_action_no": "INTEGER",
    "provider_event_id": "VARCHAR",
    "seconds": "DOUBLE",
    "moments": "INTEGER",
}


class Moment(NamedTuple):
    """An action to watch, or all the play from it to `last_action_no`."""

    match_id: int
    action_no: int
    last_action_no: int | None = None
    label: str = ""  # Why it is worth watching. Who did what is added to it.
    # How much, and of what. By default, a shot's xG or a move's xT.
    value: float | None = None
    measure: str | None = None


@dataclass(frozen=True)
class Clip:
    """A stretch of one period, in seconds since that began. It may start a little before the kick-off."""

    match_id: int
    period: int
    start: float
    end: float
    # The rows of `clip_moments.sql` in order of play, each with its `reason`, `amount` and `label`.
    moments: Sequence[Mapping[str, Any]]

    @property
    def main(self) -> Mapping[str, Any]:
        """Return the moment that came first in the list from which the clips were made."""
        return min(self.moments, key=itemgetter("place"))

    @property
    def label(self) -> str:
        return "; ".join(moment["label"] for moment in self.moments)


def _amount(value: float | None, measure: str) -> str:
    if value is None:
        return ""
    places = 0 if isinstance(value, int) else 2 if "xg" in measure or abs(value) >= 1 else 3
    return f"{value:z.{places}f} " + " ".join(_VALUE_NAMES.get(word, word) for word in measure.split("_"))


def _labelled(found: dict[str, Any], moment: Moment) -> dict[str, Any]:
    measure = moment.measure or ("xt" if found["xg"] is None else "xg")
    value = moment.value if moment.measure else found[measure]
    amount = _amount(value, measure)
    who = f"{found['player']} ({found['team']})" if found["player"] else found["team"]
    told = ", ".join(filter(None, (f"{found['minute']}' {who}: {found['action'].lower()}", amount)))
    return found | {
        "value": None if value is None else float(value),
        "amount": amount,
        "reason": moment.label,
        "label": f"{moment.label}: {told}" if moment.label else told,
    }


def merged(moments: Iterable[Mapping[str, Any]], before: float, after: float) -> list[Clip]:
    """Give each moment some time before and after, and make one clip of those that then overlap."""
    clips = []
    in_order = sorted(moments, key=itemgetter("match_id", "period", "seconds", "action_no"))
    for (match_id, period), own in groupby(in_order, itemgetter("match_id", "period")):
        runs: list[list[Mapping[str, Any]]] = []
        ends: list[float] = []
        for moment in own:
            end = moment["last_seconds"] + after
            if runs and moment["seconds"] - before <= ends[-1]:
                runs[-1].append(moment)
                ends[-1] = max(ends[-1], end)
            else:
                runs.append([moment])
                ends.append(end)
        clips += [
            Clip(
                match_id,
                period,
                floor(100 * (held[0]["seconds"] - before)) / 100,
                ceil(100 * end) / 100,
                held,
            )
            for held, end in zip(runs, ends, strict=True)
        ]
    return sorted(clips, key=lambda clip: clip.main["place"])


def clips_of(
    database: Database, moments: Sequence[Moment], before: float = BEFORE, after: float = AFTER
) -> list[Clip]:
    """Make the clips that show these moments, in the order given. A moment that names no action has none."""
    found = run(
        database,
        read("clip_moments"),
        match_ids=[moment.match_id for moment in moments],
        firsts=[moment.action_no for moment in moments],
        lasts=[moment.last_action_no or moment.action_no for moment in moments],
    )
    return merged((_labelled(each, moments[each["place"]]) for each in found.records()), before, after)


def clip_rows(
    clips: Sequence[Clip], starts: Mapping[tuple[int, int], float] | None = None, by_moment: bool = False
) -> Rows:
    """List the clips, each under its main moment, or with `by_moment` once for every moment that it holds.

    `starts` says where a period begins in the video, by match and period. Without it, the video's times are null.
    """
    records = []
    for number, clip in enumerate(clips, 1):
        own = {"clip": number, "moments": len(clip.moments)}
        times = {"start_seconds": max(clip.start, 0.0), "end_seconds": clip.end}
        if (begins := (starts or {}).get((clip.match_id, clip.period))) is not None and begins + clip.end > 0:
            times |= {"video_start": max(begins + clip.start, 0.0), "video_end": begins + clip.end}
        rounded = {name: round(seconds, 2) for name, seconds in times.items()}
        listed = clip.moments if by_moment else [{**clip.main, "label": clip.label}]
        records += [{**moment, **own, **rounded} for moment in listed]
    return Rows.of_records(_COLUMNS | {"reason": "VARCHAR"} if by_moment else _COLUMNS, records)
