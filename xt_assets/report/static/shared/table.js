"use strict";
// Tables. A column has a `name` in the rows and a `title`, and may have `places` (it is a number), `plus` (it shows
// its sign), `cell` (it draws itself), `meaning`, `ascending` (low comes first) and a `look` (classes).

const PAGE_LENGTH = 25;

/** The rows in which every word typed is found, with or without accents. */
function searched(rows, text) {
  const words = plain(typed("search")).split(/\s+/).filter(Boolean);
  return words.length
    ? rows.filter((row) => {
        const found = plain(text(row));
        return words.every((word) => found.includes(word));
      })
    : rows;
}

/** Highest `name` first, with `rank`. Equal values share a rank, and go by name. */
function ranked(rows, name) {
  const who = (row) => row.player ?? row.team;
  const sorted = rows
    .filter((row) => Number.isFinite(row[name]))
    .sort((a, b) => b[name] - a[name] || (who(a) > who(b)) - (who(a) < who(b)) || a.player_id - b.player_id);
  let rank = 0;
  return sorted.map((row, at) => {
    if (at === 0 || row[name] !== sorted[at - 1][name]) rank = at + 1;
    return { ...row, rank };
  });
}

const RANK = { name: "rank", title: "#", places: 0, look: "rank" };
const LEAGUE = { name: "league", title: "League", look: "roomy unbroken", cell: (row) => leagueName(row.league) };
const PASSING = [
  { name: "passes", title: "Passes", places: 0 },
  { name: "completed_percent", title: "Completed %", places: 1 },
  { name: "expected_percent", title: "Expected %", places: 1 },
  { name: "over_expected", title: "Over expected", places: 1, plus: true },
  { name: "over_expected_per100", title: "Over expected per 100", places: 1, plus: true },
];

/** A figure with its percentile, and beneath it one of the other kind: as played, or the estimate. */
function bothFigures(places, first, second, secondName) {
  const written = ([value, percentile]) =>
    fixed(value, places) + (Number.isFinite(percentile) ? ` (${percentile})` : "");
  return [
    written(first),
    Number.isFinite(second[0]) && html("small", { class: "other" }, `${secondName} ${written(second)}`),
  ];
}

/** The columns of `PASSING`, over some thirds. */
function passingOver(thirds) {
  const [passes, completed] = [total(thirds, "passes"), total(thirds, "completed")];
  const expected = thirds.some((each) => each.expected_completed === null) ? NaN : total(thirds, "expected_completed");
  return {
    passes,
    completed_percent: (100 * completed) / passes,
    expected_percent: (100 * expected) / passes,
    over_expected: completed - expected,
    over_expected_per100: (100 * (completed - expected)) / passes,
  };
}

/** A column of bars from 0 for another column's values, with intervals where rows have `low` and `high`. */
function bars(rows, name, title = "") {
  const ends = rows.flatMap((row) => [row[name], row.low, row.high]).filter(Number.isFinite);
  const [least, most] = [Math.min, Math.max].map((pick) => ends.reduce((a, b) => pick(a, b), 0));
  const span = (look, from, to) => {
    const [left, width] = [Math.min(from, to) - least, Math.abs(to - from)].map((x) => (100 * x) / (most - least || 1));
    return html("i", { class: look, style: `left:${left}%;width:${width}%` });
  };
  const cell = (row) =>
    html(
      "div",
      { class: "bar", title: row.low == null ? null : `90% interval: ${fixed(row.low, 3)} to ${fixed(row.high, 3)}` },
      Number.isFinite(row[name]) && span(row[name] < 0 ? "below" : "above", 0, row[name]),
      row.low != null && span("interval", row.low, row.high),
    );
  return { title, look: "bars", cell };
}

