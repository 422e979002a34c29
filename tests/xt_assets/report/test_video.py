"""Every clip of a real match with extra time holds its moment: in the XML, in the reel and in the browser.

The video shows its own clock, and each moment's true time is read from the provider's file.
"""

import json
import subprocess
from io import BytesIO
from types import SimpleNamespace

import pytest
from kloppy import sportscode

import expected_threat
from tests.clock_video import BITS, HEIGHT, STRIPE, as_clock, clocks, film, need_ffmpeg
from tests.command import query, xt
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

MATCH = 8656  # Croatia 2-1 England, with goals in three periods.
STARTS = {1: 100, 2: 3852, 3: 7125, 4: 8400}
TYPED = ("1:40", "1:04:12", "118:45", "8400")
STRIPES = f"""async () => {{
    const video = document.querySelector("video");
    video.pause();
    if (video.seeking) await new Promise((done) => video.addEventListener("seeked", done, {{ once: true }}));
    const canvas = new OffscreenCanvas({BITS * STRIPE}, {HEIGHT}).getContext("2d", {{ willReadFrequently: true }});
    canvas.drawImage(video, 0, 0);
    return Array.from({{ length: {BITS} }}, (_, bit) => canvas.getImageData({STRIPE} * bit + 2, 8, 1, 1).data[0]);
}}"""


@pytest.fixture(scope="module")
def filmed(shared_home, real_data, tmp_path_factory):
    need_ffmpeg()
    source = real_data / "statsbomb"
    events_file = source / f"events/{MATCH}.json"

    def fill(home):
        xt(home, "import", source / "matches", events_file, source / f"lineups/{MATCH}.json")
        xt(home, "build")

    home, truth = shared_home("extra-time", fill), {}
    for event in json.loads(events_file.read_bytes()):
        _, minutes, seconds = event["timestamp"].split(":")
        truth[event["id"]] = event["period"], int(60 * int(minutes) + float(seconds))
    lengths = {
        each: max(second for period, second in truth.values() if period == each) + 1 for each in STARTS
    }
    video = film(tmp_path_factory.mktemp("video") / "-i 'Croatia'; 100%d & $HOME.mp4", STARTS, lengths)
    xt(
        home,
        "clips",
        "--match",
        MATCH,
        *(word for time in TYPED for word in ("--starts", time)),
        "--video",
        video,
    )
    ids = query(home, "select action_no, provider_event_id from actions where provider_event_id is not null")
    when = {number: truth[given] for number, given in ids.rows()}
    return SimpleNamespace(home=home, video=video, when=when, lengths=lengths)


def chosen(filmed, test):
    return query(filmed.home, f"select action_no from actions where {test} order by 1")["action_no"].to_list()


def test_every_pass_and_shot_is_inside_its_clip_in_the_xml(filmed):
    shown = clocks(filmed.video)
    asked = ("--match", MATCH, "--type", "pass", "--type", "shot", "--before", 1, "--after", 1)
    xml = xt(filmed.home, "clips", *asked, "--format", "sportscode").stdout
    seen = [
        set(shown[int(code.timestamp.total_seconds()) : int(code.end_timestamp.total_seconds()) + 1])
        for code in sportscode.load(BytesIO(xml.encode())).codes
    ]
    moments = {filmed.when[number] for number in chosen(filmed, "type in ('pass', 'shot')")}
    assert {period for period, second in moments if second > (2700 if period < 3 else 900)} == set(STARTS)
    assert moments <= set().union(*seen) and all(moments & clip for clip in seen)


def test_each_chapter_of_the_reel_shows_its_shots(filmed, tmp_path):
    before, reel = filmed.video.read_bytes(), tmp_path / "-y shots: 50%.mp4"
    moments = expected_threat.open(filmed.home).clips(MATCH, reel=reel, section="moments")
    typed = ["ffprobe", "-v", "error", "-show_chapters", "-of", "json", f"file:{reel}"]
    chapters, shown = json.loads(subprocess.check_output(typed))["chapters"], clocks(reel)
    assert moments["action_no"].to_list() == chosen(filmed, "type = 'shot'")
    assert len(chapters) == moments["clip"].max()
    for moment in moments.iter_rows(named=True):
        chapter = chapters[moment["clip"] - 1]
        start, end = (round(float(chapter[name])) for name in ("start_time", "end_time"))
        assert filmed.when[moment["action_no"]] in shown[start + 3 : end - 3]
        assert moment["label"] in chapter["tags"]["title"]
    assert filmed.video.read_bytes() == before


