"""A match's page, in a real browser."""

import shutil

import duckdb
import pytest
from pytest import approx

from tests.combining import combine_again
from tests.command import query
from tests.reader import with_report
from xt_assets.questions.database import open_database
from xt_assets.questions.matches.match import MatchRequest
from xt_assets.questions.matches.match import match as read_match
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home

# The first match gets a shoot-out, a saved penalty and an own goal, and Understat has a match under the same id.
EDITS = """
create or replace table shoot_outs as
select league, season, match_id, (row_number() over (order by player_id % 2, player_id))::integer as kick_no,
    team_id, player_id, team_id = home_team_id as scored
from appearances inner join matches using (league, season, match_id)
where match_id = {id} qualify row_number() over (partition by team_id order by player_id) <= 3;

update matches set has_extra_time = true, home_shoot_out = 3, away_shoot_out = 0 where match_id = {id};
update actions set period = 3 where match_id = {id} and period = 2 and seconds > 2400;
create temp table misses as
from actions where match_id = {id} and type = 'shot' and not success and is_home order by action_no limit 2;
update actions set situation = 'penalty', shot_result = 'saved'
where match_id = {id} and action_no = (select min(action_no) from misses);
update actions set type = 'own_goal', shot_result = null, situation = null, xg = null
where match_id = {id} and action_no = (select max(action_no) from misses);

insert into staging.understat_holdings by name
select * replace ('understat' as source, 'Data: Understat.' as credit, 1 as matches_held)
from staging.holdings semi join (from matches where match_id = {id}) using (league, season);
insert into understat_matches by name
select league, season, match_id, kickoff, 1 as home_team_id, 'Quayside' as home_team, 2 as away_team_id,
    'Fernhill' as away_team, true as is_played, true as has_shots, 1 as home_goals, 1 as away_goals,
    0.76 as home_xg, 0.1 as away_xg
from matches where match_id = {id};
insert into staging.formats by name
select * replace (false as has_events) from staging.formats semi join understat_matches using (league, season);
insert into staging.schedule by name
select schedule.* replace (false as has_events, 1 as home_team_id, 2 as away_team_id)
from staging.schedule where match_id = {id};
insert into understat_shots by name
select league, season, match_id, shot.* from understat_matches, (values
    (1, 11, 1, 7, 'Ada <b>Moss', 94.0, 34.0, 0.76, 'penalty', 'goal'),
    (2, 50, 2, 8, 'Ben Reed', 90.0, 30.0, 0.1, 'open_play', 'saved'),
    (3, 92, 1, 9, 'Cal Rowe', 3.0, 30.0, 0.0, 'open_play', 'own_goal')
) as shot (shot_no, minute, team_id, player_id, player, x, y, xg, situation, result);
"""


@pytest.fixture(scope="module")
def cup_tie(small_home, tmp_path_factory):
    """A home whose site has only the pages of matches, and the match that was edited."""
    home = Home(tmp_path_factory.mktemp("cup"))
    shutil.copyfile(small_home / "xt.duckdb", home.database)
    with duckdb.connect(home.database) as connection:
        [(match_id,)] = connection.sql("select min(match_id) from matches").fetchall()
        connection.execute(EDITS.format(id=match_id))
        combine_again(connection)
    return with_report(home, "matches"), match_id


def asked(home, *named):
    with open_database(home) as database:
        return read_match(database, MatchRequest(*named))


def texts(reader, selector):
    return reader.page.locator(selector).all_text_contents()


