"""From `[theme]` in `xt.toml` to the look of a picture."""

import logging
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from matplotlib.font_manager import FontProperties, fontManager

from xt_assets.plots.colours import apart_from, is_dark, readable
from xt_assets.plots.style import DARK, FONT, LIGHT, Look
from xt_assets.questions.database import Database
from xt_resources.errors import XtError
from xt_resources.names.team_spellings import spellings
from xt_resources.names.typed import fitting_teams
from xt_resources.settings.theme import Theme, read_logo, read_theme
from xt_resources.storage.home import Home
from xt_resources.text import slug

_GENERIC = {"serif": "DejaVu Serif", "sans-serif": FONT, "monospace": "DejaVu Sans Mono"}
_FONT_FILES = (".ttf", ".otf", ".ttc")
_INK = 7  # The least contrast of the main text.
_MOST_NAMED = 5
# Understat's teams have no ids, and may be all that a home holds.
_TEAMS = """
select team_id, list(distinct team order by team)
from matches, lateral (values (home_team_id, home_team), (away_team_id, away_team)) as sides (team_id, team)
group by team_id
union all
select distinct null, [team] from contexg_teams
order by all
"""


def _font(typed: str, folder: Path) -> str:
    """The name of its family."""
    # A family with no bold is drawn without, and Matplotlib would say so for every label.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    if typed.lower().endswith(_FONT_FILES):
        file = folder / Path(typed).expanduser()
        try:
            family = FontProperties(fname=file).get_name()
            for each in sorted(file.parent.iterdir()):  # Its bold and italic are files of their own.
                if each.suffix == file.suffix and slug(each.stem)[:4] == slug(file.stem)[:4]:
                    fontManager.addfont(each)
        except (OSError, RuntimeError) as error:
            raise XtError(f"In xt.toml, theme.font: {file} is not there, or is not a font.") from error
        return family
    held = {slug(name): name for name in fontManager.get_font_names()} | _GENERIC
    if slug(typed) not in held:
        close = [held[each] for each in get_close_matches(slug(typed), held)]
        raise XtError(
            f"In xt.toml, theme.font: Unknown font {typed!r}. "
            f"Give the path of its .ttf or .otf file, or try {' or '.join(close or [FONT])}."
        )
    return held[slug(typed)]


def _held_teams(database: Database) -> dict[int, list[str]]:
    """Each team's names, whichever source spelled them."""
    teams: dict[int, list[str]] = {}
    known: dict[str, int] = {}
    for at, (team_id, names) in enumerate(database.query(_TEAMS).rows):
        key = known.get(slug(names[0]), -2 - at) if team_id is None else team_id
        teams[key] = list(dict.fromkeys([*teams.get(key, ()), *names]))
        known |= {slug(name): key for name in (*names, *spellings(names))}
    return teams


def _team_colours(database: Database, chosen: Theme) -> tuple[dict[str, tuple[str, ...]], list[str]]:
    """A team that is not held is no reason to draw nothing: it may be promoted, or belong to another home."""
    held = _held_teams(database) if chosen.teams else {}
    by_slug = {slug(name): name for names in held.values() for name in names}
    colours: dict[str, tuple[str, ...]] = {}
    unused = []
    for typed, own in chosen.teams.items():
        found = fitting_teams(typed, held)
        names = [name for each in found for name in held[each]]
        # A club and its women's team may share a name.
        if len({held[each][0] for each in found}) == 1:
            if colours.get(names[0], own) != own:
                raise XtError(f"In xt.toml, theme.teams: {names[0]} is given colours twice. Keep one.")
            colours |= dict.fromkeys(names, own)
        elif found:
            unused.append(f"{typed!r} fits {' and '.join(held[each][0] for each in found[:_MOST_NAMED])}")
        else:
            close = [by_slug[each] for each in get_close_matches(slug(typed), by_slug, 1, 0.7)]
            unused.append(f"{typed!r} is no team here" + "".join(f" (nearest: {name})" for name in close))
    more = f"; and {len(unused) - _MOST_NAMED} more" * (len(unused) > _MOST_NAMED)
    notice = f"In xt.toml, theme.teams: {'; '.join(unused[:_MOST_NAMED])}{more}. Those colours are not used."
    return colours, [notice] * bool(unused)


def _coloured(look: Look, own: tuple[str, ...]) -> Look:
    """With the user's colours first, and enough of ours after them."""
    usual = [readable(colour, look.paper) for colour in look.series]
    if not own:
        return replace(look, series=usual, accent=readable(look.accent, look.paper))
    series = [readable(colour, look.paper) for colour in own]
    while len(series) < len(usual):
        series.append(apart_from(series, usual))
    accent = apart_from(series[:1], [*series[1:], look.ink])
    amounts, differences = look.ramp(series[0]), look.opposed(accent, series[0])
    return replace(
        look, series=series, accent=accent, bars=series[0], amounts=amounts, differences=differences
    )


def look_of(home: Home, database: Database, mode: str | None) -> tuple[Look, list[str]]:
    """The home's theme, light or dark as asked, and what its user should know."""
    chosen = read_theme(home.settings.theme)
    teams, notices = _team_colours(database, chosen)
    own_mode = ("dark" if is_dark(chosen.background) else "light") if chosen.background else chosen.mode
    drawn = mode or chosen.mode or own_mode or "light"
    look = DARK if drawn == "dark" else LIGHT
    # A background and its text were chosen for one mode, and would undo the other.
    if drawn == (own_mode or "light"):
        paper = chosen.background or look.paper
        look = replace(look, paper=paper, ink=readable(chosen.text or look.ink, paper, _INK))
    elif not mode:
        notices.append(
            f"In xt.toml, theme.background is {own_mode} and theme.mode is {drawn}, so it is not used."
        )
    font = _font(chosen.font, home.root) if chosen.font else FONT
    look = replace(look, byline=chosen.byline, credit=chosen.credit, logo=read_logo(chosen, home.root))
    return replace(_coloured(look, chosen.colours), font=font, teams=teams), notices
