"""The files behind a user's own assets: the one that `xt.toml` names, and those beside it that it imports."""

import re
from pathlib import Path

_IMPORT = re.compile(rb"^\s*(?:from|import)\s+(.*)", re.MULTILINE)


def own_files(file: Path) -> list[Path]:
    """List them without running any. A word on an import line counts if a file or a package has that name."""
    files = [file]
    for each in files:  # The list grows as it is read.
        for name in re.findall(r"\w+", b" ".join(_IMPORT.findall(each.read_bytes())).decode(errors="ignore")):
            beside = (*file.parent.glob(f"{name}.py"), *file.parent.glob(f"{name}/**/*.py"))
            files += sorted(set(beside) - set(files))
    return files
