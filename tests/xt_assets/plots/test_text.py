from hypothesis import given
from hypothesis import strategies as st

from xt_assets.plots.text import inches, legible, shorten, wrap
from xt_assets.questions.words import signed, surnames


def test_surnames_stay_whole_where_they_would_mislead():
    names = ["Kevin De Bruyne", "David Silva", "Bernardo Silva", "Vinícius Júnior", "Son Heung-Min", "Rodri"]
    assert surnames(names) == ["De Bruyne", *names[1:]]
    assert surnames(["Kike García", "Ana Garcia"]) == ["Kike García", "Ana Garcia"]


def test_signs_are_written_for_readers():
    assert [signed(value, 2) for value in (0.014, -0.014, -0.001)] == ["+0.01", "−0.01", "0.00"]


def test_a_letter_that_the_font_lacks_is_spelled_out():
    assert legible("Ødegaard\n손") == "Ødegaard Son"


@given(st.text("Wi é$^{\\\n", max_size=60))
def test_any_text_fits_its_room_and_wrapping_loses_none(text):
    assert inches(shorten(text, 1, 10), 10) <= 1
    lines = wrap(text, 1, 10)
    assert all(inches(line, 10) <= 1 for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())
