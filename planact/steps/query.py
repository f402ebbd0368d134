"""Query: the tables' columns and a question give SQL, which the tool node runs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from planact.loop.hooks import Run
from planact.models.form import fields, text
from planact.state import Call, ModelStep
from planact.steps.asking import ask, background, has_queried, named_by_hop, question, steps_taken
from planact.steps.found import Passage, found, hits, searches, shown
from planact.steps.legend import FEW_VALUES, LONG_TABLE, Legend, coded, encoded, legend_of, meaning_of
from planact.steps.orient import searching
from planact.steps.select.clauses import PLAIN, either
from planact.steps.select.matching import resembling
from planact.tools.base import ToolContext

if TYPE_CHECKING:
    from planact.tools.builtin.sql import ColumnInfo, Join, TableInfo

_MOST_TABLES, _MOST_COLUMNS = 8, 30
_MOST_PASSAGES, _MOST_SEARCHES, _PARTICLE = 2, 5, 2
_CONSTANT = re.compile(r"SELECT (?![*] )(?i:round|ceil|floor|[-+*/(),. 0-9])+( AS \w+)? FROM")
"""A sum that uses no column: its figures came from the passages."""
_CHARACTER = r'[^"\\\n;]'
_BEFORE_FROM = r'([^F"\\\n;]|F[^R"\\\n;])+'


def query(run: Run) -> ModelStep:
    tables = _tables(run)
    run.model.client.subject = ", ".join(table.name for table in tables)
    exports = {str(table.file) for table in tables if table.rows > LONG_TABLE}
    passages = [each for each in found(run) if each[1].url not in exports]
    lines = [line for _, source in passages for line in source.quote.splitlines()]
    legend = legend_of(tables, lines)
    if run.tool("search") and not has_queried(run) and (sought := _searches(run, tables, legend)):
        return searching(run, "query", *sought)
    parts = [
        background(run),
        "Tables:\n" + "\n".join(_described(table, tables, legend, lines) for table in tables),
        shown(run, _explaining(run, passages, tables)),
        _hints(run, tables, legend) + _question(run),
    ]
    names = either(_name(table, tables).replace('"', "`") for table in tables)
    rest = f"( [A-Za-z]{_CHARACTER}*)?"
    if has_queried(run):
        rest = f"( WHERE {_conditions(tables, legend)})?( (GROUP|ORDER) BY {_CHARACTER}+)?"
    select = f"^SELECT {_BEFORE_FROM} FROM {names}{rest}$"
    reply = ask(
        run, __file__, parts, fields(meaning=text(250), title=text(100), sql={"type": "string", "pattern": select})
    )
    sql = encoded(reply["sql"].replace("`", '"'), legend)
    if run.tool("search") and _CONSTANT.match(sql) and not steps_taken(run, "read")[1:]:
        return ModelStep(then="read")
    views = [view for table in tables if _name(table, tables) in sql and (view := _view(table, tables))]
    sql = f"WITH {', '.join(views)} {sql}" if views else sql
    return ModelStep(
        thought=reply["meaning"], calls=(Call(name="sql", args={"query": sql}),), note=reply["title"], then="report"
    )


def _conditions(tables: Sequence["TableInfo"], legend: Legend) -> str:
    """For a second try. Told of its error, the model does worse. Here no column can be given another's value."""
    tests = []
    for column in (column for table in tables for column in table.columns[:_MOST_COLUMNS]):
        if not re.fullmatch(PLAIN, written := column.name.replace('"', "`")):
            continue
        name = either([written])
        values = [value for value in _values(column, legend) if re.fullmatch(r"[^'\"\\\n]+", value)]
        if 0 < len(values) == column.distinct <= FEW_VALUES:
            tests.append(f"{name} !?= '{either(values)}'")
        elif column.kind == "text":
            tests.append(f"{name} ILIKE '%[^'%\"\\\\]+%'")
        elif column.kind == "number":
            tests.append(f"{name} (=|<|<=|>|>=) -?[0-9.]+")
        else:
            tests.append(f"({name}|(year|month)[(]{name}[)]) (=|<|<=|>|>=) ('[0-9: -]+'|-?[0-9.]+)")
    test = f"({'|'.join(dict.fromkeys(tests))})"
    return f"{test}( AND {test}){{0,3}}"


