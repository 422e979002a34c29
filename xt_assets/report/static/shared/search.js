"use strict";
// Finding any player or team, in any season.

const MOST_FOUND = 8;
let searchBoxes = 0;
let everyone;

/** One entry for each player and team, with its seasons as `xt.held` orders them: leagues first, and the latest first. */
async function loadEveryone() {
  const place = (row) => xt.held.indexOf(heldOf(row.league, row.season));
  const rows = (await load("search/all")).map((row) => ({ ...row, who: `${row.kind} ${row.source} ${row.id}` }));
  return [...groups(rows, "who").values()].map((seasons) => ({
    seasons: seasons
      .sort((a, b) => place(a) - place(b))
      .map((row) => ({
        ...row,
        ranking: rankingOf(row.league, row.season),
        words: plain(`${row.name} ${row.club ?? ""} ${leagueName(row.league)} ${row.season}`),
      })),
    words: plain(seasons[0].name).split(/[\s\-.]+/),
    minutes: total(seasons, "minutes"),
  }));
}

/** Every word must be in the name, club, league or season, and one in the name. Whole words come first. */
async function findNames(text, kinds) {
  const words = plain(text)
    .replace(/(\d)\/(\d)/g, "$1-$2")
    .split(/\s+/)
    .filter(Boolean);
  const fit = (own, word) => (own === word ? 3 : own.startsWith(word) ? 2 : Number(own.includes(word)));
  everyone ??= loadEveryone();
  const found = (await everyone).flatMap((entry) => {
    const season = entry.seasons.find(
      (each) => kinds.includes(each.kind) && words.every((word) => each.words.includes(word)),
    );
    const score =
      season &&
      words.reduce(
        (sum, word) =>
          sum +
          Math.max(
            ...word
              .split(/[-.]/)
              .filter(Boolean)
              .flatMap((part) => entry.words.map((own) => fit(own, part))),
            0,
          ),
        0,
      );
    return score ? [{ ...season, score, career: entry.minutes }] : [];
  });
  return found
    .sort((a, b) => b.score - a.score || (b.kind === "team") - (a.kind === "team") || b.career - a.career)
    .slice(0, MOST_FOUND);
}

/** `pick` is given the `kind`, `id`, `name` and `ranking` of what the reader chose. */
function searchBox(label, pick, kinds = ["player", "team"]) {
  const id = `found-${++searchBoxes}`;
  const list = html("ul", { id, role: "listbox", "aria-label": label, hidden: "" });
  let [found, at] = [[], 0];
  const close = () => {
    list.hidden = true;
    input.setAttribute("aria-expanded", false);
  };
  const choose = (entry) => {
    input.value = "";
    close();
    pick(entry);
  };
  function draw() {
    const beneath = (each) => [
      each.club ?? leagueName(each.league),
      capital(each.role),
      seasonName(heldOf(each.league, each.season)),
    ];
    show(
      list,
      found.length
        ? found.map((each, index) =>
            html(
              "li",
              // Before the box loses its focus, which closes the list.
              {
                id: `${id}-${index}`,
                role: "option",
                "aria-selected": String(index === at),
                mousedown: (event) => {
                  event.preventDefault();
                  choose(each);
                },
              },
              html("b", {}, each.name),
              html("small", {}, beneath(each).filter(Boolean).join(" · ")),
            ),
          )
        : html("li", { class: "none" }, "No such name is held here."),
    );
    list.hidden = false;
    fill(input, { "aria-expanded": "true", "aria-activedescendant": `${id}-${at}` }, []);
  }
  async function look() {
    const text = input.value;
    if (!text.trim()) return close();
    const names = await findNames(text, kinds);
    if (text !== input.value) return;
    [found, at] = [names, 0];
    draw();
  }
  let looking;
  const input = html("input", {
    type: "search",
    role: "combobox",
    placeholder: label,
    "aria-label": label,
    "aria-controls": id,
    "aria-expanded": "false",
    autocomplete: "off",
    spellcheck: "false",
    focus: () => (everyone ??= loadEveryone()),
    input: () => (looking = look()),
    blur: close,
    async keydown(event) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Escape") close();
      if (step || event.key === "Enter") event.preventDefault();
      await looking;
      if (list.hidden || !found.length) return;
      if (step) {
        at = (at + step + found.length) % found.length;
        draw();
      }
      if (event.key === "Enter") choose(found[at]);
    },
  });
  return html("div", { class: "search", role: "search" }, input, list);
}

show(
  "#finder",
  searchBox("Find a player or team", ({ kind, id, ranking, source }) => {
    location.href = address(kind, { id, season: ranking, source });
  }),
);
