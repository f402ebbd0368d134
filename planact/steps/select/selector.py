"""One wish and the fetched records give an answer, or the calls of a change."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from planact import prompts
from planact.changes.records import Table
from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.state import Call, CallRecord, Exposure, ModelStep, Observation
from planact.steps.asking import Reply, ask, background, message, notes, today
from planact.steps.select import form
from planact.steps.select.books import Books
from planact.steps.select.clauses import Selection
from planact.steps.select.fetching import Fetcher
from planact.steps.select.outline import described, hints, signature
from planact.steps.select.picking import near_misses, pick
from planact.steps.select.showing import listed, shown
from planact.steps.select.staging import Staged, Target, Unusable, is_so_already, stage
from planact.tools.base import Tool
from planact.tools.schema import Schema

_MOST_CANDIDATES = 5
_TYPED = re.compile(r"\w(?:[\w@.:/-]*\w)?")
_NONE = prompts.Text("Nothing was found where {where}.", "没有找到符合条件的记录：{where}。")
_NEAREST = prompts.Text("The nearest records:\n{records}", "最接近的记录：\n{records}")
_SEVERAL = prompts.Text(
    "{count} records fit. Which do you mean?\n{records}", "有 {count} 条记录符合，你指哪一条？\n{records}"
)
_UNKNOWN_EXCEPTION = prompts.Text(
    "Which record is to be left out? None is by {what}.", "要排除哪一条？{what} 没有排除任何记录。"
)
_ALREADY = prompts.Text(
    "As I read it, these are so already:\n{records}", "按我的理解，这些记录已经是这样了：\n{records}"
)
_UNUSABLE = prompts.Text("I could not tell what to give for {what}.", "无法确定这个值：{what}。")


class Doubt(Exception):
    """What keeps a change from being staged, as the user is told it."""

    def __init__(self, text: str, why: str = "unsure") -> None:
        self.text, self.why = text, why


@dataclass
class Selector:
    run: Run
    fetcher: Fetcher
    is_covered: bool = True
    """No selection so far can have missed a record for lack of pages."""

    def __post_init__(self) -> None:
        self.books = Books(self.fetcher.tables, self.fetcher.keyed)

    def answer(self, wish: str) -> ModelStep:
        tables = list(self.books.tables.values())
        schema = partial(form.for_question, self.books)
        reply = self._ask("question", wish, f"Tables:\n{described(tables)}", tables, schema)
        selection = self._selected(reply["table"], reply)
        if not (result := shown(reply["show"], selection.rows, self.books.plain[reply["table"]])):
            return ModelStep(answer=self._nothing(selection, reply), stop_reason="nothing_found")
        is_short = self.fetcher.has_failed or not self.is_covered
        gap = "\n" if result.startswith("- ") else " "
        return ModelStep(answer=f"{wish.rstrip('.')}:{gap}{result}", stop_reason="incomplete" * is_short)

    def changes(self, action: Tool, wish: str) -> list[Staged]:
        target = self._target(action)
        table = self.books.tables.get(target.table)
        tables = [table] if table else list(self.books.tables.values())
        context = f"Action:\n{signature(action)}\n" + (
            f"Records:\n{described(tables)}" if table else _columns(action, tables)
        )
        schema = partial(form.for_change, action, target.argument, table)
        reply = self._ask("change", wish, context.strip(), tables, schema)
        try:
            if table is None:
                return [stage(self.run, self.books, target, reply["values"], {})]
            selection = self._selected(table.name, reply)
            return self._settled(target, selection, reply, wish)
        except Unusable as unusable:
            raise Doubt(_UNUSABLE(self.run.language, what=unusable)) from None

    def _settled(self, target: Target, selection: Selection, reply: Reply, wish: str) -> list[Staged]:
        """The selected records if there are as many as expected, and else those that the model picks among them."""
        if idle := selection.idle_exceptions:
            raise Doubt(_UNKNOWN_EXCEPTION(self.run.language, what=idle[0].written))
        rows = selection.rows or near_misses(selection, self.run.brief.task)
        staged = [(row, stage(self.run, self.books, target, reply["values"], row)) for row in rows]
        staged = [(row, each) for row, each in staged if not is_so_already(*each)]
        if selection.rows and not staged:
            raise Doubt(_ALREADY(self.run.language, records=listed(rows, list(rows[0]), _MOST_CANDIDATES)))
        if selection.rows and (len(staged) == 1 or (reply["take"] == "all" and not selection.end)):
            return [each for _, each in staged]
        if staged and (picked := pick(self.run, wish, Table(target.table, [row for row, _ in staged]))):
            return [each for row, each in staged if row in picked]
        if not selection.rows:
            raise Doubt(self._nothing(selection, reply), "nothing_found")
        records = listed(rows, list(self.books.plain[target.table].columns), _MOST_CANDIDATES)
        raise Doubt(_SEVERAL(self.run.language, count=len(rows), records=records))

    def _target(self, action: Tool) -> Target:
        """Where the schemas do not show which records a function is for, the model says."""
        argument, names = self.books.candidates(action)
        if names and not self.books.table_of(argument):
            tables = described(self.books.plain[name] for name in names)
            question = f"Tables:\n{tables}\nFunction:\n{signature(action)}\nArgument: {argument}"
            reply = ask(self.run, __file__, [question], fields(table=one_of([*names, "none"])), "target")
            names = [name for name in names if name == reply["table"]]
        return Target(action, names[0], argument) if names else Target(action)

    def _ask(
        self,
        prompt: str,
        wish: str,
        context: str,
        tables: Iterable[Table],
        schema: Callable[[Collection[str], Sequence[str]], Schema],
    ) -> Reply:
        facts, asked = (
            notes(self.run) and f"From the files: {notes(self.run)}",
            message(self.run) + f"\nWanted: {wish}" * (prompt == "change"),
        )
        near = hints(self.books, tables, message(self.run, ""))
        said = [near and f"In the records: {'; '.join(near.values())}", facts, asked]
        typed = list(dict.fromkeys(_TYPED.findall(f"{asked} {facts}")))
        parts = [
            background(self.run, with_week=True),
            context,
            "\n".join(line for line in said if isinstance(line, str) and line),
        ]
        return ask(self.run, __file__, parts, schema({*near, *self.books.ids_of(near)}, typed), prompt)

    def _selected(self, name: str, reply: dict[str, Any]) -> Selection:
        """A look-up that only searches is asked again with the conditions. The trace shows a selection like a call."""
        selection = Selection.parse(reply["where"], self.books.tables[name], today(self.run))
        if name not in self.fetcher.whole:
            self.fetcher.narrow(
                name, {each.column: each.values[0] for each in selection.conditions if each.test == "=" and each.values}
            )
            books = Books(self.fetcher.tables, self.fetcher.keyed)
            if set(selection.table.columns) <= set(books.tables[name].columns if name in books.tables else ()):
                self.books, selection = books, Selection(books.tables[name], selection.conditions, selection.end)
        is_one = reply["take"] == "one" and not selection.end and "show" not in reply
        values = [value for each in selection.conditions if not each.is_negated for value in each.values]
        self.is_covered &= is_one or self.fetcher.covers(name, values)
        call = Call(name="select", args={"table": name, "where": " AND ".join(reply["where"]), "take": reply["take"]})
        result = Observation(text=f"{len(selection.rows)} of {len(selection.table.rows)} records")
        self.run.made.append(
            CallRecord(move=0, index=0, call=call, observation=result, exposure=Exposure(private=True))
        )
        return selection

    def _nothing(self, selection: Selection, reply: Reply) -> str:
        """With the few records that miss only one condition."""
        misses = [rows for each in selection.conditions if (rows := selection.without(each).rows)]
        nearest, parts = (
            min(misses, key=len, default=[]),
            [_NONE(self.run.language, where=" AND ".join(reply["where"]))],
        )
        if 0 < len(nearest) <= _MOST_CANDIDATES:
            columns = list(self.books.plain[selection.table.name].columns)
            parts.append(_NEAREST(self.run.language, records=listed(nearest, columns)))
        return " ".join(parts)


def _columns(action: Tool, tables: Iterable[Table]) -> str:
    """For a new record, the fields of existing ones that are named like its arguments."""
    named = action.parameters["properties"]
    alike = [
        Table(table.name, [{name: row.get(name) for name in table.columns if name in named} for row in table.rows])
        for table in tables
    ]
    return described(table for table in alike if table.columns)
