"""A user's own query."""

import re

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database
from xt_resources.errors import XtError

_MAY_BE_UNDERSTAT = re.compile("understat|contexg|model_scores|model_calibration", re.IGNORECASE)


def sql(database: Database, query: str) -> Answer:
    """There is no telling what a query covers, so the caption has only the credit."""
    import duckdb

    credit = database.credit(with_understat=bool(_MAY_BE_UNDERSTAT.search(query)))
    try:
        rows = database.query(query)
    except duckdb.Error as error:
        raise XtError(" ".join(str(error).split("\nLINE ")[0].split())) from error
    return Answer(Caption("", also_credits=[credit]), {"rows": Section("", rows)})
