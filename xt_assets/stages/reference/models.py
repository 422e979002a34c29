"""The lake table, `<name>_model`, that holds each model which has a reference. xT has matrices instead."""

from xt_assets.stages.learning.declarations import declarations
from xt_assets.stages.learning.reference import Reference
from xt_resources.tables import all_tables

MODEL_TABLES = {
    Reference.of(name): table
    for name, declared in declarations().items()
    for table in all_tables()
    if declared.reference and table.name == f"{name}_model"
}
