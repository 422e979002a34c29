"""Every matrix, and its zones."""

from collections.abc import Iterator

from xt_assets.questions.charts.zones import matrix_scale
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.matrices.surfaces import fitted_among
from xt_assets.questions.queries import read
from xt_assets.questions.words import covered, scope_name
from xt_assets.report.packing import split
from xt_assets.report.parts import HOME, Data, PartScope, part


@part(HOME)
def recipes(database: Database, scope: PartScope) -> Iterator[Data]:
    seasons, matrices = held(database), []
    for recipe in database.query("from xt_recipes order by recipe, scope <> 'pooled', scope").records():
        caption = fitted_among(database, [recipe], seasons)
        basis = {
            "covers": " ".join([*caption.notes, covered(caption.held)]).strip(),
            "credit": caption.credit,
        }
        matrices.append(recipe | basis | {"scope_name": scope_name(recipe["scope"])})
    yield Data("matrices/all", matrices)


@part(HOME)
def zones(database: Database, scope: PartScope) -> Iterator[Data]:
    every = database.frame(read("zones"))
    for matrix_id, rows in split(every, "matrix_id", places=7).items():
        scale = matrix_scale(every.filter(matrix_id=matrix_id)["xt"])
        yield Data(f"zones/{matrix_id}", {"zones": rows, "scale": scale})
