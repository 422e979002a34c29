"""Writes `docs/scores.md` from evaluated homes: `python -m xt_assets.report.scores_page HOME...`, or `make scores`."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from xt_assets.questions.database import open_database
from xt_assets.report.scores import explained_scores, how_tested
from xt_assets.stages.learning.declarations import declaration_of, score_tables
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

_INTRODUCTION = """\
# Scores

`xt evaluate` measured every figure here, on matches that the model was not fitted on. Brackets hold 90% intervals.
**Cases** is how many actions, shots, players or matches a row rests on, and is a range where its columns differ.
`make scores HOMES="<home> <home>"` writes this page from evaluated homes. Your own are on your site's Models page.
"""


def _escaped(text: str) -> str:
    """Keep a provider's words, such as a league's name, from being read as Markdown."""
    return re.sub(r"[\\`*_\[\]<>|]", r"\\\g<0>", " ".join(text.split()))


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _cell(score: Mapping[str, Any] | None) -> str:
    if not score:
        return ""
    return f"{score['shown']} ({score['interval']})" if score["interval"] else str(score["shown"])


def _section(tables: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """Write one table of scores, with the rows of every home that has it."""
    first = tables[0]
    shown = {name for table in tables for name in table["metrics"]}
    metrics = {
        name: metric for name, metric in declaration_of(first["name"]).metrics.items() if name in shown
    }
    yield from (f"## {first['title']}", "", first["question"], "")
    yield from (f"- **{table['source']}.** {_escaped(table['how'])}" for table in tables)
    yield ""
    yield _line(["Data", first["variant"], *(metric.label for metric in metrics.values()), "Cases"])
    yield _line(["---"] * (len(metrics) + 3))
    for table in tables:
        for label, _, scores in table["variants"]:
            cases = [score["n"] for score in scores.values()]
            span = " to ".join(f"{count:,}" for count in sorted({min(cases), max(cases)}))
            yield _line([table["source"], label, *(_cell(scores.get(name)) for name in metrics), span])
    meanings = {label: meaning for table in tables for label, meaning, _ in table["variants"]}
    meanings |= {metric.label: metric.meaning for metric in metrics.values()}
    yield from ("", "<details><summary>What the rows and columns mean</summary>", "")
    yield from (f"- **{label}.** {meaning}" for label, meaning in meanings.items() if meaning)
    yield from ("", "</details>", "")


def scores_page(homes: Sequence[Home]) -> str:
    sections: dict[str, list[dict[str, Any]]] = defaultdict(list, {name: [] for name in score_tables()})
    lines = [_INTRODUCTION]
    for home in homes:
        with open_database(home) as database:
            if not (tables := explained_scores(database)):
                raise XtError(f"{home.root} has no scores. Run xt evaluate there first.")
            [source] = database.column("select source from all_matches order by has_events desc limit 1")
            lines.append(f"- `{source}`. {_escaped(database.credit(with_understat=True))}")
            for table in tables:
                how = how_tested(database, table["name"])
                sections[table["name"]].append(table | {"source": source, "how": how})
    return "\n".join([*lines, "", *(line for own in sections.values() if own for line in _section(own))])


if __name__ == "__main__":
    try:
        if len(sys.argv) < 2:
            raise XtError('Name the evaluated homes, as in: make scores HOMES="wyscout-home whoscored-home"')
        print(scores_page([Home(Path(name)) for name in sys.argv[1:]]), end="")
    except XtError as error:
        sys.exit(str(error))
