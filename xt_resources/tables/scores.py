"""Held-out scores. Each model's evaluation writes a part of these."""

from xt_resources.tables.schema import Column, Scope, Table

MODEL = Column("model", "VARCHAR", "The model scored, such as `xt` or `xg`.")
VARIANT = Column("variant", "VARCHAR", "The recipe, design or baseline.")

MODEL_SCORES = Table(
    "model_scores",
    "A figure measured on matches that the model was not fitted on. Filled by `xt evaluate`.",
    (
        MODEL,
        VARIANT,
        Column("metric", "VARCHAR", "What was measured."),
        Column("value", "DOUBLE", "The figure."),
        Column("low", "DOUBLE", "The lower end of its 90% interval.", nullable=True),
        Column("high", "DOUBLE", "The upper end of its 90% interval.", nullable=True),
        Column("n", "BIGINT", "How many actions, players or matches it rests on."),
    ),
    key=("model", "variant", "metric"),
    scope=Scope.HOME,
    published=True,
)

MODEL_CALIBRATION = Table(
    "model_calibration",
    "Held-out predictions of a similar size, beside what happened. Filled by `xt evaluate`.",
    (
        MODEL,
        VARIANT,
        Column("bin", "INTEGER", "Counts from the lowest predictions."),
        Column("predicted", "DOUBLE", "The mean predicted chance."),
        Column("observed", "DOUBLE", "The share that came true."),
        Column("n", "BIGINT", "Predictions in the bin."),
    ),
    key=("model", "variant", "bin"),
    scope=Scope.HOME,
    published=True,
)
