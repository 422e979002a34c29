"use strict";
// What an opposition report says for the day of the match: home and away, red cards, formations and clips.

/** A table, or else a heading and the reason that it is empty. */
function listedOrWhy(view, name, title, wanted) {
  const why = view.if_empty[name];
  return why ? [html("h3", {}, title), html("p", { class: "note" }, why)] : listed(name, title, view[name], wanted);
}

function matchday(view, context) {
  const venues = listedOrWhy(view, "venues", "At home and away, per match", [
    { title: "Venue", cell: (row) => capital(row.venue) },
    { title: "W–D–L", look: "unbroken", cell: (row) => `${row.won}–${row.drawn}–${row.lost}` },
    number("points", "Points", 2),
    number("xg", "xG", 2),
    number("xg_against", "xG against", 2),
    number("xt", "xT", 2),
    { name: "possession_share", title: "Possession", look: "number", cell: (row) => percent(row.possession_share) },
  ]);
  const sentOff = listedOrWhy(view, "sent-off", "Just sent off, so perhaps suspended", [
    context.playerColumn,
    { title: "Match", cell: (row) => `${row.opponent}, ${shortDay(row.day)}` },
    number("matches_since", "Matches since"),
  ]);
  const formations = listedOrWhy(view, "formations", "Formations at kick-off", [
    { name: "formation", title: "Formation" },
    number("matches", "Matches"),
    { title: "Last used", cell: (row) => shortDay(row.last_used) },
  ]);
  return columns(panel(venues, sentOff), panel(formations));
}

function clipList(view, context) {
  if (!view.clips) return null;
  const moment = (clip) => {
    const match = view.matches.find((each) => each.match_id === clip.match_id);
    const when = `${match.opponent}, ${shortDay(match.day)}, ${clip.minute}′`;
    return html("li", {}, context.match(match, when), ` ${clip.player ?? "Unknown"}: ${clip.action.toLowerCase()}`);
  };
  const cards = [...groups(view.clips, "reason")].map(([reason, clips]) =>
    html("div", { class: "card" }, html("h3", {}, reason), html("ul", { class: "clips" }, clips.map(moment))),
  );
  const note = view.if_empty.clips ?? "The best examples of each. A match's page plays them from your own video.";
  return section(
    "Clips to watch",
    html("p", { class: "note" }, note),
    html("div", { id: "clips", class: "cards" }, cards),
  );
}
