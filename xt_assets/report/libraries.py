"""DataTables and BokehJS, from the Python packages that ship them. Neither package is imported: both are slow."""

import re
from importlib.metadata import distribution
from pathlib import Path


def _shipped(package: str, file: str) -> str:
    return Path(str(distribution(package).locate_file(f"{package}/{file}"))).read_text(encoding="utf-8")


def library_files() -> dict[str, str]:
    # A page opened from disk may not load a module, so its one export becomes a global.
    tables = re.sub(
        r"export\s*\{[^}]*?([\w$]+) as default[^}]*\}",
        r"window.DataTable=\1",
        _shipped("itables", "html/dt_bundle.js"),
    )
    charts = (_shipped("bokeh", f"server/static/js/{name}.min.js") for name in ("bokeh", "bokeh-api"))
    return {"datatables.js": f'(()=>{{"use strict";{tables}\n}})();', "bokeh.js": "\n".join(charts)}