function csvField(value) {
  if (Number.isInteger(value)) return value; // An id can have more digits than a figure needs.
  if (typeof value === "number") return Number.isFinite(value) ? Number(value.toPrecision(12)) : "";
  // A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
  const text = String(value ?? "").replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

function download(name, fields, rows) {
  const lines = [fields, ...rows.map((row) => fields.map((field) => row[field]))];
  const text = lines.map((line) => `${line.map(csvField).join(",")}\r\n`).join("");
  // The byte-order mark tells Excel that this is UTF-8.
  saveFile(`${name}.csv`, new Blob(["\ufeff", text], { type: "text/csv" }));
}

const isNumber = (column) => column.places !== undefined;

function cellOf(column, row) {
  const value = row[column.name];
  if (column.cell) return column.cell(row);
  if (!isNumber(column)) return value;
  if (column.places === 0 && !column.plus && Number.isFinite(value)) return whole(value);
  return (column.plus ? signed : fixed)(value, column.places);
}

/** Rows with no value go last, either way. */
function sortedBy(rows, column, isDescending) {
  const keyOf = (value) =>
    isNumber(column) ? (Number.isFinite(value) ? value : null) : value == null ? null : plain(String(value));
  const order = (a, b) => (a === null) - (b === null) || ((a > b) - (a < b)) * (isDescending ? -1 : 1);
  return rows
    .map((row) => [keyOf(row[column.name]), row])
    .sort(([a], [b]) => order(a, b))
    .map(([, row]) => row);
}

function pager(page, count, turn) {
  const pages = Math.ceil(count / PAGE_LENGTH);
  const button = (label, to) =>
    html("button", { type: "button", "data-at": label, disabled: to < 1 || to > pages, click: () => turn(to) }, label);
  const range = `${whole((page - 1) * PAGE_LENGTH + 1)} to ${whole(Math.min(page * PAGE_LENGTH, count))} of ${whole(count)}`;
  return (
    pages > 1 &&
    html("div", { class: "pager" }, button("Previous", page - 1), html("span", {}, range), button("Next", page + 1))
  );
}

/**
 * Fills a node, or the one with that id. Its sort and page are in the address: as `sort` and `page` if it is paged,
 * and else as `ID-sort`. `file` names its CSV, which `more` gives hidden columns and `also` the same value in every
 * row. `rowLook` gives a row's class.
 */
function showTable(place, options) {
  const {
    columns,
    rows,
    caption,
    file,
    also = {},
    more = [],
    empty = "No rows fit.",
    paging = true,
    rowLook,
  } = options;
  const box = typeof place === "string" ? find(`#${place}`) : place;
  const sortKey = paging ? "sort" : `${box.id}-sort`;
  const [, minus, sortName] = /^(-?)(.*)$/s.exec(state.get(sortKey) ?? "");
  const by = columns.find((column) => column.name === sortName);
  const sorted = by ? sortedBy(rows, by, Boolean(minus)) : rows;
  const page = Math.max(Math.min(parseInt(state.get("page"), 10) || 1, Math.ceil(rows.length / PAGE_LENGTH)), 1);
  const shown = paging ? sorted.slice((page - 1) * PAGE_LENGTH, page * PAGE_LENGTH) : sorted;

  function again(values) {
    const [focused, across] = [document.activeElement.dataset.at, box.querySelector(".scrolls").scrollLeft];
    remember(values);
    showTable(box, options);
    box.querySelector(".scrolls").scrollLeft = across;
    [...box.querySelectorAll("button")].find((each) => each.dataset.at === focused)?.focus({ preventScroll: true });
    if (values.page && box.getBoundingClientRect().top < 0) box.scrollIntoView();
  }
  function sortBy(column) {
    const isDescending = column === by ? !minus : isNumber(column) && column.name !== "rank" && !column.ascending;
    again({ [sortKey]: (isDescending ? "-" : "") + column.name, ...(paging && { page: "" }) });
  }
  function save() {
    const shared = { ...also, covers: find("#covers").textContent, credit: xt.credit };
    const fields = unique([...columns.map((column) => column.name).filter(Boolean), ...more, ...Object.keys(shared)]);
    download(
      file,
      fields,
      sorted.map((row) => ({ ...row, ...shared })),
    );
  }

  const look = (column) => [column.look, isNumber(column) && "number"].filter(Boolean).join(" ") || null;
  const heading = (column) =>
    html(
      "th",
      {
        class: look(column),
        scope: "col",
        title: column.meaning,
        "aria-sort": column === by && (minus ? "descending" : "ascending"),
      },
      column.name
        ? html("button", { type: "button", "data-at": column.name, click: () => sortBy(column) }, column.title)
        : column.title,
    );
  const line = (row) =>
    html(
      "tr",
      { class: rowLook?.(row) },
      columns.map((column) => html("td", { class: look(column) }, cellOf(column, row))),
    );
  const body = rows.length
    ? shown.map(line)
    : html("tr", {}, html("td", { class: "no-rows", colspan: columns.length }, empty));
  box.classList.add("table");
  return show(
    box,
    caption && html("p", { class: "caption" }, caption),
    html(
      "div",
      { class: "scrolls" },
      html("table", {}, html("thead", {}, html("tr", {}, columns.map(heading))), html("tbody", {}, body)),
    ),
    html(
      "div",
      { class: "beneath" },
      paging && pager(page, rows.length, (to) => again({ page: to })),
      file && html("button", { type: "button", class: "save", click: save }, "Download CSV"),
    ),
  );
}
