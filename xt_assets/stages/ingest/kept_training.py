"""`matrices/training/`: by id, every set of matches that the models were fitted on, so that they can be again."""

import json
from hashlib import sha256

import polars as pl

from xt_resources.errors import XtError, nearest
from xt_resources.files import Location, children, replace_file
from xt_resources.storage.home import Home

# Understat has ids of its own, and trains only its own contexG.
COLUMNS = {"is_understat": pl.Boolean, "league": pl.String, "season": pl.String, "match_id": pl.Int64}


def _folder(home: Home) -> Location:
    return home.storage / "matrices" / "training"


def _content(matches: pl.DataFrame) -> bytes:
    return json.dumps(matches.select(list(COLUMNS)).sort(list(COLUMNS)).rows()).encode()


def id_of(matches: pl.DataFrame) -> str:
    return f"matches-{sha256(_content(matches)).hexdigest()[:10]}"


def keep(home: Home, matches: pl.DataFrame) -> str:
    """Returns their id."""
    training_id, content = id_of(matches), _content(matches)
    if not (file := _folder(home) / f"{training_id}.json").exists() or file.read_bytes() != content:
        replace_file(file, content)
    return training_id


def pinned(home: Home, *, understat: bool) -> pl.DataFrame | None:
    """The matches that `xt.toml` names by their id, if it names any of this kind of source."""
    if not (training_id := home.settings.training.matches):
        return None
    files = {file.stem: file for file in children(_folder(home))}
    if training_id not in files:
        raise XtError(
            f"In xt.toml, training.matches names {training_id}, which {_folder(home)} does not hold. "
            f"{nearest(training_id, files)}"
        )
    try:
        matches = pl.DataFrame(json.loads(files[training_id].read_bytes()), COLUMNS, orient="row")
    except (ValueError, TypeError, pl.exceptions.PolarsError) as error:
        raise XtError(
            f"{files[training_id]} is damaged. Restore it, or take training.matches out of xt.toml."
        ) from error
    matches = matches.filter(is_understat=understat).drop("is_understat")
    return matches if matches.height else None
