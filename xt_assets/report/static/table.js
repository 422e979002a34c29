"use strict";
// Tables: DataTables sorts and pages them. A column has a `name` in the rows, a `title`, and may have
// `places` (it is a number), `plus` (it shows its sign), `cell` (it draws itself) and a `look` (a class).

const LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
const plain = (text) =>
  text.toLowerCase().normalize("NFD").replace(/[\p{M}'’]/gu, "").replace(/[øłđðıßæœþ]/g, (letter) => LETTERS[letter]);

/** The rows in which every word typed is found, with or without accents. */
function searched(rows, text) {
  const words = plain(typed("search")).split(/\s+/).filter(Boolean);
  return words.length ? rows.filter((row) => {
    const found = plain(text(row));
    return words.every((word) => found.includes(word));
  }) : rows;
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
  const cell = (row) => html(
    "div",
    { class: "bar", title: row.low == null ? null : `90% interval: ${fixed(row.low, 3)} to ${fixed(row.high, 3)}` },
    Number.isFinite(row[name]) && span(row[name] < 0 ? "below" : "above", 0, row[name]),
    row.low != null && span("interval", row.low, row.high),
  );
  return { title, look: "bars", cell };
}

function csvField(value) {
  if (typeof value === "number") return Number.isFinite(value) ? Number(value.toPrecision(12)) : "";
  // A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
  const text = String(value ?? "").replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

function download(name, fields, rows) {
  const lines = [fields, ...rows.map((row) => fields.map((field) => row[field]))];
  const text = lines.map((line) => line.map(csvField).join(",") + "\r\n").join("");
  // The byte-order mark tells Excel that this is UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  html("a", { href, download: `${name}.csv` }).click();
}

function render(column, type, row) {
  const value = row[column.name];
  if (type !== "display") {
    if (column.places === undefined) return plain(value ?? "");
    return Number.isFinite(value) ? value : column.name === "rank" ? 1e9 : -1e9;
  }
  if (column.cell) return html("div", {}, column.cell(row));
  if (column.places === undefined) return html("div", {}, value);
  if (column.places === 0 && Number.isFinite(value)) return whole(value);
  return (column.plus ? signed : fixed)(value, column.places);
}

/** The reader's sorting is kept while the columns stay the same. `also` adds columns to the CSV. */
function showTable(id, { columns, rows, caption, file, also = {}, more = [], empty = "No rows fit.", paging = true }) {
  const box = find(`#${id}`);
  const layout = JSON.stringify(columns);
  box.columns = columns;
  if (box.layout !== layout) {
    box.layout = layout;
    box.table?.destroy();
    show(`#${id} .rows`, html("table", {}, html("thead", {}, html("tr", {},
      columns.map((column) => html("th", { title: column.meaning }, column.title))))));
    box.table = new DataTable(box.querySelector("table"), {
      columns: columns.map((column, at) => ({
        data: null,
        type: column.places === undefined ? "string" : "num",
        className: column.look ?? "",
        orderable: Boolean(column.name),
        orderSequence: column.places === undefined || column === RANK ? ["asc", "desc"] : ["desc", "asc"],
        render: (_, type, row) => render(box.columns[at], type, row),
      })),
      order: columns[0] === RANK ? [[0, "asc"]] : [],
      paging,
      pageLength: 25,
      searching: false,
      autoWidth: false,
      layout: { topStart: null, topEnd: null, bottomStart: paging ? "info" : null, bottomEnd: paging ? { paging: { buttons: 5, firstLast: false } } : null },
      language: { emptyTable: empty, info: "_START_ to _END_ of _TOTAL_", infoEmpty: "" },
    });
  }
  box.table.clear().rows.add(rows).draw();
  show(`#${id} .caption p`, caption);
  box.querySelector("button").onclick = () => {
    const shared = { ...also, covers: find("#covers").textContent, credit: xt.credit };
    const fields = unique([...columns.map((column) => column.name).filter(Boolean), ...more, ...Object.keys(shared)]);
    download(file, fields, box.table.rows({ order: "applied" }).data().toArray().map((row) => ({ ...row, ...shared })));
  };
}
