"use strict";
// The opposition report's tables of pressure, which few providers record.

function pressurePanels(view, { noun }) {
  const share = (name, title) => ({ name, title, look: "number", cell: (row) => percent(row[name]) });
  const usual = (name) => share(name, noun === "league" ? "League" : "All");
  const pressing = (id, title, splits) =>
    listed(
      id,
      title,
      view.pressing?.filter((row) => splits.includes(row.split)),
      [
        { title: "", look: "unbroken", cell: (row) => capital(row.part) },
        number("per_match", "A match", 1),
        share("share", "Share"),
        usual("league_share"),
        { ...share("won_share", "Won"), meaning: "They had the ball within five seconds" },
        usual("league_won_share"),
      ],
    );
  const pressed = listed("pressed", "Their passes under pressure", view.pressed, [
    { title: "From", cell: (row) => capital(row.part) },
    share("pressed_share", "Pressed"),
    usual("league_pressed_share"),
    share("completed_share", "Completed"),
    usual("league_completed_share"),
    share("unpressed_completed_share", "If not pressed"),
  ]);
  return columns(
    panel(pressing("press-where", "Where they press", ["third", "flank"]), pressed),
    panel(pressing("press-when", "When they press", ["minutes", "score", "moment"])),
  );
}
