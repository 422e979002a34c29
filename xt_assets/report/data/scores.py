"""What the Models page draws."""

from collections.abc import Iterator

from xt_assets.questions.database import Database
from xt_assets.questions.models.scores import calibration
from xt_assets.report.parts import HOME, Data, PartScope, part
from xt_assets.report.scores import variant_words


@part(HOME)
def predictions(database: Database, scope: PartScope) -> Iterator[Data]:
    if database.column("select 1 from model_calibration limit 1"):
        bins = calibration(database).records()
        yield Data(
            "calibration/all",
            [each | {"label": variant_words(each["model"], each["variant"])[0]} for each in bins],
        )
