"""How far a home's models lean on those that ship with the package."""

from xt_resources.tables.schema import Column, Scope, Table

REFERENCE_CREDIT = (
    "Reference models: fitted on Wyscout data published by Pappalardo et al. (2019), CC BY 4.0."
)

REFERENCE_SHARES = Table(
    "reference_shares",
    "A model, and how much of it is the reference model that ships with the package.",
    (
        Column("model", "VARCHAR", "Such as `xg`. For `xt`, the matrix that ranks players."),
        Column("matches", "INTEGER", "The home's training matches."),
        Column(
            "share",
            "DOUBLE",
            "From 0, for the home's own matches alone, to 1 for the reference alone. "
            "A provider's own xG owes it nothing.",
        ),
    ),
    key=("model",),
    scope=Scope.HOME,
    published=True,
)
