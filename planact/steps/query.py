"""Query: the tables' columns and a question give SQL, which the tool node runs."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from planact.loop.hooks import Run
from planact.models.form import fields, text
from planact.state import Call, ModelStep
from planact.steps import export
from planact.steps.asking import Reply, ask, background, has_queried, named_by_hop, question, steps_taken
from planact.steps.blanks import keeping_blanks
from planact.steps.found import Passage, found, hits, searches, shown
from planact.steps.legend import FEW_VALUES, LONG_TABLE, Column, encoded, is_coded
from planact.steps.orient import searching
from planact.steps.select.clauses import PLAIN, either
from planact.steps.select.matching import resembling
from planact.steps.views import MOST_COLUMNS, View, guessed_columns, used_in, views_of
from planact.steps.wants import COUNT, TOTAL, wanted
from planact.tools.base import ToolContext

if TYPE_CHECKING:
    from planact.tools.builtin.sql import TableInfo

_MOST_TABLES, _MOST_PASSAGES, _MOST_SEARCHES, _PARTICLE = 8, 2, 5, 2
_MOST_NAMING, _EVEN = 3, 0.5
_CONSTANT = re.compile(r"SELECT (?![*] )(?i:round|ceil|floor|[-+*/(),. 0-9])+( AS \w+)? FROM")
"""A sum that uses no column: its figures came from the passages."""
_UNNAMED_GROUPS = re.compile(r"SELECT (?:(?! FROM )[^,])+ FROM (?:[^()]|\([^()]*\))* GROUP BY ")
_AGGREGATE = r'(sum|count|avg)[(][^()"\\\n;]+[)]'
_FUNCTIONS = ("count", "sum", "avg", "min", "max", "year", "month")
_CHARACTER = r'[^"\\\n;]'
_BEFORE_FROM = r'([^F"\\\n;]|F[^R"\\\n;])+'


def query(run: Run) -> ModelStep:
    tables = _tables(run)
    run.model.client.subject = ", ".join(table.name for table in tables)
    exports = {str(table.file) for table in tables if table.rows > LONG_TABLE}
    passages = [each for each in found(run) if each[1].url not in exports]
    views = views_of(tables, [source.quote for _, source in passages])
    if run.tool("search") and not has_queried(run) and (sought := _searches(run, views)):
        return searching(run, "query", *sought)
    setting = background(run)
    context = [setting, "Tables:\n" + "\n".join(map(str, views))]
    explaining, asked = _explaining(run, passages, tables), _hints(run, views) + _question(run)
    notes = shown(run, explaining)
    parts, known = [*context, notes, asked], f"{notes} {asked} {run.brief.task} {setting}"
    names = either(view.name.replace('"', "`") for view in views)
    rest = f"( [A-Za-z]{_CHARACTER}*)?"
    if has_queried(run):
        rest = f"( WHERE {_conditions(views)})?( (GROUP|ORDER) BY {_CHARACTER}+)?"
    is_question = not export.is_export(run)
    pattern = f"^SELECT {_BEFORE_FROM if is_question else _columns(run, views)} FROM {names}{rest}$"
    reply = _written(run, parts, pattern)
    if (guessed := guessed_columns(reply["sql"], views, known)) and (more := _naming(run, passages, guessed)):
        parts = [*context, shown(run, dict.fromkeys([*more, *explaining])), asked]
        reply = _written(run, parts, pattern)
    # Groups without their names answer nothing, and the model has said that one figure is wanted.
    if is_question and _UNNAMED_GROUPS.match(reply["sql"]) and wanted(run).kind in (TOTAL, COUNT):
        reply = _written(run, parts, f"^SELECT {_AGGREGATE} FROM {names}( WHERE {_conditions(views)})?$")
    sql = reply["sql"].replace("`", '"')
    if is_question and run.tool("search") and _CONSTANT.match(sql) and not steps_taken(run, "read")[1:]:
        return ModelStep(then="read")
    call = Call(name="sql", args={"query": _runnable(sql, views)})
    is_unsure = any(reply.weakest(value) < _EVEN for value in guessed_columns(reply["sql"], views, known))
    why = "unverified" if is_unsure else ""
    return ModelStep(thought=reply["meaning"], calls=(call,), note=reply["title"], then="report", stop_reason=why)


def _written(run: Run, parts: Sequence[str], pattern: str) -> Reply:
    schema = fields(meaning=text(250), title=text(100), sql={"type": "string", "pattern": pattern})
    return ask(run, export.__file__ if export.is_export(run) else __file__, parts, schema)


def _runnable(sql: str, views: Sequence[View]) -> str:
    used = used_in(sql, views)
    sql = encoded(sql, [column for view in (*used, *views) for column in view.columns])
    sql = keeping_blanks(sql, [column.info for view in used for column in view.columns])
    definitions = ", ".join(view.definition for view in used if view.joins)
    return f"WITH {definitions} {sql}" if definitions else sql


def _columns(run: Run, views: Sequence[View]) -> str:
    """For an export. The model would write the user's words for them, such as `job_no`."""
    names = (column.info.name.replace('"', "`") for view in views for column in view.columns[:MOST_COLUMNS])
    column = either(dict.fromkeys(name for name in names if re.fullmatch(PLAIN, name)))
    function = either([*_FUNCTIONS, *map(str.upper, _FUNCTIONS)])
    figure = f"{function}[(]([*]|(DISTINCT )?{column})[)]( AS [A-Za-z_]{{1,30}})?"
    shown = f"({column}|{figure})"
    # It may have asked for groups, and left out the sum.
    last = run.trajectory.records[-1] if has_queried(run) else None
    if last and last.observation.outcome == "error" and " GROUP BY " in last.call.args["query"]:
        return f"{shown}(, {figure}){{1,{MOST_COLUMNS}}}"
    return f"([*]|{shown}(, {shown}){{0,{MOST_COLUMNS}}})"


