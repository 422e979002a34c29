"""How a fitted model is kept in the lake."""

from xt_resources.tables.schema import Column, Scope, Table


def model_table(name: str, description: str) -> Table:
    columns = (
        Column("part", "VARCHAR", "Which part of the model this is."),
        Column("json", "VARCHAR", "Its coefficients and trees. Loading them runs no code."),
    )
    return Table(name, description, columns, key=("part",), scope=Scope.HOME)
