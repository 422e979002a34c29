"""A match's page, in a real browser."""

from pytest import approx

from tests.command import query
from tests.reader import last_match
from xt_assets.questions.database import open_database
from xt_assets.questions.match import match as read_match


def test_a_match_page(reader, home):
    match_id = last_match(home)["match_id"]
    reader.open(home, f"match-{match_id}.html")
    sides = query(home.root, "from team_match_ratings where match_id = ? order by not is_home", match_id)
    ends = reader.page.evaluate(
        """Bokeh.documents.flatMap((doc) => doc.roots()[0].renderers)
            .filter((each) => each.glyph.type === "Line").map((each) => each.data_source.data.y.at(-1))"""
    )
    assert ends == approx([*sides["xt"], *sides["xg"]], abs=0.0001)

    away = query(
        home.root,
        "from player_match_ratings where match_id = ? and team_id = ?",
        match_id,
        sides["team_id"][1],
    )
    assert dict(
        zip(reader.column("Player", "#away"), reader.numbers("Carry xT", "#away"), strict=True)
    ) == approx(dict(away["player", "carry_xt"].rows()), abs=0.00051)
    with open_database(home) as database:
        chains = read_match(database, match_id).records("chains")
    drawn = reader.page.locator(".chain").evaluate_all(
        "all => all.map((each) => Number(each.dataset.possession))"
    )
    assert drawn == [chain["possession_no"] for chain in chains]
    assert f"xGChain {chains[0]['open_play_xg']:.2f}" in reader.text("#chains")
    assert "without crosses" in reader.text("#rated")
    assert f"1 match on {last_match(home)['kickoff']:%Y-%m-%d}" in reader.text("footer")

    backs = query(
        home.root, "from appearances where match_id = ? and position = 'full-back' and started", match_id
    )
    assert backs.height and reader.page.locator("#networks .spot").count() == 22
    for player_id, side in backs["player_id", "side"].rows():
        is_low = float(reader.page.get_attribute(f"[data-player='{player_id}']", "cy")) > 34
        assert is_low == (side == "right")
