"""python -m benchmarks [wyscout] [week] [scale] [whoscored] [socceraction]

All but `scale` read $XT_REAL_DATA. Run them on an idle machine.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.beside_peers import socceraction, whoscored, wyscout
from benchmarks.growing import scale, week

if __name__ == "__main__":
    benchmarks = {each.__name__: each for each in (wyscout, week, scale, whoscored, socceraction)}
    for name in sys.argv[1:] or benchmarks:
        with TemporaryDirectory() as scratch:
            benchmarks[name](Path(scratch))
