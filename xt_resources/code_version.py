"""A digest of the code behind a result, so that a new release or library recomputes only what it could change."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import xxhash

_ROOT = Path(__file__).parent.parent
_OURS = re.compile(r"^\s*from (xt_[\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
_LIBRARY = re.compile(r"^\s*(?:import (\w+)|from (\w+)[\w.]* import )", re.MULTILINE)


def digest(*things: object) -> str:
    return xxhash.xxh3_128_hexdigest(repr(things).encode())


def digest_files(files: Iterable[Path]) -> str:
    return xxhash.xxh3_128_hexdigest(b"\0".join(file.name.encode() + file.read_bytes() for file in files))


@cache
def _file(module: str) -> Path | None:
    path = _ROOT.joinpath(*module.split("."))
    return next((file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()), None)


@cache
def _imports(file: Path) -> tuple[list[Path], set[str]]:
    """Our own files that it imports, and the names of the libraries."""
    text = file.read_text(encoding="utf-8")
    modules = (
        module
        for package, names in _OURS.findall(text)
        for module in (package, *(f"{package}.{name}" for name in re.findall(r"\w+", names)))
    )
    return list(filter(None, map(_file, modules))), {"".join(names) for names in _LIBRARY.findall(text)}


def _data_files(folder: Path) -> Iterator[Path]:
    """SQL, templates and the like, but not those of a subpackage."""
    for path in folder.glob("[!._]*"):
        if path.is_file() and path.suffix != ".py":
            yield path
        elif path.is_dir() and not (path / "__init__.py").exists():
            yield from _data_files(path)


@cache
def _folder_digest(folder: Path) -> str:
    return digest_files(sorted(_data_files(folder)))


@cache
def _installed() -> set[str]:
    """Such as `polars-2.2.0`. Asking importlib.metadata would take as long as a build with nothing to do."""
    return {found.stem.lower() for folder in sys.path for found in Path(folder).glob("*.dist-info")}


@cache
def code_version(*modules: str) -> str:
    """Covers the modules, all of ours that they import, the data files beside those, and the libraries' versions."""
    files: set[Path] = set()
    waiting = list(filter(None, map(_file, modules)))
    while waiting:
        if (file := waiting.pop()) not in files:
            files.add(file)
            waiting += _imports(file)[0]
    libraries = {library for file in files for library in _imports(file)[1]} - sys.stdlib_module_names
    # `xgboost` may be installed as `xgboost_cpu`, and `polars` brings `polars_runtime_32`.
    versions = sorted(each for each in _installed() if re.split("[-_]", each)[0] in libraries)
    beside = [_folder_digest(folder) for folder in sorted({file.parent for file in files})]
    return digest(digest_files(sorted(files)), beside, versions)
