"""Shortlists that are kept in `xt.toml`, and who entered and left them since the build before."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

from filelock import FileLock

from xt_assets.questions.database import Database, open_database
from xt_assets.questions.recruitment.shortlist import ShortlistedPlayers, ShortlistRequest, shortlist
from xt_assets.questions.request import as_day
from xt_assets.questions.words import counted
from xt_resources.errors import UsageError, explain
from xt_resources.files import replace_file
from xt_resources.settings.shortlists import Shortlist, find_kept, keep, kept_in, read_terms
from xt_resources.storage.home import Home
from xt_resources.text import slug

# For each list, its `terms` and `players` at the last build, and the `news` of its last change.
_SEEN = ".shortlists.json"


def _seen(home: Home) -> dict[str, Any]:
    with suppress(OSError, ValueError):  # Without it, each list starts afresh.
        return dict(json.loads((home.root / _SEEN).read_bytes()))
    return {}


def _as_it_stood(database: Database, home: Home, terms: Shortlist, day: date) -> ShortlistedPlayers:
    from xt_assets.questions.recruitment.known_then import as_known_on  # It is slow to import.

    if terms.in_league:
        raise UsageError("Leagues' strengths rest on later moves too. Leave out --in-league or --to.")
    with as_known_on(database, home, day) as note:
        answer = shortlist(database, terms)
    caption = answer.caption
    return replace(
        answer,
        caption=replace(caption, subject=f"{caption.subject}, as on {day}", notes=[*caption.notes, note]),
    )


def make_shortlist(home: Home, asked: ShortlistRequest) -> ShortlistedPlayers:
    """Make the kept list that is named, with any options in place of its own, or else a list from the options."""
    name, options, keep_as = asked.name, asked.terms, asked.keep
    kept = {} if name is None else find_kept(home.settings.shortlists, name).model_dump(exclude_defaults=True)
    terms = read_terms(kept | options)
    if keep_as is not None and not slug(keep_as):
        raise UsageError("--keep needs a name with a letter or a digit in it.")
    with open_database(home) as database:
        answer = (
            _as_it_stood(database, home, terms, as_day(asked.until))
            if asked.until
            else shortlist(database, terms)
        )
    notes = list(answer.caption.notes)
    if name is not None and not options and not asked.until:
        notes += filter(None, [_seen(home).get(slug(name), {}).get("news")])
    if keep_as is not None:
        keep(home.settings_file, slug(keep_as), terms, is_new=slug(name or "") != slug(keep_as))
        notes.append(
            f"Kept in {home.settings_file} as {slug(keep_as)}. Each build will say who entered and left."
        )
    return replace(answer, caption=replace(answer.caption, notes=notes))


def _changes(before: dict[str, str], now: dict[str, str]) -> str:
    moves = {
        "Entered": [name for id_, name in now.items() if id_ not in before],
        "Left": [name for id_, name in before.items() if id_ not in now],
    }
    return " ".join(f"{way}: {', '.join(names)}." for way, names in moves.items() if names)


def _follow(database: Database, terms: Shortlist, seen: dict[str, Any]) -> str:
    """Brings `seen` up to date, and says what has changed."""
    answer = shortlist(database, terms)
    players = {str(row["player_id"]): "{player} ({latest_team})".format(**row) for row in answer.records()}
    now = {"terms": terms.model_dump_json(exclude_defaults=True), "season": answer.season}
    causes = {"terms": "Its terms have changed.", "season": f"It is now of {now['season']}."}
    changes = _changes(seen.get("players", {}), players)
    why = [cause for key, cause in causes.items() if seen.get(key, now[key]) != now[key]]
    seen |= (
        now
        | {"players": players}
        | ({"news": f"At the build of {date.today()}: {changes}"} if changes else {})
    )
    return " ".join([f"{counted(len(players), 'player')}.", *why, changes or "No one entered or left."])


def shortlist_news(home: Home) -> list[str]:
    """A line for each kept list, after a build. A list that is wrong gets a line too, and stops nothing."""
    if not (home.settings.shortlists and home.database.exists()):
        return []
    lines = []
    with FileLock(home.root / ".shortlists.lock"), open_database(home) as database:
        before, after = _seen(home), {}
        for name, typed in kept_in(home.settings.shortlists):
            seen = after[name] = before.get(name, {})
            try:
                lines.append(f"Shortlist {name}: {_follow(database, read_terms(typed), seen)}")
            except Exception as error:
                lines.append(f"In xt.toml, the shortlist {name} was not made. {explain(error)}")
        replace_file(home.root / _SEEN, json.dumps(after).encode())
    return lines
