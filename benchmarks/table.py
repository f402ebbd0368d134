"""The results that peers.py has kept, as a Markdown table and a chart."""

import argparse
from pathlib import Path
from typing import NamedTuple

from planact.evals.sheet import Grade, Sheet
from planact.evals.statistics import Comparison, Summary, compare, sum_up

SUITES = {"svamp": "SVAMP", "hotpotqa": "HotpotQA", "bfcl": "BFCL", "cmath": "CMATH", "cmrc": "CMRC"}
AGENTS = ["planact", "create_agent", "pydantic_ai", "classic_react", "smolagents", "no_tools"]
_LEFT, _WIDTH, _LINE = 130, 400, 20


class Row(NamedTuple):
    suite: str
    agent: str
    total: Summary
    beside_planact: Comparison | None


def read_rows(results, part):
    for suite, title in SUITES.items():
        prefix = f"{suite}-{part}-"
        sheets = {path.stem.removeprefix(prefix): Sheet(path).grades for path in results.glob(f"{prefix}*.jsonl")}
        for agent in [*AGENTS, *sorted(sheets.keys() - AGENTS)]:
            if grades := sheets.get(agent):
                ours = sheets.get("planact") if agent != "planact" else None
                yield Row(title, agent, sum_up(list(grades.values())), compare(ours, grades) if ours else None)


def table(rows):
    lines = [
        "| Suite | Agent | Right | 95% interval | planact there | p | No answer | Model calls | Tokens per right |",
        "|---" * 9 + "|",
    ]
    for suite, agent, total, pair in rows:
        cells = [
            suite,
            agent,
            f"{total.correct} of {total.questions}",
            f"{total.interval[0]:.0%} to {total.interval[1]:.0%}",
            pair.both + len(pair.only_first) if pair else "",
            f"{pair.p:.2g}" if pair else "",
            total.unanswered,
            f"{total.model_calls / total.questions:.1f}",
            f"{total.tokens / total.correct:,.0f}" if total.correct else "none right",
        ]
        lines.append(f"| {' | '.join(map(str, cells))} |")
    return "\n".join(lines)


def chart(rows):
    shapes, y, suite = ['<text x="10" y="20">Share of right answers, with the 95% interval</text>'], 26, None
    for row in (row for row in rows if row.agent in AGENTS):
        if row.suite != suite:
            y, suite = y + _LINE + 6, row.suite
            shapes.append(f'<text x="10" y="{y}" font-weight="bold">{suite}</text>')
        y += _LINE
        total, colour = row.total, "#2a7ab0" if row.agent == "planact" else "#c4c9ce"
        low, high = (round(_LEFT + _WIDTH * end) for end in total.interval)
        shapes += [
            f'<text x="{_LEFT - 8}" y="{y}" text-anchor="end">{row.agent}</text>',
            f'<rect x="{_LEFT}" y="{y - 12}" width="{_WIDTH}" height="14" fill="#f3f4f5"/>',
            f'<rect x="{_LEFT}" y="{y - 12}" width="{_WIDTH * total.accuracy:.0f}" height="14" fill="{colour}"/>',
            f'<path d="M{low} {y - 9}v8m0 -4H{high}m0 -4v8" stroke="#222" fill="none"/>',
            f'<text x="{_LEFT + _WIDTH + 8}" y="{y}">{total.accuracy:.0%} of {total.questions}</text>',
        ]
    size = f'width="{_LEFT + _WIDTH + 100}" height="{y + 14}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([opening, f'<rect {size} fill="#fff"/>', *shapes, "</svg>", ""])


def keep(paths, folder, kind=Grade, **blanked):
    """Copies without the data's text, which a run can continue from."""
    bare = {"question": "", "answer": "", "first_calls": [], "calls": [], **blanked}
    folder.mkdir(exist_ok=True)
    for path in paths:
        sheet = Sheet(path, kind=kind)
        rows = [sheet.header, *(grade.model_copy(update=bare) for grade in sheet.grades.values())]
        (folder / path.name).write_text("".join(f"{row.model_dump_json()}\n" for row in rows), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--part", choices=["tune", "report"], default="report")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="also copy the scores there")
    options = parser.parse_args()
    rows = list(read_rows(options.results, options.part))
    print(table(rows))
    if options.chart:
        options.chart.write_text(chart(rows))
    if options.keep:
        keep(options.results.glob(f"*-{options.part}-*.jsonl"), options.keep, seconds=0)


if __name__ == "__main__":
    main()
