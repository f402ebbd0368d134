"""Query: the tables' columns and a question give SQL, which the tool node runs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from planact.loop.hooks import Run
from planact.models.form import fields, text
from planact.state import Call, ModelStep
from planact.steps.asking import ask, background, has_queried, question, steps_taken
from planact.steps.found import found, hits, searches, shown
from planact.steps.orient import searching
from planact.steps.select.clauses import PLAIN, either
from planact.steps.select.matching import resembling
from planact.tools.base import ToolContext

if TYPE_CHECKING:
    from planact.tools.builtin.sql import ColumnInfo, Join, TableInfo

_MOST_TABLES, _MOST_COLUMNS, _FEW_VALUES = 8, 30, 12
_MOST_PASSAGES, _LONGEST_CODE, _LONGEST_LINE = 3, 4, 160
_CONSTANT = re.compile(r"SELECT (?![*] )(?i:round|ceil|floor|[-+*/(),. 0-9])+( AS \w+)? FROM")
"""A sum that uses no column: its figures came from the passages."""
_CHARACTER = r'[^"\\\n;]'
_BEFORE_FROM = r'([^F"\\\n;]|F[^R"\\\n;])+'


def query(run: Run) -> ModelStep:
    tables = _tables(run)
    run.model.client.subject = ", ".join(table.name for table in tables)
    codes = _codes(tables)
    if codes and run.tool("search") and not steps_taken(run, "query"):
        return searching(run, "query", " ".join(codes))
    cells = [(column.name, value) for table in tables for column in table.columns for value in column.values]
    # A query that found nothing may have looked for a value in the wrong column.
    tried = re.findall(r"= '([^']+)'", run.trajectory.records[-1].call.args["query"]) if has_queried(run) else []
    sought = {*resembling(run.brief.task, [value for _, value in cells]), *tried}
    near = "; ".join(dict.fromkeys(f"{column} = '{value}'" for column, value in cells if value in sought))
    parts = [
        background(run),
        "Tables:\n" + "\n".join(_described(table, tables) for table in tables),
        _explained(run, codes, tables),
        "\n".join(filter(None, [near and f"Values that may help: {near}", question(run)])),
    ]
    names = either(_name(table, tables).replace('"', "`") for table in tables)
    rest = f"( [A-Za-z]{_CHARACTER}*)?"
    if has_queried(run):
        rest = f"( WHERE {_conditions(tables)})?( (GROUP|ORDER) BY {_CHARACTER}+)?"
    select = f"^SELECT {_BEFORE_FROM} FROM {names}{rest}$"
    reply = ask(
        run, __file__, parts, fields(meaning=text(250), title=text(100), sql={"type": "string", "pattern": select})
    )
    sql = reply["sql"].replace("`", '"')
    if run.tool("search") and _CONSTANT.match(sql) and not steps_taken(run, "read")[1:]:
        return ModelStep(then="read")
    views = [view for table in tables if _name(table, tables) in sql and (view := _view(table, tables))]
    sql = f"WITH {', '.join(views)} {sql}" if views else sql
    return ModelStep(
        thought=reply["meaning"], calls=(Call(name="sql", args={"query": sql}),), note=reply["title"], then="report"
    )


def _conditions(tables: Sequence["TableInfo"]) -> str:
    """For a second try. Told of its error, the model does worse. Here no column can be given another's value."""
    tests = []
    for column in (column for table in tables for column in table.columns[:_MOST_COLUMNS]):
        if not re.fullmatch(PLAIN, written := column.name.replace('"', "`")):
            continue
        name = either([written])
        values = [value for value in column.values if re.fullmatch(r"[^'\"\\\n]+", value)]
        if 0 < len(values) == column.distinct <= _FEW_VALUES:
            tests.append(f"{name} !?= '{either(values)}'")
        elif column.kind == "text":
            tests.append(f"{name} ILIKE '%[^'%\"\\\\]+%'")
        elif column.kind == "number":
            tests.append(f"{name} (=|<|<=|>|>=) -?[0-9.]+")
        else:
            tests.append(f"({name}|(year|month)[(]{name}[)]) (=|<|<=|>|>=) ('[0-9: -]+'|-?[0-9.]+)")
    test = f"({'|'.join(dict.fromkeys(tests))})"
    return f"{test}( AND {test}){{0,3}}"


