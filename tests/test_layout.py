"""The source stays easy to find one's way in."""

import re
from collections import Counter, defaultdict

from tests.command import ROOT

MOST_FILES = 30
FILES = [
    file.relative_to(ROOT)
    for package in ("expected_threat", "xt_assets", "xt_resources", "dbt_models")
    for file in (ROOT / package).rglob("[!.]*")
    if file.is_file() and not {"__pycache__", "target"} & set(file.relative_to(ROOT).parts)
]


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for file in (file for file in FILES if file.suffix == ".py"):
        for name in re.findall(
            r"^ *class (\w+)[(:]", (ROOT / file).read_text(encoding="utf-8"), re.MULTILINE
        ):
            homes[name].append(str(file))
    assert "TopRequest" in homes
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_no_folder_has_too_many_files():
    counts = Counter(str(file.parent) for file in FILES)
    assert {folder: count for folder, count in counts.items() if count > MOST_FILES} == {}
