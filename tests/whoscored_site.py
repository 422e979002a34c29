"""WhoScored's routes on loopback, built around any matches.

with WhoScoredSite() as site:
    site.add("premier-league", "2022-23", simulated(rounds=2))  # {id: matchCentreData as bytes or a Path}
    site.add("premier-league", "2022-23", later_ones, status=NOT_STARTED)  # Add again to play them.
    site.fail_league("la-liga")  # Until site.mend(). See Site for other faults.
    (home / "xt.toml").write_text(site.settings())
"""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec

from tests.site import Reply, Site
from xt_resources.sources.simulated.season import simulate_season

NOT_STARTED, IN_PLAY, FINISHED = 1, 3, 6
IDS = {
    "premier-league": (252, 2),
    "la-liga": (206, 4),
    "bundesliga": (81, 3),
    "serie-a": (108, 5),
    "ligue-1": (74, 22),
}


def simulated(league="premier-league", season="2022-23", teams=4, rounds=None):
    return {match.id: match.json for match in simulate_season(league, season, teams, rounds=rounds)}


def match_page(match_id, data, ids=(252, 2), season="2022-23"):
    """With `data` None, the page of a match without event coverage."""
    body = b"" if data is None else b"matchCentreData: " + data + b",\n matchCentreEventTypeJson: {},"
    head = f"""<!DOCTYPE html><html><head><meta charset="utf-8"><title>A match</title></head><body>
        <script>var wsAds = {{ matchId: '' }};</script><img src="/advert.png">
        <div id="breadcrumb-nav"><a href="/Regions/{ids[0]}/Tournaments/{ids[1]}/Seasons/1/a-league">
            A League - {_label(season)}
        </a></div>
        <script>require.config.params["args"] = {{
            matchId:{match_id},
            """
    return head.encode() + body + b"\n formationIdNameMappings:{} };</script></body></html>"


def _label(season):
    return f"{season[:4]}/{int(season[:4]) + 1}" if "-" in season else season


class _Team(msgspec.Struct):
    teamId: int
    name: str


class _Head(msgspec.Struct):
    startTime: datetime
    home: _Team
    away: _Team


def _bytes(data):
    return data.read_bytes() if isinstance(data, Path) else data


@dataclass
class Listed:
    league: str
    season: str
    stage: int
    status: int
    head: _Head
    data: object  # Set it to change what the match's page holds.


class WhoScoredSite(Site):
    def __init__(self):
        super().__init__({"/robots.txt": "User-agent: *\nDisallow: /accounts/\n"})
        self.ids = dict(IDS)
        self.matches = {}
        self.seasons = []  # Leagues and seasons. A season's id is its place here, from 1.

    def add(self, league, season, matches, status=FINISHED, stage=0):
        if (league, season) not in self.seasons:
            self.seasons.append((league, season))
        for match_id, data in matches.items():
            head = msgspec.json.decode(_bytes(data), type=_Head)
            shown = data if status == FINISHED else b"null"
            self.matches[match_id] = Listed(league, season, stage, status, head, shown)

    def fail_league(self, league, reply=None):
        self.block(r"(?i)/regions/{}/tournaments/{}\b".format(*self.ids[league]), reply or Reply(status=500))

    def match_pages(self):
        return [int(path.split("/")[2]) for path in self.asked("^/matches/")]

    def settings(self, http=None, **whoscored):
        """The text of an `xt.toml` that fetches from here, with no pauses and no cached fixtures."""
        sections = {
            "http": {"pause_seconds": 0, "retries": 1} | (http or {}),
            "whoscored": {"base_url": self.url, "fixtures_hours": 0} | whoscored,
        }
        return "".join(
            f"[{name}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in values.items())
            for name, values in sections.items()
        )

    def answer(self, request):
        path = request.path.lower()
        if request.path in self.routes:
            return self.routes[request.path]
        if (found := re.fullmatch(r"/matches/(\d+)/live", path)) and int(found[1]) in self.matches:
            match = self.matches[int(found[1])]
            return match_page(int(found[1]), _bytes(match.data), self.ids[match.league], match.season)
        if found := re.fullmatch(r"/tournaments/(\d+)/data/\?d=(\d{6})", path):
            return self._month(*divmod(int(found[1]), 100), found[2])
        found = re.match(r"/regions/(\d+)/tournaments/(\d+)(?:/seasons/(\d+))?(?:/stages/(\d+))?", path)
        for league, ids in self.ids.items():
            if found and ids == (int(found[1]), int(found[2])):
                return self._page(league, int(found[3] or 0), found[4] and int(found[4]) % 100)
        return Reply(status=404)

    def _listed(self, season_id):
        place = self.seasons[season_id - 1] if season_id else None
        return {key: match for key, match in self.matches.items() if (match.league, match.season) == place}

    def _month(self, season_id, stage, month):
        matches = [
            {
                "id": match_id,
                "status": match.status,
                "startTimeUtc": f"{match.head.startTime.isoformat()}Z",
                "homeTeamId": match.head.home.teamId,
                "homeTeamName": match.head.home.name,
                "awayTeamId": match.head.away.teamId,
                "awayTeamName": match.head.away.name,
                "matchIsOpta": False,  # As the site is reported to say of matches with Opta events.
            }
            for match_id, match in self._listed(season_id).items()
            if match.stage == stage and f"{match.head.startTime:%Y%m}" == month
        ]
        return {"tournaments": [{"matches": matches}] if matches else []}

    def _page(self, league, season_id, stage):
        base = "/Regions/{}/Tournaments/{}/Seasons".format(*self.ids[league])
        seasons = [(at, season) for at, (name, season) in enumerate(self.seasons, 1) if name == league]
        options = "".join(
            f'<option value="{base}/{at}/A-League">{_label(season)}</option>'
            for at, season in seasons or [(0, "1999-00")]
        )
        page = f'<html><body><select id="seasons" name="seasons">{options}</select>'
        matches = self._listed(season_id).values()
        links = {
            match.stage: f"{base}/{season_id}/Stages/{season_id * 100 + match.stage}" for match in matches
        }
        if len(links) > 1:
            options = "".join(
                f'<option value="{link}/Show/A-League">A stage</option>' for link in links.values()
            )
            page += f'<select id="stages">{options}</select>'
        if links:
            stage = max(links) if stage is None else stage  # The site may open on a play-off.
            mask = defaultdict(lambda: defaultdict(dict))
            for day in (match.head.startTime for match in matches if match.stage == stage):
                mask[day.year][day.month - 1][day.day] = 1
            written = re.sub(r'[" ]', "", json.dumps(mask))
            page += f'<a href="{links[stage]}/Fixtures/A-League">Fixtures</a>'
            page += f"<script>var wsCalendar = {{\n mask:{written},\n min: new Date() }};</script>"
        return page + "</body></html>"
