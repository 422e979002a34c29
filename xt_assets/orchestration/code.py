"""A digest of the code behind a step, so that a new release recomputes only what it changed."""

import re
from functools import cache
from pathlib import Path

import xxhash

_ROOT = Path(__file__).parent.parent.parent
_IMPORT = re.compile(r"^\s*from (xt_[\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
# These move rows about or declare things that are fingerprinted as data. They shape no result.
_PLUMBING = re.compile(
    r"xt_assets\.(cli|orchestration|stages\.(step|markdown))\b"
    r"|xt_resources\.(errors|http|settings|sources\.(contract|incoming)|storage|tables)\b"
)


def _file(module: str) -> Path | None:
    path = _ROOT.joinpath(*module.split("."))
    return next((file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()), None)


@cache
def _imports(file: Path) -> list[str]:
    return [
        name
        for package, names in _IMPORT.findall(file.read_text(encoding="utf-8"))
        for name in (package, *(f"{package}.{name}" for name in re.findall(r"\w+", names)))
        if not _PLUMBING.match(name)
    ]


def digest_files(files: list[Path]) -> str:
    return xxhash.xxh3_128_hexdigest(b"\0".join(file.name.encode() + file.read_bytes() for file in files))


@cache
def code_digest(module: str) -> str:
    """Covers the module, all of ours that it imports, and the SQL and data files beside them."""
    files: set[Path] = set()
    waiting = [module]
    while waiting:
        if (file := _file(waiting.pop())) and file not in files:
            files.add(file)
            waiting += _imports(file)
    folders = {file.parent for file in files}
    beside = {
        file for folder in folders for file in folder.glob("*.*") if file.suffix != ".py" and file.is_file()
    }
    return digest_files(sorted(files | beside))
