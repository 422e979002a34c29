"""Opta's formations, which are WhoScored's too, and how any provider's formations and shirts are written."""

import re

# In the order of Opta's numbers for them, from 2.
_NAMES = (
    "442 41212 433 451 4411 4141 4231 4321 532 541 352 343 "
    "31312 4222 3511 3421 3412 3142 343d 4132 4240 4312 3241 3331"
)
FORMATION_NAMES = {str(number): name for number, name in enumerate(_NAMES.split(), 2)}

# By Opta's number for a formation, the position that WhoScored shows for each of its eleven slots.
FORMATIONS = {
    2: "GK DR DL MC DC DC MR MC FW FW ML",  # 4-4-2
    3: "GK DR DL DMC DC DC MC AMC FW FW MC",  # 4-1-2-1-2
    4: "GK DR DL MC DC DC MC MC FW FWR FWL",  # 4-3-3
    5: "GK DR DL MC DC DC MR MC FW MC ML",  # 4-5-1
    6: "GK DR DL MC DC DC MR MC FW AMC ML",  # 4-4-1-1
    7: "GK DR DL DMC DC DC MR MC FW MC ML",  # 4-1-4-1
    8: "GK DR DL DMC DC DC AMR DMC FW AMC AML",  # 4-2-3-1
    9: "GK DR DL MC DC DC MC MC FW AMC AMC",  # 4-3-2-1
    10: "GK DR DL DC DC DC MC MC FW FW MC",  # 5-3-2
    11: "GK DR DL DC DC DC MR MC FW MC ML",  # 5-4-1
    12: "GK DMR DML DC DC DC MC MC FW FW MC",  # 3-5-2
    13: "GK DMR DML DC DC DC MC MC FW FWR FWL",  # 3-4-3
    15: "GK DR DL DMC DC DC AMC DMC FW FW AMC",  # 4-2-2-2
    16: "GK DMR DML DC DC DC MC MC FW AMC MC",  # 3-5-1-1
    17: "GK DMR DML DC DC DC MC MC FW AMC AMC",  # 3-4-2-1
    18: "GK MR ML DC DC DC MC MC AMC FW FW",  # 3-4-1-2
    19: "GK MR ML DC DC DC MC DMC FW FW MC",  # 3-1-4-2
    20: "GK MC MC DC DC DC AMC DMC FW FWR FWL",  # 3-4-3 with a diamond
    21: "GK DR DL DMC DC DC MC MC FW FW MC",  # 4-1-3-2
    23: "GK DR DL MC DC DC MC AMC FW FW MC",  # 4-3-1-2
    24: "GK DMC DMC DC DC DC AMC AMC FW AMR AML",  # 3-2-4-1
    25: "GK MC MC DC DC DC AMC MC FW AMR AML",  # 3-3-3-1
}


def as_formation(stated: object) -> str | None:
    """Write such as `4231` or `4-2-3-1 wide` as `4-2-3-1`. Return None unless its lines come to ten players."""
    lines = re.findall("[1-9]", str(stated))
    return "-".join(lines) if sum(map(int, lines)) == 10 else None


def as_shirt_number(stated: object) -> int | None:
    """Return the number on a shirt. Providers write 0 for one that they do not know."""
    return int(str(stated)) or None if re.fullmatch("[0-9]{1,3}", str(stated)) else None
