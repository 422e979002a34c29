"""Where a player or a team presses, and the passes with which they break lines."""

from dataclasses import dataclass, replace

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.queries import read, run
from xt_assets.questions.words import counted
from xt_resources.errors import XtError

_RECORDING = """
select match_id, minutes from {{ kind() }}_match_ratings
where {{ subject_matches() }} and {{ kind() }}_id = $id and {{ rating() }} is not null
"""


@dataclass(frozen=True)
class RecordedMap(Answer):
    minutes: float  # Played in the matches that record what it shows.


def _mapped(database: Database, subject: Subject, query: str, rating: str, needs: str) -> RecordedMap:
    parts, asked = {"kind": subject.kind, "rating": rating}, vars(subject)
    played = run(database, read("text", text=_RECORDING, **parts), **asked).rows
    if not played:
        raise XtError(f"The matches of {subject.name} in {subject.when} do not have {needs}.")
    used, minutes = [match_id for match_id, _ in played], sum(each for _, each in played)
    rows = run(database, read(query, **parts), **asked | {"match_ids": used})
    lacking = len(subject.match_ids) - len(used)
    notes = [f"Left out: {counted(lacking, 'match', 'matches')} without {needs}."] if lacking else []
    caption = replace(replace(subject, match_ids=used).caption(database, *notes), matrix_id=None)
    return RecordedMap(caption, {query: Section("", rows)}, minutes)


def pressure_map(database: Database, subject: Subject) -> RecordedMap:
    return _mapped(database, subject, "pressure_zones", "pressures", "StatsBomb's pressures")


def line_breaks(database: Database, subject: Subject) -> RecordedMap:
    return _mapped(database, subject, "line_breaks", "line_breaking_passes", "360 frames")
