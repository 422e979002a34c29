"""The football: one subpackage for each stage, the Dagster definitions and the command line."""

from pathlib import Path

_CARRIED = Path(__file__).parent / "orchestration" / "dbt_models"
# The dbt project. A wheel carries it inside this package.
DBT_MODELS = _CARRIED if _CARRIED.is_dir() else Path(__file__).parent.parent / "dbt_models"
