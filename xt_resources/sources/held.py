"""What tells one match from another."""

from datetime import datetime, timedelta

import msgspec

# Editions of a site give the kick-off in their own time zones, and no two teams meet twice in a day.
SAME_KICKOFF = timedelta(hours=24)


class HeldMatch(msgspec.Struct, frozen=True):
    """As much as its file says. A damaged or empty one has only an id."""

    match_id: int = 0
    kickoff: datetime | None = None
    home_team_id: int | None = None
    away_team_id: int | None = None
    home_team: str | None = None
    away_team: str | None = None

    @property
    def teams(self) -> tuple[int, int] | None:
        if self.home_team_id is None or self.away_team_id is None:
            return None
        return self.home_team_id, self.away_team_id

    @property
    def is_known(self) -> bool:
        return bool(self.teams and self.kickoff)

    def is_same(self, other: "HeldMatch", within: timedelta = SAME_KICKOFF) -> bool:
        """By teams and kick-off, whatever the ids."""
        if not (self.teams and self.kickoff and other.kickoff):
            return False
        return self.teams == other.teams and abs(self.kickoff - other.kickoff) < within

    def __str__(self) -> str:
        teams = self.home_team and self.away_team and f"{self.home_team} v {self.away_team}"
        known = ", ".join(str(fact) for fact in (teams, self.kickoff and self.kickoff.date()) if fact)
        return f"{self.match_id} ({known})" if known else str(self.match_id)