def test_a_reel_joins_periods_that_are_files_of_their_own(filmed, tmp_path):
    (tmp_path / "xt.duckdb").write_bytes((filmed.home / "xt.duckdb").read_bytes())
    home, sound = expected_threat.open(tmp_path), ("-f", "lavfi", "-t", "1", "-i", "sine")
    files = [
        film(tmp_path / f"{period}.mkv", {period: 7}, filmed.lengths, *(sound if period == 2 else ()))
        for period in STARTS
    ]
    goals = home.clips(MATCH, type="goal", starts=[7] * 4, video=files, reel=tmp_path / "goals.mkv")
    assert {filmed.when[number] for number in goals["action_no"]} <= set(clocks(tmp_path / "goals.mkv"))
    with pytest.raises(XtError, match="own video"):
        home.clips(MATCH, reel=files[0])
    with pytest.raises(XtError, match="ends before every clip"):
        home.clips(MATCH, starts=[9000] * 4, reel=tmp_path / "late.mp4")
    files[0].write_text("no video")
    with pytest.raises(XtError, match="cannot be read as a video"):
        home.clips(MATCH, reel=tmp_path / "late.mp4")


def test_a_click_on_the_page_plays_its_moment(filmed, reader):
    page = reader.page

    def open_video():
        reader.open(Home(filmed.home), f"match-{MATCH}.html")
        page.set_input_files("#video-file", filmed.video)
        page.wait_for_function("document.querySelector('video').readyState >= 2")

    def assert_plays(control):
        number = int(control.get_attribute("data-watch").split()[0])
        control.dispatch_event("click")
        period, second = filmed.when[number]
        # Five seconds before a period's first moments, it is still the break.
        early = {(period, at) if at >= 0 else (0, 0) for at in range(second - 6, second - 1)}
        assert as_clock(reader.evaluate(STRIPES)) in early

    open_video()
    page.locator("#incidents .watch").first.click()
    assert "Mark the kick-off" in reader.text("#watching")
    for period, start in STARTS.items():
        reader.evaluate("(time) => { document.querySelector('video').currentTime = time }", start)
        page.click(f"#mark-{period}")
    assert "--starts 1:40 --starts 64:12 --starts 118:45 --starts 140:00" in reader.text("#video code")

    open_video()  # The browser has kept the marks.
    shots = page.locator("#shots .shot").all()
    assert len(shots) == len(chosen(filmed, "type = 'shot'"))
    for control in (*shots, *page.locator(".chain .watch, #goals tr").all()):
        if int(control.get_attribute("data-watch").split()[0]) in filmed.when:
            assert_plays(control)

    row = page.locator("#home tr", has_text="Modri")
    player_id = row.locator(".watch").get_attribute("data-actions-of")
    row.locator(".watch").click()
    listed = page.locator("#watch-list button")
    numbers = listed.evaluate_all("all => all.map((each) => Number(each.dataset.watch))")
    assert numbers == chosen(filmed, f"player_id = {player_id}")
    assert_plays(listed.last)

    # Played in turn, the goals stop where the command's last clip ends.
    page.select_option("#watch-who", "")
    page.select_option("#watch-what", "Goal")
    reader.evaluate("() => { document.querySelector('video').playbackRate = 8 }")
    page.click("#watch-all")
    end = expected_threat.open(filmed.home).clips(MATCH, type="goal")["video_end"][-1]
    page.wait_for_function("document.querySelector('video').paused")
    assert end - 0.1 <= reader.evaluate("document.querySelector('video').currentTime") < end + 20
    assert "Mandžukić" in reader.text("#watching")
