"""A player's foot and height as a provider lists them. Anything that is neither is taken as not known."""

SHORTEST, TALLEST = 120, 230


def listed_foot(given: object) -> str | None:
    foot = str(given).strip().lower()
    return foot if foot in ("left", "right", "both") else None


def listed_height(given: object) -> int | None:
    return round(given) if isinstance(given, int | float) and SHORTEST <= given <= TALLEST else None
