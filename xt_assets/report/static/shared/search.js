"use strict";
// Finding any player or team, in any season.

const MOST_FOUND = 8;
let searchBoxes = 0;
let everyone;

/** As in `names.py`, Müller is also typed Mueller, and De Bruyne as Debruyne. */
const runTogether = (text) => text.replace(/[\s\-.]+/g, "").replace(/(?<=[aou])e/g, "");
const wordsOf = (text) => text.split(/[\s\-.]+/).filter(Boolean);

/** One entry for each player and team, with its seasons as `xt.held` orders them: leagues first, and the latest first. */
async function loadEveryone() {
  const place = (row) => xt.held.indexOf(heldOf(row.league, row.season));
  const { names, full_names, spellings } = await load("search/all");
  const [ofPlayer, ofTeam] = [full_names, spellings].map(
    (pairs) => new Map(pairs.map(([key, others]) => [key, plain(others.join(" "))])),
  );
  const rows = names.map((row) => ({ ...row, who: `${row.kind} ${row.source} ${row.id}` }));
  return [...groups(rows, "who").values()].map((seasons) => {
    const [{ kind, id }] = seasons;
    const known = unique(seasons.map((row) => row.name));
    const spelt = kind === "team" ? known.map((name) => ofTeam.get(name)) : [];
    const name = plain([...known, ...spelt].join(" "));
    const clubs = (row) => row.club?.split(" / ").flatMap((club) => [club, ofTeam.get(club)]) ?? [];
    return {
      seasons: seasons
        .sort((a, b) => place(a) - place(b))
        .map((row) => ({
          ...row,
          ranking: rankingOf(row.league, row.season),
          where: plain([...clubs(row), leagueName(row.league), row.season].join(" ")),
        })),
      words: wordsOf(name),
      joined: runTogether(name),
      fullName: kind === "player" ? wordsOf(ofPlayer.get(id) ?? "") : [],
      minutes: total(seasons, "minutes"),
    };
  });
}

/** A load that failed is tried again the next time. */
function whenLoaded() {
  everyone ??= loadEveryone().catch((error) => {
    everyone = undefined;
    throw error;
  });
  return everyone;
}

/** How well a word fits a name. A full name counts least, as many who are never called Silva have it in theirs. */
function fitOf(entry, word) {
  const fit = (own, part) => (own === part ? 3 : own.startsWith(part) ? 2 : Number(own.includes(part)));
  const fits = wordsOf(word).map((part) =>
    Math.max(
      ...entry.words.map((own) => fit(own, part)),
      ...entry.fullName.map((own) => fit(own, part) / 4),
      entry.joined.includes(runTogether(part)) ? 0.5 : 0,
    ),
  );
  return fits.length ? Math.min(...fits) : 0;
}

/**
 * Every word must be in the name, club, league or season, and one in the name. Whole words come first.
 * Of the seasons that fit, it gives the `preferred` one, or else the latest.
 */
async function findNames(text, kinds, preferred) {
  const typed = plain(text)
    .replace(/(\d)\/(\d)/g, "$1-$2")
    .split(/\s+/)
    .filter(Boolean);
  const words = typed.filter((word) => typed.length === 1 || !/^(a?fc|cf)$/.test(word));
  const found = (await whenLoaded()).flatMap((entry) => {
    const fits = words.map((word) => fitOf(entry, word));
    if (!fits.some(Boolean)) return [];
    const seasons = entry.seasons.filter(
      (each) => kinds.includes(each.kind) && words.every((word, at) => fits[at] || each.where.includes(word)),
    );
    const season = seasons.find((each) => each.ranking === preferred) ?? seasons[0];
    const score = fits.reduce((sum, fit) => sum + fit, 0);
    return season ? [{ ...season, score, career: entry.minutes, isNarrowed: !fits.every(Boolean) }] : [];
  });
  return found
    .sort((a, b) => b.score - a.score || (b.kind === "team") - (a.kind === "team") || b.career - a.career)
    .slice(0, MOST_FOUND);
}

/** `pick` is given the `kind`, `id`, `name` and `ranking` of what the reader chose. `preferred` gives a season's key. */
function searchBox(label, pick, kinds = ["player", "team"], preferred = () => undefined) {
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
  function draw(none = "No such name is held here.") {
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
        : html("li", { class: "none" }, none),
    );
    list.hidden = false;
    fill(input, { "aria-expanded": "true", "aria-activedescendant": `${id}-${at}` }, []);
  }
  async function look() {
    const text = input.value;
    if (!text.trim()) return close();
    const names = await findNames(text, kinds, preferred()).catch(() => undefined);
    if (text !== input.value) return;
    [found, at] = [names ?? [], 0];
    draw(names ? undefined : "The names could not be loaded. Type again, or reload the page.");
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
    // Any failure is told when the reader types.
    focus: () => whenLoaded().catch(() => {}),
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
