"""From a message to the steps of a clerical job. The model chooses among what exists, and code writes the SQL."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from planact.clerical import texts
from planact.loop.hooks import Run
from planact.reports.folder import Folder
from planact.result import Column, Extraction
from planact.state import Call, Step
from planact.steps.tabulate import ask_amounts, ask_extraction, ask_lists, ask_rows
from planact.text.figures import figures
from planact.text.keywords import keywords
from planact.text.ranking import best_first
from planact.tools.base import ToolContext
from planact.tools.builtin.results.matching import MATCHED, STATUS
from planact.tools.builtin.sql import ColumnInfo, TableInfo, tables_in
from planact.tools.builtin.sql.database import literal, quoted

_MOST_TABLES, _MOST_COLUMNS = 6, 15


def plan_extraction(run: Run) -> list[Step]:
    """No steps if the model gives no usable reply."""
    if not (asked := ask_extraction(run, Folder(run).named_folders())):
        return []
    named = {each["name"].strip().casefold(): each for each in asked["columns"] if each["name"].strip()}
    columns = tuple(Column(name=each["name"].strip(), type=each["type"]) for each in named.values())
    names, numbers = [each.name for each in columns], [each.name for each in columns if each.type == "number"]
    if not (columns and (rows := ask_rows(run, names, numbers))):
        return []
    turn, path = run.brief.turn.n, asked["save_as"]
    table = "extracted" if turn == 1 else f"extracted_{turn}"
    spared = (path,) if path else ()
    job = Extraction(files=(asked["folder"],), columns=columns, only=asked["documents"], table=table, leave_out=spared)
    task = texts.EXTRACT(run.language, where=asked["folder"], columns=", ".join(names))
    return [Step(turn=turn, id="1", task=task, extract=job), _last_step(run, _query(job, rows), path)]


def plan_match(run: Run) -> list[Step]:
    tables = _tables(run)
    columns = {f"{_bare(table)}.{_bare(each)}": (table, each) for table in tables for each in _columns(table)}
    described = {_bare(table): _described(table) for table in tables}
    if len(tables) < 2 or not (asked := ask_lists(run, described, list(columns))):
        return []
    (left, key), right = columns[asked["key"]], next(table for table in tables if _bare(table) == asked["found_in"])
    if left is right:
        return []
    args = {"left": _bare(left), "left_column": _bare(key), "right": _bare(right)}
    numbers = [[_bare(each) for each in _columns(table) if each.kind == "number"] for table in (left, right)]
    if "differs" in asked["want"] or (asked["want"] == "all" and all(numbers)):
        if not (all(numbers) and (amounts := ask_amounts(run, *numbers))):
            return []
        args |= {"left_amount": amounts["first"], "right_amount": amounts["second"]}
    # A doubtful pair may be on either side, so it is always shown.
    wanted = [*asked["want"].split(" or "), "doubtful", *["differs"] * (asked["want"] == "found")]
    where = "" if asked["want"] == "all" else f" WHERE {quoted(STATUS)} IN ({', '.join(map(literal, wanted))})"
    task = texts.MATCH(run.language, key=asked["key"], other=asked["found_in"])
    match = Step(turn=run.brief.turn.n, id="1", task=task, call=Call(name="match_lists", args=args), replaced_by=())
    return [match, _last_step(run, f"SELECT * FROM {MATCHED}{where}", asked["save_as"])]


def _last_step(run: Run, query: str, path: str | None) -> Step:
    """It has no other way to be done, so it is not replanned."""
    task = texts.SAVE(run.language, path=path) if path else texts.QUERY(run.language)
    call = (
        Call(name="save_table", args={"query": query, "path": path})
        if path
        else Call(name="sql", args={"query": query})
    )
    return Step(turn=run.brief.turn.n, id="2", task=task, after=("1",), call=call, replaced_by=())


def _query(job: Extraction, asked: Mapping[str, Any]) -> str:
    function, _, name = asked["give"].partition(" ")
    figure = f"{function}({quoted(name)}) AS {quoted(asked['give'])}, " if name else ""
    shown = "*" if function == "rows" else f"{figure}count(*) AS files"
    types = {column.name: column.type for column in job.columns}
    conditions = [_condition(types[each["column"]], **each) for each in asked["where"]]
    if function == "rows":
        # A row whose value was not found may meet the condition, so it stays, with its note.
        empty = (f"{quoted(each['column'])} IS NULL" for each in asked["where"])
        conditions = [f"({condition} OR {unknown})" for condition, unknown in zip(conditions, empty, strict=True)]
    return f"SELECT {shown} FROM {quoted(job.table)}" + f" WHERE {' AND '.join(conditions)}" * bool(conditions)


def _condition(kind: str | None, column: str, op: str, value: str) -> str:
    """A text matches by a part, since people seldom give a name in full. "1.000" is a thousand."""
    if kind == "text" and op in ("=", "!="):
        return f"{'NOT ' * (op == '!=')}contains(lower({quoted(column)}), lower({literal(value)}))"
    stated = [max(figure.values) for figure in figures(value) if figure.values and not figure.is_date]
    if kind == "number" and len(stated) == 1:
        return f"{quoted(column)} {op} {'-' * value.startswith('-')}{stated[0]:f}"
    return f"{quoted(column)} {op} {literal(value)}"


def _tables(run: Run) -> list[TableInfo]:
    """Of many, those that share most words with the task."""
    tables = tables_in(ToolContext(run.settings))
    named = [(table, keywords(f"{table.title} {_described(table)}")) for table in tables]
    chosen = [*dict.fromkeys([*best_first(named, keywords(run.brief.turn.task)), *tables])][:_MOST_TABLES]
    return [table for table in tables if table in chosen]


def _columns(table: TableInfo) -> Sequence[ColumnInfo]:
    return table.columns[:_MOST_COLUMNS]


def _described(table: TableInfo) -> str:
    examples = ((_bare(each), (*each.values, each.max or "")[0][:50]) for each in _columns(table))
    return f"{_bare(table)}: {', '.join(f'{name} ({example})' for name, example in examples)}"


def _bare(named: TableInfo | ColumnInfo) -> str:
    """Its name without the quotes that a query needs."""
    return re.sub('^"(.*)"$', r"\1", named.name).replace('""', '"')
