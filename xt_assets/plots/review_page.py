"""A review as one HTML file to print or send. Its pictures are inside it, and it has no script."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

from xt_assets.plots.drawing import Kind
from xt_assets.questions.clips.videos import as_time
from xt_assets.questions.database import ask
from xt_assets.questions.request import Request
from xt_assets.questions.teams.review import Review, ReviewRequest, review
from xt_assets.questions.teams.team_clips import placed_in_video
from xt_assets.questions.teams.team_figures import BY_NAME
from xt_resources.errors import UsageError, XtError
from xt_resources.files import replace_file
from xt_resources.storage.home import Home
from xt_resources.storage.seals import check_safe_to_overwrite, sealed
from xt_resources.text import slug

_DOTS_PER_INCH = 130


def _pictures(home: Home, answer: Review) -> Iterator[tuple[str, str]]:
    """Draw those of the page's pictures that the match allows, and give each one's name and its PNG in Base64."""
    from xt_assets.plots.kinds import matches, teams
    from xt_assets.plots.request import Presentation

    match = answer.match
    [opponent_id] = {match["home_team_id"], match["away_team_id"]} - {answer.team_id}
    wanted: dict[str, tuple[Kind[Any], Request]] = {
        "momentum": (matches.momentum, matches.MatchPlot(match["match_id"])),
        "network": (teams.network, teams.TeamPlot(answer.team_id, match["match_id"])),
        "opponents' network": (teams.network, teams.TeamPlot(opponent_id, match["match_id"])),
    }
    for name, (kind, asked) in wanted.items():
        with suppress(XtError):  # A match may have no xT, or too few passes.
            sheet, _ = kind.picture(home, asked, Presentation(theme="light"))
            sheet.figure.savefig(picture := BytesIO(), format="png", dpi=_DOTS_PER_INCH)
            yield name, b64encode(picture.getvalue()).decode()


def _page(home: Home, answer: Review) -> str:
    from jinja2 import Environment, StrictUndefined

    text = Path(__file__).with_name("review_page.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True).from_string(text)
    return template.render(
        review=answer,
        rows={name: answer.records(name) for name in answer.sections},
        pictures=dict(_pictures(home, answer)),
        figures=BY_NAME,
        as_time=as_time,
    )


def _destination(answer: Review, out: Path) -> Path:
    if out.is_dir() or not (out.suffix or out.exists()):
        out = out / f"review-{slug(answer.team)[:40]}-{slug(answer.match['occasion'])}.html"
    elif out.suffix.lower() not in (".html", ".htm"):
        raise UsageError(
            f"--out {out} must be a folder, or end in .html. A browser prints the page, or saves it as PDF."
        )
    return check_safe_to_overwrite(out)


def review_with_files(home: Home, asked: ReviewRequest) -> Review:
    """Review a match, and write the page and the clips that the request names."""
    answer = ask(home, review, asked)
    answer.section(asked.section)  # A mistyped section is refused before anything is written.
    path = None if asked.out is None else _destination(answer, Path(asked.out).expanduser())
    shown = placed_in_video(home, answer, asked.clips)
    if path is None:
        return shown
    page = _page(home, replace(shown, caption=answer.caption))
    try:
        replace_file(path, sealed(page.encode()), durable=False)
    except OSError as error:
        raise XtError(f"Cannot write {path}: {error.strerror}. Choose another place with --out.") from error
    return replace(shown, caption=replace(shown.caption, notes=[*shown.caption.notes, f"Wrote {path}."]))
