from xt_assets.stages.players.facts import AS_DAY, all_facts, described, players_of
from xt_assets.stages.players.lists import listed_facts, unplaced_rows
from xt_assets.stages.step import Inputs, Output, step
from xt_resources.errors import nearest
from xt_resources.sources.lists.kept import kept_lists, lists_version
from xt_resources.sources.lists.players import SOURCE, SQUAD_COLUMNS, join_lists, summary
from xt_resources.storage.home import Home
from xt_resources.tables.players import (
    LIST_PREFIX,
    LISTED_BIRTHS,
    PLAYER_FACTS,
    PLAYERS,
    SEASON_SQUADS,
    UNPLACED_PLAYERS,
)


def _lists_and_settings(home: Home) -> object:
    return lists_version(home, SOURCE), home.settings.players.public


@step(
    PLAYERS,
    PLAYER_FACTS,
    UNPLACED_PLAYERS,
    LISTED_BIRTHS,
    reads=(SEASON_SQUADS,),
    depends_on=_lists_and_settings,
)
def players(inputs: Inputs) -> Output:
    squads = inputs.read(SEASON_SQUADS, SQUAD_COLUMNS)
    lists = join_lists(inputs.home, squads.iter_rows(named=True) if kept_lists(inputs.home, SOURCE) else ())
    for note in (*lists.problems, *(summary(sheet) for _, sheet in lists.sheets)):
        inputs.note(note)
    people, listed = described(squads), listed_facts(lists, inputs.note)
    named = inputs.settings.players.public
    facts = all_facts(people, listed, [*named, *(LIST_PREFIX + name for name in named)])
    known = set(facts["fact"])
    for name in (name for name in named if known.isdisjoint((name, LIST_PREFIX + name))):
        inputs.note(f"xt.toml makes {name} public, but no player has such a fact. {nearest(name, known)}")
    births = listed.filter(fact="birth_date").select("player_id", birth_date=AS_DAY)
    return players_of(people, facts), facts, unplaced_rows(lists), births
