"""Sportec's feeds through kloppy."""

from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise

from xt_resources.sources.feeds import mapping
from xt_resources.sources.feeds.documents import Document, for_kloppy, is_xml
from xt_resources.sources.feeds.feed import About, Feed, Played, Row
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


def _duel(row: Row, duel: dict[str, str]) -> list[Row]:
    """Sportec names both players in one event."""

    def by(who: str, kind: str, success: bool) -> Row:
        team, player = duel.get(f"{who}Team"), duel.get(who)
        return Row(
            row.period, row.seconds, team, player, kind if team else None, success, row.start_x, row.start_y
        )

    is_won_over = duel.get("PossessionChange") == "true"
    if duel.get("Type") == "air":
        return [by("Winner", "aerial", True), by("Loser", "aerial", False)]
    if duel.get("WinnerRole") == "withBallControl":
        is_beaten = (
            duel.get("WinnerResult") == "dribbledAround" or duel.get("DribbleEvaluation") == "successful"
        )
        return [by("Winner", "take_on", True), by("Loser", "challenge", False)] if is_beaten else []
    if duel.get("LoserRole") == "withBallControl":
        lost = "take_on" if "DribbleEvaluation" in duel else "dispossessed"
        return [by("Loser", lost, False), by("Winner", "tackle", is_won_over)]
    return [by("Winner", "duel", True), by("Loser", "duel", False)]


class _Amender:
    """Its rows are still on the pitch as the camera sees it."""

    def __init__(self, events: Document) -> None:
        self.crosses = {event.get("EventId") for event in events if event.find(".//Cross") is not None}

    def __call__(self, row: Row, event: mapping.Event) -> Iterator[Row]:
        raw = event.raw_event
        if event.event_name == "TacklingGame":
            yield from _duel(row, raw)
            return
        if row.type == "pass":
            row.is_cross = event.event_id in self.crosses
            row.is_long_ball = raw.get("Distance") == "long"
            row.is_through_ball = raw.get("Direction") == "throughBall" and not row.restart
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


def _end_passes(rows: list[Row]) -> None:
    """A pass has no end of its own, and kloppy finds one only for most of those that arrive."""
    for row, following in pairwise(row for row in rows if row.start_x is not None):
        is_next = following.period == row.period and following.seconds - row.seconds <= LONGEST_PASS_SECONDS
        if row.type == "pass" and row.end_x is None and is_next and not following.restart:
            row.end_x, row.end_y = following.start_x, following.start_y


class SportecFeed(Feed):
    source = "sportec"
    wanted = "Sportec's events or match information"

    def describe(self, document: Document) -> About | None:
        if not is_xml(document):
            return None
        if events := document.findall("Event"):
            return About("events", EVENTS, INFORMATION, key=events[0].attrib["MatchId"], events=len(events))
        if (general := document.find("MatchInformation/General")) is None:
            return None
        home, _, away = general.get("Result", "").partition(":")
        return About(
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

    def convert(self, events: Document, lineups: Document) -> Played:
        from kloppy import sportec

        _in_order(events)
        # Events are placed on a pitch of the standard size, whatever the stadium's.
        lineups.find("MatchInformation/Environment").attrib.update(
            {"PitchX": f"{PITCH_LENGTH}", "PitchY": f"{PITCH_WIDTH}"}
        )
        dataset = sportec.load_event(for_kloppy(events), for_kloppy(lineups), coordinates="sportec")
        played = mapping.played(dataset, _Amender(events))
        _end_passes(played.rows)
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
        for player in played.players:
            if player.started and not player.position:
                player.position, player.side = _POSITIONS.get(codes[player.player_id], (None, None))
        return played
