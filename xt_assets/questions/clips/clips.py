"""The question behind `xt clips`: choose the moments, place them in the videos, and save what was asked for."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.clips.choosing import Choice, ClipsRequest, choose
from xt_assets.questions.clips.moments import Clip, clip_rows, clips_of
from xt_assets.questions.clips.reel import check_can_cut, cut_reel, probe
from xt_assets.questions.clips.sportscode import Cut, sportscode_xml
from xt_assets.questions.clips.videos import (
    FILE,
    Footage,
    as_time,
    period_starts,
    read_times,
    remember,
    remembered,
)
from xt_assets.questions.database import Rows, open_database
from xt_assets.questions.lookup.coverage import held_of_matches, matrix_of_matches
from xt_assets.questions.request import as_list
from xt_assets.questions.words import counted, listed
from xt_resources.errors import UsageError, XtError
from xt_resources.storage.exports import exporting
from xt_resources.storage.home import Home
from xt_resources.text import slug, spreadsheet_safe

# The options that a title repeats.
_TITLED = ("team", "opponent", "player", "type", "outcome", "zone", "into", "set_piece", "period", "last")


@dataclass(frozen=True)
class Clips(Answer):
    xml: bytes = b""  # If it was asked for.


def _tell_home(home: Home, footage: Footage, asked: ClipsRequest, notes: list[str]) -> Footage:
    """Remember the starts and the videos that were given, once they are found to be sound."""
    if asked.starts is not None:
        footage = replace(footage, starts=read_times(asked.starts))
    if asked.video:
        footage = replace(
            footage, videos=[Path(each).expanduser().resolve() for each in as_list(asked.video)]
        )
        if absent := [file for file in footage.videos if not file.is_file()]:
            raise UsageError(f"The video {absent[0]} is not there.")
    footage.check()
    try:
        remember(home, footage)
    except OSError as error:
        notes.append(
            f"{home.root / FILE} cannot be written, so nothing is remembered: {error.strerror or error}."
        )
    else:
        starts = (
            footage.starts and f"the periods start at {listed([as_time(each) for each in footage.starts])}"
        )
        notes.append(f"Remembered in {FILE} for {footage.name}: {starts or 'its video'}.")
    return footage


def _cuts(clips: Sequence[Clip], known: Mapping[int, Footage], notes: list[str]) -> list[Cut]:
    """Place each clip in its video."""
    cuts, starts = [], period_starts(known)
    for clip in clips:
        if (begins := starts.get((clip.match_id, clip.period))) is None:
            raise UsageError(
                f"Say where period {clip.period} of {known[clip.match_id].name} starts in the video: "
                f"xt clips --match {clip.match_id}, with a --starts for each period in turn, such as --starts 1:40."
            )
        if begins + clip.moments[-1]["last_seconds"] >= 0:
            cuts.append(Cut(max(begins + clip.start, 0), begins + clip.end, clip))
    if len(cuts) < len(clips):
        notes.append(f"Left out, from before the video begins: {counted(len(clips) - len(cuts), 'clip')}.")
    return cuts


def _timelines(clips: Sequence[Clip], known: Mapping[int, Footage], notes: list[str]) -> dict[str, bytes]:
    """Return the XML for each video that has a clip, by a name for its file."""
    timed = dict(known)
    for match_id, footage in known.items():
        if not footage.starts:
            played = {own["period"]: own["played"] for own in footage.periods}
            starts = [played.get(period, 0.0) for period in range(1, max(played) + 1)]
            timed[match_id] = replace(footage, starts=starts, videos=())
    if unknown := {clip.match_id for clip in clips if not known[clip.match_id].starts}:
        notes.append(
            f"No starts are known for {counted(len(unknown), 'match', 'matches')}, so the XML takes the video to begin "
            "at the kick-off and to have no breaks. Give --starts for each period to fit it to yours."
        )
    by_video: dict[str, list[Cut]] = {}
    for cut in _cuts(clips, timed, notes):
        footage = timed[cut.clip.match_id]
        part = f"-period-{cut.clip.period}" if len(footage.videos) > 1 else ""
        by_video.setdefault(
            f"{footage.day}-{slug(footage.teams)[:80]}-{footage.match_id}{part}.xml", []
        ).append(cut)
    return {name: sportscode_xml(cuts) for name, cuts in by_video.items()}


def _only_timeline(timelines: Mapping[str, bytes]) -> bytes:
    if len(timelines) > 1:
        raise UsageError(
            f"An XML file is of one video, and these clips are in {len(timelines)}. "
            "Choose one with --match or --period, or name a folder with --out."
        )
    return next(iter(timelines.values()), sportscode_xml([]))


def _save(
    home: Home, out: Path, rows: Rows, clips: Sequence[Clip], known: Mapping[int, Footage], notes: list[str]
) -> None:
    ending = "" if out.is_dir() else out.suffix.lower()
    if ending == ".csv":
        with exporting(home, out) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(map(spreadsheet_safe, row) for row in (rows.columns, *rows.rows))
        notes.append(f"Wrote {out}.")
        return
    if ending not in ("", ".xml"):
        raise UsageError(f"--out {out} must end in .csv or .xml, or be a folder. For a video, use --reel.")
    timelines = _timelines(clips, known, notes)
    files = (
        {out: _only_timeline(timelines)} if ending else {out / name: xml for name, xml in timelines.items()}
    )
    for path, xml in files.items():
        with exporting(home, path) as draft:
            draft.write_bytes(xml)
        notes.append(f"Wrote {path}.")


def _save_reel(
    home: Home, reel: Path, clips: Sequence[Clip], known: Mapping[int, Footage], notes: list[str]
) -> None:
    check_can_cut(reel)
    placed = []
    for cut in _cuts(clips, known, notes):
        footage, period = known[cut.clip.match_id], cut.clip.period
        if footage.part_of(period) >= len(footage.videos):
            raise UsageError(
                f"Name the video of {footage.name}, period {period}: xt clips --match {footage.match_id} --video FILE"
            )
        placed.append((footage.videos[footage.part_of(period)], cut))
    if any(file.resolve() == reel.resolve() for footage in known.values() for file in footage.videos):
        raise UsageError(f"{reel} is the match's own video. Give the reel another name.")
    videos = {file: probe(file) for file in dict.fromkeys(file for file, _ in placed)}
    within = [
        (videos[file], cut)
        for file, cut in placed
        if cut.end - (cut.clip.end - cut.clip.moments[0]["seconds"]) < videos[file].seconds
    ]
    if not within:
        raise XtError(
            "No reel was cut, as "
            + ("the video ends before every clip. Check --starts." if placed else "there are no clips.")
        )
    if len(within) < len(placed):
        notes.append(
            f"Left out, from after the video ends: {counted(len(placed) - len(within), 'clip')}. Check --starts."
        )
    with exporting(home, reel) as draft:
        seconds = cut_reel(within, draft, reel.suffix)
    notes.append(f"Wrote {reel}: {counted(len(within), 'clip')}, {as_time(round(seconds))} long.")


def _subject(asked: ClipsRequest, choice: Choice, clips: Sequence[Clip]) -> str:
    moments = counted(len(choice.moments), "move" if asked.moves else "moment")
    ranked = choice.measure and f", with the {'lowest' if asked.lowest else 'highest'} {choice.measure} first"
    chosen = "; ".join(
        f"{name.replace('_', ' ')} {', '.join(as_list(typed))}"
        for name in _TITLED
        if (typed := getattr(asked, name))
    )
    return f"{counted(len(clips), 'clip')} of {moments}{chosen and f' ({chosen})'}{ranked or ''}"


def clips(home: Home, asked: ClipsRequest, as_xml: bool = False, choice: Choice | None = None) -> Clips:
    """List the clips. This also remembers the request's `starts` and `video`, and writes its `out` and `reel`.

    Another question that has found its own moments gives them as `choice`.
    """
    with open_database(home) as database:
        choice = choice or choose(database, asked)
        found = clips_of(database, choice.moments, asked.before, asked.after)
        # A match that is named may be told its starts, even if it has no clips.
        shown = choice.match_ids if len(choice.match_ids) == 1 else {clip.match_id for clip in found}
        known = remembered(home, database, shown)
        held = held_of_matches(database, choice.match_ids)
        matrix_id = matrix_of_matches(database, choice.match_ids)
    notes = list(choice.notes)
    if asked.starts is not None or asked.video:
        known = {match_id: _tell_home(home, footage, asked, notes) for match_id, footage in known.items()}
    notes += [doubt for footage in known.values() for doubt in footage.doubts()]
    starts = period_starts(known)
    if not found:
        notes.append(
            "No action in these matches passes every test"
            + (f" and has a {choice.measure}." if choice.measure else ".")
        )
    elif not (as_xml or asked.out or asked.reel) and any(
        (clip.match_id, clip.period) not in starts for clip in found
    ):
        notes.append(
            "For times in the video, say once where each period starts: --match M --starts 1:40 --starts 1:02:05"
        )
    sections = {
        "clips": Section("", clip_rows(found, starts)),
        "moments": Section("", clip_rows(found, starts, by_moment=True)),
    }
    answer = Clips(Caption(_subject(asked, choice, found), held, matrix_id=matrix_id, notes=notes), sections)
    rows = answer.section(asked.section).rows
    if asked.out:
        _save(home, Path(asked.out).expanduser(), rows, found, known, notes)
    if asked.reel:
        _save_reel(home, Path(asked.reel).expanduser(), found, known, notes)
    return replace(answer, xml=_only_timeline(_timelines(found, known, notes))) if as_xml else answer
