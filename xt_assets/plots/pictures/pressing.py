"""A map of pressure, and line-breaking passes."""

from collections import Counter

from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize

from xt_assets.plots.colours import apart_from
from xt_assets.plots.pitch import direction, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.pressure.maps import RecordedMap
from xt_assets.questions.words import counted
from xt_resources.tables.matches import PITCH_LENGTH

MOST_ARROWS = 60


def _sheet(kind: str, title: str, subject: Subject, what: str) -> Sheet:
    whose = "" if subject.kind == "team" else f"{subject.teams}. "
    name = f"{kind} {subject.name[:40]} {subject.occasion}"
    return Sheet(name, f"{subject.name}: {title}", f"{whose}{subject.when}. {what}.")


def pressure_map(subject: Subject, answer: RecordedMap) -> Sheet:
    zones = answer.frame()
    total = int(zones["pressures"].sum())
    sheet = _sheet("pressure", "pressing", subject, f"{counted(total, 'pressure')}, by where they were made")
    parts = {
        "In the final third": zones.filter(zones["x0"] >= PITCH_LENGTH * 2 / 3)["pressures"],
        "Counterpressing": zones["counterpressures"],
        "Ball won in 5 s": zones["regains"],
    }
    shares = {name: f"{int(part.sum()) / total:.0%}" for name, part in parts.items() if part.sum()}
    sheet.figures({"Per 90": f"{90 * total / max(answer.minutes, 1):.1f}"} | shares)
    (panel,) = pitches(sheet)
    counts = zones["pressures"].to_numpy().astype(float)
    colours = ScalarMappable(Normalize(0, max(counts.max(), 1)), theme.amounts_of(subject.teams))
    panel.number(zones, [f"{each:.0f}" for each in counts], panel.fill(zones, counts, colours))
    direction(sheet)
    return sheet.finish(answer.caption, "A pressure is a player closing down the opponent on the ball.")


def line_breaks(subject: Subject, answer: RecordedMap) -> Sheet:
    passes = answer.records()
    what = counted(len(passes), "line-breaking pass", "line-breaking passes")
    sheet = _sheet("line-breaks", "breaking lines", subject, what)
    sheet.figures(
        {
            "Per 90": f"{90 * len(passes) / max(answer.minutes, 1):.1f}",
            "Opponents passed": str(sum(each["opponents_taken_out"] for each in passes)),
        }
    )
    own = theme.colour_of(subject.teams)
    colours = {True: apart_from([own], [theme.accent, theme.main, theme.ink]), False: own}
    names = {True: "Received between the lines", False: "Others"}
    sheet.key([(names[each], {"color": colour, "lw": 1.8}) for each, colour in colours.items()])
    (panel,) = pitches(sheet)
    for each in passes[-MOST_ARROWS:]:
        ends = (each["start_x"], each["start_y"]), (each["end_x"], each["end_y"])
        panel.arrow(*ends, 1.2, color=colours[each["is_between_lines"]], alpha=0.85)
    direction(sheet)
    who, how = ("player", "by") if subject.kind == "team" else ("receiver", "to")
    most = Counter(each[who] for each in passes if each[who]).most_common(3)
    return sheet.finish(
        answer.caption,
        f"Most were {how} {', '.join(f'{name} ({count})' for name, count in most)}." if most else "",
        f"The {MOST_ARROWS} that ended nearest to goal are drawn." if len(passes) > MOST_ARROWS else "",
        "Each went 10% nearer to goal, through a line of opponents whom the camera saw, or behind their last.",
    )
