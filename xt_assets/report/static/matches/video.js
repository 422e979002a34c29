"use strict";
// The reader's own video of the match. The browser reads it from their disk, and nothing leaves it.
// A click on anything with `data-watch`, which names an action or a first and a last, plays that.

const PERIODS = [
  ["First half", 0],
  ["Second half", 45],
  ["Extra time", 90],
  ["Extra time, second half", 105],
];
const isRun = (action) => /^(Carry|Take-on)/.test(action.action);

const watchButton = (...numbers) =>
  html("button", { type: "button", class: "watch", "aria-label": "Watch", "data-watch": numbers.join(" ") });
const watchPlayerButton = (row) =>
  html("button", { type: "button", class: "watch", "aria-label": "List actions", "data-actions-of": row.player_id });

/** Reads `1:40`, `1:02:05.5` or seconds, as `xt clips --starts` does. Anything else is NaN. */
function readTime(text) {
  const [, sign, clock] = /^(-?)(\d+(?::[0-5]\d){0,2}(?:\.\d+)?)$/.exec(text.trim()) ?? [];
  return clock ? (sign ? -1 : 1) * clock.split(":").reduce((sum, part) => 60 * sum + Number(part), 0) : Number.NaN;
}

function asTime(time) {
  const tenths = Math.round(10 * Math.abs(time));
  const seconds = (tenths % 600) / 10;
  return `${time < 0 ? "-" : ""}${Math.floor(tenths / 600)}:${seconds < 10 ? "0" : ""}${seconds}`;
}

/** The match's actions in turn, from what `play.py` cut them down to. */
function actionsOf(own) {
  const xg = new Map(own.shots.map((shot) => [shot.action_no, shot.xg]));
  let tenths = 0;
  return own.play.map(({ actor, kind, tenths_later, xt_thousandths }, at) => {
    tenths += tenths_later;
    const { period } = own.periods.findLast((each) => each.action_no <= at + 1);
    const chance = xg.get(at + 1);
    const worth = chance ? `${fixed(chance, 2)} xG` : xt_thousandths ? `${signed(xt_thousandths / 1000, 3)} xT` : "";
    return {
      ...own.actors[actor],
      ...own.kinds[kind],
      action_no: at + 1,
      period,
      seconds: tenths / 10,
      clock: asTime(60 * PERIODS[period - 1][1] + Math.floor(tenths / 10)),
      isShot: xg.has(at + 1),
      worth,
    };
  });
}

/** The starts as they were typed, by period. They are this browser's alone, as another reader has another video. */
function keptStarts(match) {
  const key = `xt-starts ${match.source} ${match.page_id} ${match.kickoff.slice(0, 10)}`;
  const starts = {};
  try {
    Object.assign(starts, JSON.parse(localStorage.getItem(key)));
  } catch {} // A browser may keep nothing.
  function keep() {
    try {
      localStorage.setItem(key, JSON.stringify(starts));
    } catch {}
  }
  return { starts, keep };
}

