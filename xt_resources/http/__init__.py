"""Asking a site for things, politely. Slow to import, so sources import it when they fetch."""

from xt_resources.http.client import Client
from xt_resources.http.replies import Blocked, NotFound, Unreachable

__all__ = ["Blocked", "Client", "NotFound", "Unreachable"]
