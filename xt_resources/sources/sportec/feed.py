"""Sportec's feeds through kloppy."""

from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise
from math import dist

from msgspec.structs import replace

from xt_resources.sources.feeds import mapping
from xt_resources.sources.feeds.documents import Document, for_kloppy, is_xml
from xt_resources.sources.feeds.feed import Feed, FeedFile, FeedMatch, Row
from xt_resources.sources.formations import as_formation
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

EVENTS, INFORMATION = "file of events", "file of match information"
_CLAIMS = {"InterceptedBall": "interception", "BallHeld": "claim"}
# For the codes that kloppy does not know.
_POSITIONS = {
    "IVZ": ("centre-back", "centre"),
    **dict.fromkeys(("DMZ", "ZD", "HL", "HR", "MZ"), ("midfielder", "centre")),
    **dict.fromkeys(("OHL", "OHR", "HST"), (mapping.WINGER, "centre")),
    "LM": (mapping.WINGER, "left"),
    "RM": (mapping.WINGER, "right"),
}
LONGEST_PASS_SECONDS = 10
# A duel and the touch in it are separate events, up to this far apart.
_SAME_MOMENT_SECONDS = 1.5
# A pass that is stopped this near the passer was blocked, and one that is stopped further on was intercepted.
_BLOCK_METRES = 5
_DUELS = ("aerial", "tackle", "dispossessed", "take_on", "duel")


def duel_rows(row: Row, duel: dict[str, str]) -> list[Row]:
    """Sportec names both players in one event."""

    def by(who: str, kind: str, success: bool) -> Row:
        team, player = duel.get(f"{who}Team"), duel.get(who)
        return replace(row, team_id=team, player_id=player, type=kind if team else None, success=success)

    if duel.get("Type") == "air":
        return [by("Winner", "aerial", True), by("Loser", "aerial", False)]
    if duel.get("WinnerRole") == "withBallControl":
        is_beaten = (
            duel.get("WinnerResult") == "dribbledAround" or duel.get("DribbleEvaluation") == "successful"
        )
        return [by("Winner", "take_on", True), by("Loser", "challenge", False)] if is_beaten else []
    if duel.get("LoserRole") == "withBallControl":
        # Sportec calls any touch of the ball a win, so only a change of possession makes a tackle.
        if duel.get("PossessionChange") != "true" or duel.get("WinnerResult") == "fouled":
            return []
        lost = "take_on" if "DribbleEvaluation" in duel else "dispossessed"
        return [by("Loser", lost, False), by("Winner", "tackle", True)]
    return [by("Winner", "duel", True), by("Loser", "duel", False)]


class _SportecAmender:
    """Its rows are still on the pitch as the camera sees it."""

    def __init__(self, events: Document, teams: dict[str, str]) -> None:
        self.crosses = {event.get("EventId") for event in events if event.find(".//Cross") is not None}
        self.teams = teams
        # kloppy hides the blocker behind the shooter, as both are called `Player`.
        self.stoppers = {
            event.get("EventId"): stop.get("GoalKeeper" if stop.tag == "SavedShot" else "Player")
            for event in events
            for stop in event.iter("SavedShot", "BlockedShot")
        }
        self.low_passes: set[int] = set()

    def _stop(self, shot: Row, player: str) -> Row:
        """Return the save or block of a shot. A block is put where the shot was, until its own touch is found."""
        stop = Row(shot.period, shot.seconds, self.teams[player], player, "save", True)
        if shot.shot_result == "blocked":
            stop.type, stop.start_x, stop.start_y = "block", shot.start_x, shot.start_y
        return stop

    def __call__(self, row: Row, event: mapping.Event) -> Iterator[Row]:
        raw = event.raw_event
        if event.event_name == "TacklingGame":
            yield from duel_rows(row, raw)
            return
        if row.type == "pass":
            row.is_cross = event.event_id in self.crosses
            row.is_long_ball = raw.get("Distance") == "long"
            row.body_part = "hand" if raw.get("GoalKeeperAction") == "throwOut" else row.body_part
            row.pass_height = {"flat": "ground", "high": "high"}.get(raw.get("Height"))
            if raw.get("Height") == "flat":
                self.low_passes.add(id(row))
        elif row.type == "shot":
            row.assister_id = raw.get("Assist" if row.success else "AssistShotAtGoal")
            row.is_unassisted = row.assister_id is None
            row.is_first_time = raw.get("TakerBallControl") in ("direct", "volley")
            row.recorded_xg = float(raw["xG"]) if raw.get("xG") else None
            row.situation = row.situation or ("fast_break" if raw.get("CounterAttack") == "true" else None)
        elif row.type == "recovery":
            row.type = _CLAIMS.get(raw.get("Type"), row.type)
        elif event.event_name == "OtherBallAction":
            row.type, row.success = (
                ("clearance", True) if raw.get("DefensiveClearance") == "true" else ("contact", None)
            )
        yield row
        if row.type == "shot" and (stopper := self.stoppers.get(event.event_id)) in self.teams:
            yield self._stop(row, stopper)
        if row.type == "foul" and raw.get("TeamFouled"):
            yield Row(
                row.period,
                row.seconds,
                raw["TeamFouled"],
                raw.get("Fouled"),
                "foul_won",
                True,
                row.start_x,
                row.start_y,
            )


