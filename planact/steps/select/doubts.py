"""What keeps a change from being staged, as the user is told it."""

from collections.abc import Sequence
from dataclasses import replace

from planact import prompts
from planact.changes.records import Row, is_words
from planact.loop.hooks import Run
from planact.steps.select.books import Books
from planact.steps.select.clauses import ORDER, Selection
from planact.steps.select.showing import listed

_MOST_CANDIDATES = 5
_NONE = prompts.Text("Nothing was found where {where}.", "没有找到符合条件的记录：{where}。")
_UNCHECKED = prompts.Text("I could not tell from the records whether: {condition}", "无法从记录判断：{condition}")
_NEAREST = prompts.Text("The nearest records:\n{records}", "最接近的记录：\n{records}")
_SEVERAL = prompts.Text(
    "{count} records fit. Which do you mean?\n{records}", "有 {count} 条记录符合，你指哪一条？\n{records}"
)
_UNKNOWN_EXCEPTION = prompts.Text(
    "Which record is to be left out? I found none by this: {what}", "要排除哪一条？按此没有找到记录：{what}"
)
_ALREADY = prompts.Text(
    "As I read it, these are so already:\n{records}", "按我的理解，这些记录已经是这样了：\n{records}"
)
_UNNAMED = prompts.Text("I found no such record for {name}.", "没有找到与 {name} 有关的这类记录。")
_NO_FUNCTION = prompts.Text("I could not tell which function does this: {wish}", "无法确定该用哪个函数：{wish}")
_UNUSABLE = prompts.Text("I could not tell what to give for {what}.", "无法确定这个值：{what}。")


class Doubt(Exception):
    def __init__(self, text: str, why: str = "unsure") -> None:
        self.text, self.why, self.wish = text, why, ""


def nothing(run: Run, books: Books, selection: Selection) -> Doubt:
    """With the few records that miss only one condition, a limit rather than a name, or else that fit the names."""
    misses = {each: rows for each in selection.conditions if (rows := selection.without(each).rows)}
    nearest = misses[min(misses, key=lambda each: (each.test not in ORDER, len(misses[each])))] if misses else []
    named = [each for each in selection.conditions if any(map(is_words, each.values))]
    nearest = nearest or (replace(selection, conditions=named).rows if named else [])
    text = _NONE(run.language, where=selection.written)
    if 0 < len(nearest) <= _MOST_CANDIDATES:
        columns = list(books.plain[selection.table.name].columns)
        text += f" {_NEAREST(run.language, records=listed(nearest, columns))}"
    return Doubt(text, "nothing_found")


def unchecked(run: Run, condition: str) -> Doubt:
    return Doubt(_UNCHECKED(run.language, condition=condition))


def several(run: Run, books: Books, selection: Selection) -> Doubt:
    records = listed(selection.rows, list(books.plain[selection.table.name].columns), _MOST_CANDIDATES)
    return Doubt(_SEVERAL(run.language, count=len(selection.rows), records=records))


def already(run: Run, rows: Sequence[Row]) -> Doubt:
    return Doubt(_ALREADY(run.language, records=listed(rows, list(rows[0]), _MOST_CANDIDATES)))


def unknown_exception(run: Run, what: str) -> Doubt:
    return Doubt(_UNKNOWN_EXCEPTION(run.language, what=what))


def unnamed(run: Run, name: str) -> Doubt:
    return Doubt(_UNNAMED(run.language, name=name), "nothing_found")


def unusable(run: Run, what: str) -> Doubt:
    return Doubt(_UNUSABLE(run.language, what=what))


def no_function(run: Run, wish: str) -> Doubt:
    return Doubt(_NO_FUNCTION(run.language, wish=wish))