def _question(run: Run) -> str:
    """Less what a hop has settled. In "the firm that we dropped in May", the model takes May for a condition."""
    return next((f"Question: {move.thought}" for move in named_by_hop(run)), question(run))


def _searches(run: Run, tables: Sequence["TableInfo"], legend: Legend) -> list[str]:
    """For the notes on each table that has codes, and for the lists in which longer codes may stand.

    A list may be cut into passages, so the rest of one that was found is searched for once more.
    """
    columns = [each for table in tables for each in coded(table) if all(code[1:] for code in each.values)]
    lists = {each.name: " ".join(code for code in each.values if code not in legend[each.name]) for each in columns}
    notes = [" ".join([table.file.name, *(each.name for each in table.columns)]) for table in tables if coded(table)]
    rounds = [[*notes, *lists.values()], [codes for name, codes in lists.items() if legend[name]], []]
    return list(dict.fromkeys(filter(None, rounds[min(len(steps_taken(run, "query")), 2)])))[:_MOST_SEARCHES]


def _explaining(run: Run, passages: Sequence[Passage], tables: Sequence["TableInfo"]) -> list[Passage]:
    """The notes that name a table's file, and the best other passage for the question. More only mislead."""
    notes = [each for each in passages if any(table.file.name in each[1].quote for table in tables)]
    first = hits(searches(run)[0])[:_MOST_PASSAGES] if searches(run) and not named_by_hop(run) else []
    return [*notes[:_MOST_PASSAGES], *(each for each in first if each in passages and each not in notes)]


def _hints(run: Run, tables: Sequence["TableInfo"], legend: Legend) -> str:
    """The values that the question resembles. The model heeds a hint even against "not", so a meaning gives none."""
    columns = [column for table in tables for column in table.columns]
    cells = [(column.name, value) for column in columns for value in _values(column, legend)]
    plain = [value for column in columns if not legend.get(column.name) for value in column.values]
    named = " ".join(move.note for move in named_by_hop(run))
    # A query that found nothing may have looked for a value in the wrong column.
    tried = re.findall(r"= '([^']+)'", run.trajectory.records[-1].call.args["query"]) if has_queried(run) else []
    typed = [
        each for each in resembling(run.brief.task, plain) if len(each.encode()) > _PARTICLE or each in run.brief.task
    ]
    sought = {*typed, *resembling(named, [value for _, value in cells], 1), *tried}
    near = "; ".join(dict.fromkeys(f"{column} = '{value}'" for column, value in cells if value in sought))
    return near and f"Values that may help: {near}\n"


def _values(column: "ColumnInfo", legend: Legend) -> list[str]:
    """The model is shown what a code stands for, since it takes one code for another."""
    return [legend.get(column.name, {}).get(value, value) for value in column.values]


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


def _described(table: "TableInfo", tables: Sequence["TableInfo"], legend: Legend, lines: Sequence[str]) -> str:
    columns = [*table.columns, *(column for _, added in _joined(table, tables) for column in added)]
    listed = ", ".join(_column(each, legend, lines) for each in columns[:_MOST_COLUMNS])
    return f"- {_name(table, tables)}: {listed}".replace('"', "`")


def _column(column: "ColumnInfo", legend: Legend, lines: Sequence[str]) -> str:
    if column.kind == "date":
        return f"{column.name} (date, {(column.min or '')[:10]} to {(column.max or '')[:10]})"
    if column.kind != "text":
        return f"{column.name} ({': '.join(filter(None, [column.kind, meaning_of(column, lines)]))})"
    is_few = 0 < len(column.values) <= FEW_VALUES and sum(map(len, column.values)) < 120
    shown = (
        ", ".join(f"'{value}'" for value in _values(column, legend)) if is_few else f"such as {(column.min or '')[:30]}"
    )
    return f"{column.name} ({shown})"
