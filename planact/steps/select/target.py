"""Which table's records a function is for. The schemas often show it, and else the model says."""

from collections.abc import Sequence

from planact.changes.records import Table
from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.steps.asking import ask
from planact.steps.select.books import Books
from planact.steps.select.matching import holds, words
from planact.steps.select.mentions import mentions
from planact.steps.select.outline import listed_columns, signature
from planact.steps.select.staging import Target
from planact.tools.base import Tool
from planact.tools.relevance import JOINT

_EVIDENT, _EVEN = 2, 0.5


def target_of(run: Run, books: Books, action: Tool, named: Sequence[str]) -> Target:
    argument, names = books.candidates(action)
    if names and not books.table_of(argument):
        signs = {name: _signs(run, action, argument, books.plain[name]) for name in names}
        *others, best = names = sorted(names, key=signs.__getitem__)
        if signs[best] < _EVIDENT or any(signs[other] == signs[best] for other in others):
            # In doubt, the model takes the last.
            tables = "\n".join(f"- {name}: {', '.join(books.plain[name].columns)}" for name in names)
            question = f"Tables:\n{tables}\nFunction:\n{signature(action)}\nArgument: {argument}"
            reply = ask(run, __file__, [question], fields(table=one_of([*names, "none"])))
            # A name that no record has may be that of a new one.
            is_new = named and not any(mentions(books.tables[name], " ".join(named)) for name in names)
            is_form = action.parameters.get("required", ())[1:]
            best = "" if is_new and is_form and reply.probability("table") < _EVEN else reply["table"]
        names = [name for name in names if name == best]
    return Target(action, names[0], argument) if names else Target(action)


def _signs(run: Run, action: Tool, argument: str, table: Table) -> float:
    """The names that the two schemas share. Those of the argument and of the fields that it sets count most."""
    name, about = JOINT.sub(" ", f"{table.name} {table.key}"), run.tools[table.look_up].description
    is_number = action.parameters["properties"][argument].get("type") == "integer"
    weighed = [(3, argument, name), (1 + is_number, argument, about), (0.5, action.name, name)]
    shared = sum(holds(f"{name} {about}", word) for word in set(words(action.description)) if len(word) > 3)
    named = sum(
        weight
        for weight, own, other in weighed
        if any(holds(other, word) for word in words(JOINT.sub(" ", own)) if word[2:])
    )
    return named + len(listed_columns(action, argument, table)) + min(shared, 4) / 10
