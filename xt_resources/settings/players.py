"""The section `[players]` of `xt.toml`."""

from typing import Annotated

from pydantic import AfterValidator

from xt_resources.fact_words import fact_name
from xt_resources.settings.base import OneOrMany, SettingsSection


class PlayerSettings(SettingsSection):
    # The facts from the user's own lists that may go on the site.
    public: Annotated[tuple[Annotated[str, AfterValidator(fact_name)], ...], OneOrMany] = ()