def _in_order(events: Document) -> None:
    """kloppy takes the file's order for the order of play, and corrections come at its end."""
    kept = [event for event in events.iterfind("Event") if event.find("Delete") is None]
    events[:] = sorted(kept, key=lambda event: datetime.fromisoformat(event.get("EventTime")))
    for event in events:
        for restart in event.iterchildren("ThrowIn", "GoalKick", "CornerKick"):
            restart.set("DecisionTimestamp", restart.get("DecisionTimestamp") or event.get("EventTime"))


def _place(row: Row) -> tuple[float, float]:
    return row.start_x or 0, row.start_y or 0


def _name_touches(rows: list[Row], low_passes: set[int]) -> None:
    """Say what each of Sportec's other ball actions was, from the events around it.

    It may be the touch of a save, block or duel that is already recorded, and is then left out. Otherwise the
    first touch of an opponent's failed pass may block or intercept it.
    """
    for at, row in enumerate(rows):
        if row.type != "contact":
            continue
        before = [each for each in rows[max(at - 4, 0) : at] if each.period == row.period]
        played = next((each for each in reversed(before) if each.type not in (*_DUELS, "challenge")), None)
        if played and played.type in ("save", "block") and played.player_id == row.player_id:
            played.start_x, played.start_y, row.type = row.start_x, row.start_y, None
        elif any(
            each.type in (*_DUELS, "foul_won")
            and each.player_id == row.player_id
            and abs(each.seconds - row.seconds) <= _SAME_MOMENT_SECONDS
            for each in (*before, *rows[at + 1 : at + 5])
        ):
            row.type = None
        elif played and played.type == "pass" and not played.success and played.team_id != row.team_id:
            if dist(_place(played), _place(row)) <= _BLOCK_METRES:
                row.type, row.success = "block", True
            elif id(played) in low_passes:
                row.type = "interception"
    rows[:] = [row for row in rows if row.type]


def _end_passes(rows: list[Row]) -> None:
    """A pass has no end of its own, and kloppy finds one only for most of those that arrive."""
    for row, following in pairwise(row for row in rows if row.start_x is not None):
        is_next = following.period == row.period and following.seconds - row.seconds <= LONGEST_PASS_SECONDS
        if row.type == "pass" and row.end_x is None and is_next and not following.restart:
            row.end_x, row.end_y = following.start_x, following.start_y


class SportecFeed(Feed):
    source = "sportec"
    wanted = "Sportec's events or match information"

    def describe(self, document: Document) -> FeedFile | None:
        if not is_xml(document):
            return None
        if events := document.findall("Event"):
            return FeedFile(
                "events", EVENTS, INFORMATION, key=events[0].attrib["MatchId"], events=len(events)
            )
        if (general := document.find("MatchInformation/General")) is None:
            return None
        home, _, away = general.get("Result", "").partition(":")
        return FeedFile(
            "lineups",
            INFORMATION,
            EVENTS,
            key=general.attrib["MatchId"],
            kickoff=datetime.fromisoformat(general.attrib["KickoffTime"]),
            score=(int(home), int(away)) if away else None,
            competition=general.get("CompetitionName"),
            season=general.get("Season"),
            round=general.get("MatchDay"),
        )

    def convert(self, events: Document, lineups: Document) -> FeedMatch:
        from kloppy import sportec

        _in_order(events)
        # Events are placed on a pitch of the standard size, whatever the stadium's.
        lineups.find("MatchInformation/Environment").attrib.update(
            {"PitchX": f"{PITCH_LENGTH}", "PitchY": f"{PITCH_WIDTH}"}
        )
        dataset = sportec.load_event(for_kloppy(events), for_kloppy(lineups), coordinates="sportec")
        teams = {each.player_id: team.team_id for team in dataset.metadata.teams for each in team.players}
        played = mapping.played(dataset, amender := _SportecAmender(events, teams))
        _end_passes(played.rows)
        _name_touches(played.rows, amender.low_passes)
        on_the_left: dict[int, str] = {}
        for period, kick_off in enumerate(events.iterfind("Event/KickOff[@GameSection]"), 1):
            changed_ends = next(team for team in played.teams if team != on_the_left.get(period - 1))
            on_the_left[period] = kick_off.get("TeamLeft", changed_ends)
        for row in played.rows:
            if row.team_id != on_the_left[row.period]:
                mapping.turn_round(row)
        played.rows += (
            Row(period.id, period.duration.total_seconds(), type="period_end", success=True)
            for period in dataset.metadata.periods
            if period.end_timestamp
        )
        played.rows.sort(key=lambda row: row.period)
        codes = {each.get("PersonId"): each.get("PlayingPosition") for each in lineups.iter("Player")}
        formations = {team.get("TeamId"): as_formation(team.get("LineUp")) for team in lineups.iter("Team")}
        for player in played.players:
            player.formation = formations.get(player.team_id) if player.started else None
            if player.started and not player.position:
                player.position, player.side = _POSITIONS.get(codes[player.player_id], (None, None))
        return played
