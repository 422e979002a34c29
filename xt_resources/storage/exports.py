"""The files that `xt sql --out` wrote. A CSV file has no room for a seal, so the home lists their checksums."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from xt_resources.errors import FileInUse, XtError
from xt_resources.files import checksum, draft_beside, move, replace_file
from xt_resources.storage.home import Home

_LIST = ".exports.json"


def _exported(home: Home) -> dict[str, str]:
    try:
        return dict(json.loads((home.root / _LIST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _check_safe_to_overwrite(home: Home, file: Path) -> None:
    if file.exists() and not (file.is_file() and _exported(home).get(str(file)) == checksum(file)):
        raise XtError(f"{file} is not as xt exported it, so it is left alone. Move it, or name another file.")


@contextmanager
def exporting(home: Home, file: Path) -> Iterator[Path]:
    """Give a draft to write, which becomes `file` when the block ends well. Only our own export is replaced."""
    file = file.expanduser().resolve()
    draft = draft_beside(file)
    try:
        _check_safe_to_overwrite(home, file)
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        yield draft
        written = checksum(draft)
        _check_safe_to_overwrite(home, file)  # A long query leaves time for someone to save a file there.
        move(draft, file)
    except FileInUse:
        raise
    except OSError as error:
        raise XtError(f"Cannot write {file}: {error.strerror}. Choose another place with --out.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # A home that is read-only can still be exported from.
        replace_file(home.root / _LIST, json.dumps(_exported(home) | {str(file): written}).encode())
