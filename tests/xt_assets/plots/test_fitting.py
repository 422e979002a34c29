import pytest

from xt_assets.plots.fitting import fitted
from xt_assets.plots.request import SHAPES, Presentation
from xt_assets.plots.sheet import Sheet
from xt_assets.questions.answer import Caption
from xt_resources.errors import UsageError


def listing(rows):
    sheet = Sheet("", "A title", "")
    sheet.advance(rows * sheet.rows(rows, 0.3, 0.25))
    return sheet.end([], Caption("", also_credits=["A credit"]), "")


@pytest.mark.parametrize("shape", SHAPES)
def test_a_list_stretches_to_fill_a_shape_or_the_sheet_grows_until_it_could_not_be_read(shape):
    short, long = (
        fitted(lambda rows=rows: listing(rows), request=Presentation(shape=shape)) for rows in (18, 45)
    )
    assert short.width == SHAPES[shape].inches < long.width
    assert 0 <= short.spare < 0.1 and long.spare >= 0
    with pytest.raises(UsageError, match="too much to read"):
        fitted(lambda: listing(100), request=Presentation(shape=shape))
