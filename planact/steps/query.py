"""Query: the tables' columns and a question give SQL, which the tool node runs."""

from typing import TYPE_CHECKING

from planact.loop.hooks import Run
from planact.models.form import fields, text
from planact.state import Call, ModelStep
from planact.steps.asking import ask, background, message, passages
from planact.steps.select.matching import resembling
from planact.tools.base import ToolContext

if TYPE_CHECKING:
    from planact.tools.builtin.sql import ColumnInfo, TableInfo

_MOST_TABLES, _MOST_COLUMNS, _FEW_VALUES = 8, 30, 12
_SQL = r'^SELECT [^"\\\n;]+$'


def query(run: Run) -> ModelStep:
    tables = _tables(run)
    cells = {value: column.name for table in tables for column in table.columns for value in column.values}
    near = "; ".join(f"{cells[value]} = '{value}'" for value in resembling(run.brief.task, cells))
    parts = [
        background(run),
        "Tables:\n" + "\n".join(map(_described, tables)),
        passages(run, most=2),
        "\n".join(filter(None, [near and f"Values that may help: {near}", message(run, "Question")])),
    ]
    reply = ask(run, __file__, parts, fields(title=text(100), sql={"type": "string", "pattern": _SQL}))
    sql = reply["sql"].replace("`", '"')
    return ModelStep(calls=(Call(name="sql", args={"query": sql}),), note=reply["title"], then="report")


def table_outline(run: Run) -> str:
    return "\n".join(
        f"- {table.name} ({table.rows} rows): {', '.join(column.name for column in table.columns[:_MOST_COLUMNS])}"
        for table in _tables(run)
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


def _described(table: "TableInfo") -> str:
    columns = ", ".join(map(_column, table.columns[:_MOST_COLUMNS]))
    joins = "".join(f"\n  {table.name}.{each.column} = {each.table}.{each.key}" for each in table.joins)
    return f"- {table.name}: {columns}{joins}".replace('"', "`")


def _column(column: "ColumnInfo") -> str:
    if column.kind != "text":
        return f"{column.name} ({column.kind})"
    is_few = 0 < len(column.values) <= _FEW_VALUES and sum(map(len, column.values)) < 120
    shown = "/".join(column.values) if is_few else f"such as {(column.min or '')[:30]}"
    return f"{column.name} ({shown})"