/** The picture, which stays in a corner of the window once the page has scrolled past it. */
function makeScreen() {
  const video = html("video", { controls: "", playsinline: "" });
  const said = html("p", { id: "watching", role: "status" });
  const say = (text) => show(said, text);
  const frame = html("div", { class: "screen" }, video, html("div", {}, said));
  const node = html("div", { class: "stage" }, frame);
  let [files, part, playing, queue] = [[], 0, null, []];

  function stop() {
    video.pause();
    frame.classList.remove("follows");
  }
  said.after(html("button", { type: "button", click: stop }, "Close"));
  new IntersectionObserver(([seen]) => node.classList.toggle("passed", seen.intersectionRatio < 0.5), {
    threshold: 0.5,
  }).observe(node);

  function load(wanted) {
    URL.revokeObjectURL(video.src);
    part = wanted;
    video.src = URL.createObjectURL(files[part]);
  }
  /** Shows the file that has a period, and says whether that was showing already. */
  function turnTo(period) {
    const wanted = Math.min(period, files.length) - 1;
    if (wanted === part) return true;
    load(wanted);
    return false;
  }
  function play([clip, ...rest]) {
    frame.classList.add("follows");
    video.pause();
    [playing, queue] = [null, rest];
    if (Number.isNaN(clip.start)) return say(`Mark the kick-off first: ${PERIODS[clip.period - 1][0].toLowerCase()}.`);
    const isLoaded = turnTo(clip.period);
    if (clip.end <= 0 || (isLoaded && clip.start >= video.duration))
      return say("That is outside this video. Check the kick-offs.");
    playing = clip;
    say(clip.label);
    video.currentTime = Math.max(clip.start, 0);
    video.play().catch(() => {}); // A later click may interrupt it.
  }
  video.addEventListener("seeking", () => {
    // Someone who drags the picture elsewhere has left the clip.
    if (playing && (video.currentTime < playing.start - 1 || video.currentTime > playing.end + 1)) playing = null;
  });
  video.addEventListener("timeupdate", () => {
    if (!playing || video.seeking || (video.currentTime < playing.end && !video.ended)) return;
    playing = null;
    if (queue.length) play(queue);
    else video.pause();
  });
  video.addEventListener("error", () => say("This browser cannot play that file. Convert it to MP4 with H.264."));

  function open(chosen) {
    files = [...chosen].sort((one, other) => byText(one.name, other.name));
    playing = null;
    load(0);
    say(`${files.map((file) => file.name).join(", ")}. Pause at each kick-off, and press Mark.`);
  }
  return { node, video, say, play, open, turnTo };
}

/** A line for each period: where it starts, typed or taken from the picture. */
function kickOffs(own, actions, screen, { starts, keep }) {
  const command = html("p", { class: "note" });
  function showCommand() {
    const times = own.periods.map(({ period }) => readTime(starts[period] ?? ""));
    const typed = `xt clips --match ${own.match.match_id} ${times.map((time) => `--starts ${asTime(time)}`).join(" ")}`;
    show(command, !times.some(Number.isNaN) && ["To use these in a reel or in Sportscode: ", html("code", {}, typed)]);
  }
  const lines = own.periods.map(({ period, action_no }) => {
    const [name] = PERIODS[period - 1];
    const box = html("input", { id: `start-${period}`, placeholder: "1:40", value: starts[period], input: changed });
    function changed() {
      starts[period] = box.value;
      box.setAttribute("aria-invalid", String(box.value !== "" && Number.isNaN(readTime(box.value))));
      keep();
      showCommand();
    }
    function mark() {
      if (!screen.turnTo(period)) return screen.say(`${name}: pause at the kick-off, and press Mark again.`);
      box.value = asTime(screen.video.currentTime);
      changed();
    }
    const late = actions[action_no - 1].seconds;
    return [
      html("label", { for: box.id }, name),
      box,
      html("button", { type: "button", id: `mark-${period}`, click: mark }, "Mark"),
      late > own.margins.before &&
        html(
          "small",
          {},
          `Its first action is timed at ${whole(late)} s. If clips come late, start that much earlier.`,
        ),
    ];
  });
  showCommand();
  return [html("h3", {}, "Kick-offs"), html("div", { class: "kick-offs" }, lines), command];
}

