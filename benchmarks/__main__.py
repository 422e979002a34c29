"""python -m benchmarks [NAME]...

All but `scale` read $XT_REAL_DATA. Run them on an idle machine.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.asking import every_question
from benchmarks.beside_peers import socceraction, whoscored, wyscout
from benchmarks.corners import (
    dossier,
    json_import,
    read_one_match,
    sql_export,
    table_import,
)
from benchmarks.growing import (
    evaluate,
    one_match,
    scale,
    week,
    week_own_tables,
    week_statsbomb,
    week_understat,
    week_world_cup,
    week_wyscout,
)

BENCHMARKS = (
    one_match,
    week,
    week_statsbomb,
    week_wyscout,
    week_understat,
    week_world_cup,
    week_own_tables,
    evaluate,
    wyscout,
    scale,
    whoscored,
    socceraction,
    sql_export,
    table_import,
    json_import,
    read_one_match,
    dossier,
    every_question,
)

if __name__ == "__main__":
    benchmarks = {each.__name__: each for each in BENCHMARKS}
    for name in sys.argv[1:] or benchmarks:
        with TemporaryDirectory() as scratch:
            benchmarks[name](Path(scratch))