def test_a_match_page_says_what_the_command_says(reader, home):
    sql = "from matches semi join (from appearances where sent_off) using (match_id)"
    match_id = query(home.root, f"{sql} order by home_goals + away_goals desc, match_id")["match_id"][0]
    answer = asked(home, match_id)
    reader.open(home, f"match-{match_id}.html")
    teams, told = answer.frame("teams"), answer.records("goals")
    for name in ("xg", "xt"):
        assert texts(reader, f"[data-figure={name}] b") == [f"{each:.2f}" for each in teams[name]]
        assert texts(reader, f"#{name} .total") == texts(reader, f"[data-figure={name}] b")
    assert texts(reader, "[data-figure=passes] b") == list(map(str, answer.frame("counts")["passes"]))
    assert reader.page.locator("#shots .shot").count() >= teams["shots"].sum()
    assert reader.page.locator("#shots .goal").count() == sum(row["event"].startswith("goal") for row in told)
    listed = texts(reader, "#incidents li")
    assert len(listed) == len(told)
    for row in told:
        assert any(
            f"{row['player']} {row['minute']}\N{PRIME}" in each and (row["assist"] or "") in each
            for each in listed
        )
    assert [each.split()[0] for each in texts(reader, "#goals h3")] == [
        row["score"].replace("-", "\N{EN DASH}") for row in told if row["score"]
    ]
    drawn = reader.page.locator(".chain").evaluate_all(
        "all => all.flatMap((each) => each.dataset.possession.split(' '))"
    )
    assert set(map(int, drawn)) == set(answer.frame("chains")["possession_no"])

    away = answer.frame("players").filter(team_id=teams["team_id"][1])
    shown = zip(texts(reader, "#away td.name a"), reader.numbers("Carry xT", "#away"), strict=True)
    assert dict(shown) == approx(dict(away["player", "carry_xt"].rows()), abs=0.0051)
    assert "without crosses" in reader.text("#xt")
    assert str(match_id) in reader.text("footer") and str(match_id) not in reader.text("main")

    backs = query(
        home.root, "from appearances where match_id = ? and position = 'full-back' and started", match_id
    )
    reader.page.select_option("#phase-period", "1")
    assert backs.height and reader.page.locator("#networks .spot").count() == 22
    for player_id, side in backs["player_id", "side"].rows():
        is_low = float(reader.page.get_attribute(f"[data-player='{player_id}']", "cy")) > 34
        assert is_low == (side == "right")


def test_a_phase_on_the_page_has_the_figures_of_the_command(reader, home):
    sql = "from appearances where sent_off and off_second between 3300 and 4800 order by match_id"
    match_id = query(home.root, sql)["match_id"][0]
    reader.open(home, f"match-{match_id}.html#from=10&to=85")
    reader.page.select_option("#phase-red_cards", "0")
    with open_database(home) as database:
        answer = read_match(database, MatchRequest(match_id, minutes="10-85", red_cards=0))
    teams = answer.frame("teams")
    for name in ("xg", "xt"):
        assert texts(reader, f"#phase-figures [data-figure={name}] b") == [
            f"{each:.2f}" for each in teams[name]
        ]
    assert texts(reader, "#phase-figures [data-figure=passes] b") == list(
        map(str, answer.frame("counts")["passes"])
    )
    assert reader.page.locator("#phase-shots .shot").count() == teams["shots"].sum()
    assert "red_cards=0" in reader.page.url
    reader.page.select_option("#phase-from", "85")
    assert "No part of the match fits" in reader.text("#phases")


def test_a_shoot_out_a_saved_penalty_and_an_own_goal(reader, cup_tie):
    home, match_id = cup_tie
    answer = asked(home, match_id)
    reader.open(home, f"match-{match_id}.html")
    assert "(3-0 on penalties after extra time)" in answer.caption.title
    assert reader.text("#settled") == "3\N{EN DASH}0 on penalties after extra time"
    kicks = answer.frame("shoot-out")
    assert kicks["score"][-1] == "3-0"
    assert texts(reader, "#kicks .away a") == kicks.filter(outcome="missed")["player"].to_list()
    assert {"penalty saved", "own goal"} <= set(answer.frame("goals")["event"])
    assert "(penalty saved)" in reader.text("#incidents .home")
    assert "(own goal)" in reader.text("#incidents .away") and "Own goal" in reader.text("#goals")


def test_a_match_from_understat_has_a_page_of_its_own(reader, cup_tie):
    home, match_id = cup_tie
    assert len(list(home.root.glob("report/match-*.html"))) == query(home.root, "from matches").height + 1
    answer = asked(home, "Quayside v Fernhill")
    assert answer.caption.subject.endswith(f"match understat-{match_id}")
    assert answer.caption.credit == "Data: Understat."
    assert answer.frame("goals")["minute", "event", "score"].rows() == [
        ("12", "goal, penalty", "1-0"),
        ("90+3", "own goal", "1-1"),
    ]
    assert asked(home, f"understat-{match_id}").records() == answer.records()
    with pytest.raises(UsageError, match="Unknown match understat-1"):
        asked(home, "understat-1")

    reader.open(home, f"match-understat-{match_id}.html")
    assert reader.text("#incidents .home") == "Ada <b>Moss 12\N{PRIME} (penalty)"
    assert texts(reader, "#xg .total") == texts(reader, "[data-figure=xg] b") == ["0.76", "0.10"]
    assert reader.page.locator("#shots .shot").count() == 2
    assert "Not drawn: Rowe 90+3' (own goal)." in reader.text("#shots")
    assert not reader.page.locator("#momentum, #networks, a[href^=player]").count()
    assert reader.text("#credit") == "Data: Understat."