/** Anyone's actions, of one kind or of all. At first it lists the shots. */
function actionList(own, actions, playAll) {
  const option = (value, text) => html("option", { value }, text);
  const squad = (side) =>
    html(
      "optgroup",
      { label: own.match[`${side}_team`] },
      option(side, `All of ${own.match[`${side}_team`]}`),
      own.players
        .filter((row) => row.team_id === own.match[`${side}_team_id`])
        .map((row) => option(row.player_id, row.player)),
    );
  const kindOf = (action) => action.action.split(",")[0];
  const kinds = unique(own.kinds.map(kindOf)).sort(byText);
  const who = html("select", { id: "watch-who", "aria-label": "Player" }, option("", "Everyone"), SIDES.map(squad));
  const what = html(
    "select",
    { id: "watch-what", "aria-label": "Action" },
    option("shots", "Shots and goals"),
    option("", "All actions"),
    kinds.map((kind) => option(kind, kind)),
  );
  const list = html("ol", { id: "watch-list" });
  const chosen = () =>
    actions.filter(
      (each) =>
        ["", String(each.player_id), each.is_home ? "home" : "away"].includes(who.value) &&
        ["", kindOf(each), each.isShot && "shots"].includes(what.value),
    );
  const all = html("button", { type: "button", id: "watch-all", click: () => playAll(chosen()) });
  function draw() {
    const found = chosen();
    const line = (each) =>
      html(
        "button",
        { type: "button", "data-watch": each.action_no },
        [each.clock, own.nameOf(each), each.action, each.worth].map((text) => html("span", {}, text)),
      );
    show(list, found.length ? found.map((each) => html("li", {}, line(each))) : html("li", {}, "No such actions."));
    show(all, `Play ${whole(found.length)}`).disabled = !found.length;
  }
  function showPlayer(id) {
    [who.value, what.value] = [id, ""];
    draw();
  }
  who.addEventListener("change", () => (what.value === "shots" && Number(who.value) ? showPlayer(who.value) : draw()));
  what.addEventListener("change", draw);
  draw();
  return { nodes: [html("div", { class: "choices" }, who, what, all), list], showPlayer };
}

/** Fills the panel once, as the page is drawn again when the window changes, and the video must play on. */
function showVideoPanel(own) {
  const panel = find("#video");
  if (!own.play?.length || panel.firstChild) return;
  const [actions, kept, screen] = [actionsOf(own), keptStarts(own.match), makeScreen()];

  function clipOf(first, last = first) {
    const begins = readTime(kept.starts[last.period] ?? "");
    const next = actions[last.action_no];
    const runsUntil = isRun(last) && next?.period === last.period ? Math.min(next.seconds, last.seconds + 30) : 0;
    return {
      period: last.period,
      start: begins + Math.min(first.seconds, last.seconds) - own.margins.before,
      end: begins + Math.max(last.seconds, runsUntil) + own.margins.after,
      label: [`${last.clock} ${own.nameOf(last)}: ${last.action.toLowerCase()}`, last.worth].filter(Boolean).join(", "),
    };
  }
  function playAll(chosen) {
    const clips = [];
    for (const clip of chosen.map((action) => clipOf(action))) {
      const before = clips.at(-1);
      if (before?.period === clip.period && clip.start <= before.end) before.end = Math.max(before.end, clip.end);
      else clips.push(clip);
    }
    screen.play(clips);
  }
  const list = actionList(own, actions, playAll);
  const controls = html("div", {}, kickOffs(own, actions, screen, kept), list.nodes);
  const opened = html("div", { class: "viewing", hidden: "" }, screen.node, controls);

  function open({ target: { files } }) {
    if (!files.length) return;
    screen.open(files);
    opened.hidden = false;
    document.body.classList.add("has-video");
  }
  find("main").addEventListener("click", ({ target }) => {
    if (opened.hidden || target.closest("a")) return;
    const { watch, actionsOf: player } = target.closest("[data-watch], [data-actions-of]")?.dataset ?? {};
    if (watch) screen.play([clipOf(...watch.split(" ").map((number) => actions[number - 1]))]);
    if (player) {
      list.showPlayer(player);
      panel.scrollIntoView();
    }
  });
  const picker = html("input", { type: "file", id: "video-file", accept: "video/*,.mkv", multiple: "", change: open });
  const how =
    "Open your own video of this match, or a file for each half. Mark the kick-offs, then click any shot, move or " +
    "action to see it. The video stays on your computer.";
  show(panel, html("label", { class: "opening" }, html("b", {}, "Video"), html("small", {}, how), picker), opened);
  panel.hidden = false;
}
