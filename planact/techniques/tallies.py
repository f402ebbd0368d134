"""Count a function's list in code. A small model that is asked how many are open counts them all."""

from dataclasses import replace

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.loop.items import Item, lists_in, named_texts
from planact.loop.trajectory import PastStep
from planact.text.terms import terms
from planact.text.wording import counts, has_condition


class Tallies(Technique):
    presets = ("tiny", "small")
    order = 56

    def render(self, run: Run, step: PastStep) -> PastStep:
        task = run.brief.task
        may_count = run.brief.turn.own_tools and (counts(task) or has_condition(task))
        if not may_count or len(step.outputs) != len(step.records):
            return step
        outputs = (
            "\n".join([output, *(line for items in lists_in(record.observation.text) for line in _tally(run, items))])
            for output, record in zip(step.outputs, step.records, strict=True)
        )
        return replace(step, outputs=tuple(outputs))


def _tally(run: Run, items: list[Item]) -> list[str]:
    """A line for each text that the task names, and that some items have and others lack."""
    asked = set(terms(run.brief.task))
    named = ((name, item[name]) for item in items for name in sorted(named_texts(item, asked)))
    counts = {pair: sum(item.get(pair[0]) == pair[1] for item in items) for pair in named}
    telling = (pair for pair, count in counts.items() if count < len(items))
    tests = {(field, value): prompts.HAS_VALUE(run.language, field=field, value=value) for field, value in telling}
    lines = [(counts[pair], test) for pair, test in tests.items()]
    # "Anna's open tickets" are those with both values.
    if len({field for field, _ in tests}) == len(tests) > 1:
        both = sum(all(item.get(field) == value for field, value in tests) for item in items)
        lines.append((both, prompts.AND(run.language).join(tests.values())))
    return [prompts.TALLY(run.language, all=len(items), count=count, test=test) for count, test in lines]
