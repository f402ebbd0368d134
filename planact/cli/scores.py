"""An evaluation's report, as text."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from planact.errors import one_line
from planact.evals.sheet import Grade
from planact.evals.statistics import Comparison, Summary


def summary_lines(summary: Summary, results: Path) -> Iterator[str]:
    low, high = summary.interval
    count, unit = summary.questions, "task" if summary.kinds else "question"
    each_right = f", {summary.tokens / summary.correct:.0f} per right answer" if summary.correct else ""
    rows = {
        "Accuracy": f"{summary.correct}/{count} = {summary.accuracy:.0%} (95% interval {low:.0%} to {high:.0%})",
        "By kind": ", ".join(f"{kind} {tally.correct}/{tally.tasks}" for kind, tally in summary.kinds.items()),
        "Changes": f"{summary.unasked_changes} not asked for" if summary.kinds else "",
        "Text answers": "" if summary.f1 is None else f"exact match {summary.exact_match:.0%}, F1 {summary.f1:.2f}",
        "Unanswered": str(summary.unanswered),
        "Calls": f"{summary.model_calls / count:.1f} model and {summary.tool_calls / count:.1f} tool per {unit}",
        "Tokens": f"{summary.tokens}{each_right}",
        "Time": f"{summary.seconds:.0f} s, {summary.seconds / count:.1f} s per {unit}",
        "Failures": ", ".join(f"{times} {kind}" for kind, times in summary.failures.items()),
        "Results": str(results),
    }
    yield from (f"  {name:<14}{text}" for name, text in rows.items() if text)


def comparison_lines(comparison: Comparison, first: Mapping[str, Grade], second: Mapping[str, Grade]) -> Iterator[str]:
    for side, names, other in (("A", comparison.only_first, second), ("B", comparison.only_second, first)):
        for name in names:
            yield f"Only {side}  {name}: {one_line(other[name].question, 70)} (the other: {other[name].failure})"
    a, b = (comparison.both + len(names) for names in (comparison.only_first, comparison.only_second))
    verdict = "more than chance explains" if comparison.p < 0.05 else "within the noise"
    yield f"Of {comparison.questions} shared questions, A got {a} right and B {b}: {verdict} (p = {comparison.p:.3f})."