def _codes(tables: Sequence["TableInfo"]) -> list[str]:
    """The short values that a long table repeats. What they stand for is often in another file."""
    columns = [column for table in tables if table.rows > _MOST_COLUMNS for column in table.columns]
    values = (value for column in columns if len(column.values) <= _FEW_VALUES for value in column.values)
    return list(dict.fromkeys(value for value in values if 1 < len(value) <= _LONGEST_CODE))


def _explained(run: Run, codes: Sequence[str], tables: Sequence["TableInfo"]) -> str:
    """The best passages for the question, and the other lines that have a code. The tables' own rows only mislead."""
    if not searches(run):
        return ""
    files = {str(table.file) for table in tables if table.rows > _MOST_COLUMNS}
    best = [(n, source) for n, source in hits(searches(run)[0]) if source.url not in files][:_MOST_PASSAGES]
    others = [source.quote for n, source in found(run) if source.url not in files and (n, source) not in best]
    lines = [line for quote in others for line in quote.splitlines() if set(re.findall(r"\w+", line)) & set(codes)]
    return "\n\n".join(
        filter(None, [shown(run, best), "\n".join(line[:_LONGEST_LINE] for line in lines[:_FEW_VALUES])])
    )


def _tables(run: Run) -> list["TableInfo"]:
    """All of a few, so that the server caches them. Of many, those that share most with the task."""
    from planact.tools.builtin.sql import tables_in

    tables = tables_in(ToolContext(run.settings))
    if len(tables) <= _MOST_TABLES:
        return tables
    named = {" ".join([table.title, *(column.summary for column in table.columns)]): table for table in tables}
    nearest = dict.fromkeys([*resembling(run.brief.task, named, _MOST_TABLES), *named])
    return [named[name] for name in nearest][:_MOST_TABLES]


def _joined(table: "TableInfo", tables: Sequence["TableInfo"]) -> list[tuple["Join", list["ColumnInfo"]]]:
    """The columns that other tables add to each row. The model is shown them as this table's, and so needs no join."""
    taken, joined = {column.name for column in table.columns}, []
    for join in [*table.joins, *_one_to_one(table, tables)]:
        others = [column for other in tables if other.name == join.table for column in other.columns]
        if added := [column for column in others if column.name != join.key and column.name not in taken]:
            joined.append((join, added))
            taken |= {column.name for column in added}
    return joined


def _one_to_one(table: "TableInfo", tables: Sequence["TableInfo"]) -> Iterator["Join"]:
    """Where each row has at most one in another table, as an order has its invoice, the link holds both ways."""
    for other in tables:
        unique = [column.name for column in other.columns if column.distinct == other.rows]
        for join in other.joins:
            if join.table == table.name and join.column in unique:
                yield replace(join, column=join.key, table=other.name, key=join.column)


def _name(table: "TableInfo", tables: Sequence["TableInfo"]) -> str:
    return re.sub(r"\W+", "_", table.name).strip("_") + "_full" if _joined(table, tables) else table.name


def _view(table: "TableInfo", tables: Sequence["TableInfo"]) -> str:
    joined = list(enumerate(_joined(table, tables)))
    columns = "".join(f", t{n}.{column.name}" for n, (_, added) in joined for column in added)
    joins = "".join(f" LEFT JOIN {join.table} t{n} ON t.{join.column} = t{n}.{join.key}" for n, (join, _) in joined)
    return f"{_name(table, tables)} AS (SELECT t.*{columns} FROM {table.name} t{joins})" if joined else ""


def _described(table: "TableInfo", tables: Sequence["TableInfo"]) -> str:
    columns = [*table.columns, *(column for _, added in _joined(table, tables) for column in added)]
    return f"- {_name(table, tables)}: {', '.join(map(_column, columns[:_MOST_COLUMNS]))}".replace('"', "`")


def _column(column: "ColumnInfo") -> str:
    if column.kind != "text":
        return f"{column.name} ({column.kind})"
    is_few = 0 < len(column.values) <= _FEW_VALUES and sum(map(len, column.values)) < 120
    shown = ", ".join(f"'{value}'" for value in column.values) if is_few else f"such as {(column.min or '')[:30]}"
    return f"{column.name} ({shown})"
