"""A second look, where the conditions gave several records in place of one, or just missed."""

from planact.changes.records import Row, Table, is_words
from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.steps.asking import ask
from planact.steps.select.clauses import Condition, Selection
from planact.steps.select.matching import holds, words
from planact.steps.select.mentions import mentions
from planact.steps.select.showing import line

_MOST_SHOWN, _LONGEST_LINE = 4, 220
_SURE = 0.6
_ALL, _UNCLEAR = "all", "unclear"


def is_guessed(condition: Condition, selection: Selection, said: str) -> bool:
    """It tests for a text that the user did not type, or for a name that another condition has found."""
    if condition.test == "IS NULL":
        return bool(selection.conditions[1:]) and len(selection.without(condition).rows) == 1
    if condition.test not in ("=", "LIKE", "IN") or not all(map(is_words, condition.values)):
        return False
    tested = {each.column for each in selection.conditions if each is not condition}
    is_twice = any(each.is_name and each.column in tested for each in mentions(selection.table, str(condition.values)))
    is_named = any(each.column == condition.column for each in mentions(selection.table, said))
    return not is_named and (is_twice or not any(holds(said, value) for value in condition.values))


def near_misses(selection: Selection, task: str) -> list[Row]:
    """The records that fail only a text of the model's own making. What the user typed must be met."""
    guessed = [each for each in selection.conditions if is_guessed(each, selection, task) and selection.conditions[1:]]
    misses = min(filter(None, (selection.without(each).rows for each in guessed)), key=len, default=[])
    return misses if len(misses) <= _MOST_SHOWN else []


def pick(run: Run, said: str, table: Table) -> list[Row]:
    """None of them, if the model is unsure. Its pick of one counts only if no other shares as much with the task."""
    rows = table.rows
    numbered = {str(n): row for n, row in enumerate(rows[:_MOST_SHOWN], 1)}
    more = [f"... and {len(rows) - len(numbered)} more"] * (len(rows) > len(numbered))
    listing = "\n".join([*(f"{n}. {line(row, list(row))[:_LONGEST_LINE]}" for n, row in numbered.items()), *more])
    options = one_of([*numbered, _ALL, _UNCLEAR])
    reply = ask(run, __file__, [listing, said], fields(meant=options))
    if reply["meant"] == _UNCLEAR or (rows[1:] and reply.probability("meant") < _SURE):
        return []
    if reply["meant"] == _ALL:
        return list(rows)
    typed, picked = set(words(run.brief.task)), numbered[reply["meant"]]
    shared = {id(row): sum(holds(list(row.values()), word) for word in typed if len(word) > 3) for row in rows}
    return [picked] if all(shared[id(row)] < shared[id(picked)] for row in rows if row is not picked) else []
