"""What the Models page draws."""

from collections.abc import Iterator

from xt_assets.questions.charts.calibration import calibration_curves
from xt_assets.questions.database import Database
from xt_assets.questions.models.scores import calibration
from xt_assets.report.parts import HOME, Data, PartScope, part


@part(HOME)
def predictions(database: Database, scope: PartScope) -> Iterator[Data]:
    if database.column("select 1 from model_calibration limit 1"):
        charts = calibration_curves(calibration(database).frame())
        yield Data("calibration/all", [each._asdict() for each in charts])