def _conditions(views: Sequence[View]) -> str:
    """For a second try. Told of its error, the model does worse. Here no column can be given another's value."""
    tests = []
    for column in (column for view in views for column in view.own[:MOST_COLUMNS]):
        if not re.fullmatch(PLAIN, written := column.info.name.replace('"', "`")):
            continue
        name = either([written])
        values = [value for value in column.values if re.fullmatch(r"[^'\"\\\n]+", value)]
        if 0 < len(values) == column.info.distinct <= FEW_VALUES:
            tests.append(f"{name} !?= '{either(values)}{'?' * column.info.has_blanks}'")
        elif column.info.kind == "text":
            tests.append(f"{name} ILIKE '%[^'%\"\\\\]+%'")
        elif column.info.kind == "number":
            tests.append(f"{name} (=|<|<=|>|>=) -?[0-9.]+")
        else:
            tests.append(f"({name}|(year|month)[(]{name}[)]) (=|<|<=|>|>=) ('[0-9: -]+'|-?[0-9.]+)")
    test = f"({'|'.join(dict.fromkeys(tests))})"
    return f"{test}( AND {test}){{0,3}}"


def _question(run: Run) -> str:
    """Less what a hop has settled. In "the firm that we dropped in May", the model takes May for a condition."""
    return next((f"Question: {move.thought}" for move in named_by_hop(run)), question(run))


def _searches(run: Run, views: Sequence[View]) -> list[str]:
    """For the notes on each table that has codes, and for the lists in which longer codes may stand.

    A list may be cut into passages, so the rest of one that was found is searched for once more.
    """
    coded = [(view.table, each) for view in views for each in view.own if is_coded(each.info, view.table)]
    notes = [" ".join([table.file.name, *(each.name for each in table.columns)]) for table, _ in coded]
    listed = [each for _, each in coded if all(code[1:] for code in each.info.values)]
    lists = [(each, " ".join(code for code in each.info.values if code not in each.meanings)) for each in listed]
    rounds = [[*notes, *(codes for _, codes in lists)], [codes for each, codes in lists if each.meanings], []]
    return list(dict.fromkeys(filter(None, rounds[min(len(steps_taken(run, "query")), 2)])))[:_MOST_SEARCHES]


def _explaining(run: Run, passages: Sequence[Passage], tables: Sequence["TableInfo"]) -> list[Passage]:
    """The notes that name a table's file, and the best other passage for the question. More only mislead."""
    notes = [each for each in passages if any(table.file.name in each[1].quote for table in tables)]
    first = hits(searches(run)[0])[:_MOST_PASSAGES] if searches(run) and not named_by_hop(run) else []
    return [*notes[:_MOST_PASSAGES], *(each for each in first if each in passages and each not in notes)]


def _naming(run: Run, passages: Sequence[Passage], guessed: Mapping[str, Column]) -> list[Passage]:
    """Those that name any value of such a column, and so may say which is meant."""
    values = [value for column in guessed.values() for value in (*column.values, *column.info.values)]
    return [each for each in passages if resembling(each[1].quote, values, 1)][:_MOST_NAMING]


def _hints(run: Run, views: Sequence[View]) -> str:
    """The values that the question resembles. The model heeds a hint even against "not", so a meaning gives none."""
    columns = [column for view in views for column in view.own]
    cells = [(column.info.name, value) for column in columns for value in column.values]
    plain = [value for column in columns if not column.meanings for value in column.values]
    named = " ".join(move.note for move in named_by_hop(run))
    # A query that found nothing may have looked for a value in the wrong column.
    tried = re.findall(r"= '([^']+)'", run.trajectory.records[-1].call.args["query"]) if has_queried(run) else []
    typed = [
        each for each in resembling(run.brief.task, plain) if len(each.encode()) > _PARTICLE or each in run.brief.task
    ]
    sought = {*typed, *resembling(named, [value for _, value in cells], 1), *tried}
    near = "; ".join(dict.fromkeys(f"{column} = '{value}'" for column, value in cells if value in sought))
    return near and f"Values that may help: {near}\n"


def _tables(run: Run) -> list["TableInfo"]:
    """All of a few, so that the server caches them. Of many, those that share most with the task."""
    from planact.tools.builtin.sql import tables_in

    tables = tables_in(ToolContext(run.settings))
    if len(tables) <= _MOST_TABLES:
        return tables
    named = {" ".join([table.title, *(column.summary for column in table.columns)]): table for table in tables}
    nearest = dict.fromkeys([*resembling(run.brief.task, named, _MOST_TABLES), *named])
    return [named[name] for name in nearest][:_MOST_TABLES]
