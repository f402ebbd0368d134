"""From a message to the steps of a clerical job. The model chooses among what exists, and code writes the SQL."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from planact.clerical import texts
from planact.clerical.files import has_documents
from planact.clerical.lists import Listing, two_lists
from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.reports.folder import Folder
from planact.result import Column, Extraction
from planact.state import Call, Step
from planact.steps.tabulate import PERIODS, ask_amounts, ask_extraction, ask_kind, ask_match, ask_rows, has_second_list
from planact.text.figures import figures
from planact.text.filenames import TABLES, file_names
from planact.tools.base import ToolContext
from planact.tools.builtin.results.matching import MATCHED, STATUS, matched_amounts
from planact.tools.builtin.sql.database import literal, quoted

_YEAR_DIGITS = 4
_STATUSES = {"both": ["missing", "differs"], "found": ["found", "differs"]}


def plan_extraction(run: Run) -> list[Step]:
    """No steps if the model gives no usable reply."""
    if not (found := _extraction(run)):
        return []
    job, path = found
    if not (rows := ask_rows(run, [each.name for each in job.columns], _numbers(job))):
        return []
    columns = {each.name.casefold(): each for each in job.columns}
    # On a column of its own making and without a figure, the model only says again what kind of document is wanted.
    where = [
        (columns.setdefault(name.casefold(), _tested(name, each["op"], each["value"])), each["op"], each["value"])
        for each in rows["where"]
        if (name := _column_for(each, columns)) and (name.casefold() in columns or figures(each["value"]))
    ]
    only = ask_kind(run, job.only) if where else job.only
    steps = [_extracting(run, job.model_copy(update={"columns": tuple(columns.values()), "only": only}))]
    # The model is apt to make up a file, and one figure needs none.
    path = path if rows["give"] == "rows" or file_names(run.brief.turn.task, TABLES) else None
    return _ending_in(run, steps, _query(job.table, where, rows["give"]), path)


def plan_match(run: Run) -> list[Step]:
    """The rows that are asked about are in a table, or else they are first extracted from the documents."""
    # With no list to look in but the one to be saved, the router has taken an extraction for a match.
    if (asked := ask_match(run)) and not has_second_list(asked):
        return plan_extraction(run) if has_documents(run.settings) else []
    if not (asked and (lists := two_lists(asked["list"], asked["other"], run))):
        return []
    table, right = lists
    if table:
        left, steps, numbers = table.name, [], table.numbers
    elif found := _extraction(run, str(right)):
        job, _ = found
        left, steps, numbers = job.table, [_extracting(run, job)], _numbers(job)
    else:
        return []
    args, has_amounts = {"left": left, "right": right.name}, numbers and right.numbers
    if asked["want"] == "differs" or (has_amounts and asked["want"] in ("both", "all")):
        if not (has_amounts and (amounts := ask_amounts(run, numbers, _amounts_for(table, right, run)))):
            return []
        args |= {"left_amount": amounts["first"], "right_amount": amounts["second"]}
    # A doubtful pair may be on either side, so it is always shown.
    wanted = [*_STATUSES.get(asked["want"], [asked["want"]]), "doubtful"]
    where = "" if asked["want"] == "all" else f" WHERE {quoted(STATUS)} IN ({', '.join(map(literal, wanted))})"
    steps = _then(
        run, steps, texts.MATCH(run.language, key=left, other=right.name), Call(name="match_lists", args=args)
    )
    return _ending_in(run, steps, f"SELECT * FROM {MATCHED}{where}", asked["save_as"])


def _amounts_for(left: Listing | None, right: Listing, run: Run) -> list[str]:
    """The columns of `right` that the model is offered."""
    if left and right.numbers[1:]:
        with suppress(ToolError):
            filled = matched_amounts(left.name, right.name, ToolContext(run.settings))
            return [name for name in right.numbers if name in filled] or right.numbers
    return right.numbers


def _extraction(run: Run, other_table: str = "") -> tuple[Extraction, str | None] | None:
    """With the file that the rows are to be saved in, if any."""
    asked = ask_extraction(run, Folder(run).named_folders(), other_table)
    named = {each["name"].strip().casefold(): each for each in asked["columns"]} if asked else {}
    named.pop("", None)
    if not (asked and named):
        return None
    columns = tuple(Column(name=each["name"].strip(), type=each["type"]) for each in named.values())
    turn, path = run.brief.turn.n, asked["save_as"]
    table, spared = "extracted" if turn == 1 else f"extracted_{turn}", (path,) if path else ()
    job = Extraction(files=(asked["folder"],), columns=columns, only=asked["documents"], table=table, leave_out=spared)
    return job, path


def _extracting(run: Run, job: Extraction) -> Step:
    task = texts.EXTRACT(run.language, where=job.files[0], columns=", ".join(each.name for each in job.columns))
    return Step(turn=run.brief.turn.n, id="1", task=task, extract=job)


def _column_for(condition: Mapping[str, str], columns: Mapping[str, Column]) -> str:
    """Only a date lies in a month, whichever column the model has named."""
    name = condition["column"].strip()
    if condition["op"] in PERIODS and (column := columns.get(name.casefold())) and column.type != "date":
        return next((each.name for each in columns.values() if each.type == "date"), "date")
    return name


def _tested(name: str, op: str, value: str) -> Column:
    """A column that only a condition names has the type of its value."""
    stated = figures(value)
    if op in PERIODS or any(figure.is_date for figure in stated):
        return Column(name=name, type="date")
    return Column(name=name, type="number" if stated and op not in ("=", "!=") else "text")


def _ending_in(run: Run, steps: list[Step], query: str, path: str | None) -> list[Step]:
    if path:
        call = Call(name="save_table", args={"query": query, "path": path})
        return _then(run, steps, texts.SAVE(run.language, path=path), call)
    return _then(run, steps, texts.QUERY(run.language), Call(name="sql", args={"query": query}))


def _then(run: Run, steps: list[Step], task: str, call: Call) -> list[Step]:
    """A call has no other way to be done, so it is not replanned."""
    number, after = str(len(steps) + 1), tuple(step.id for step in steps[-1:])
    return [*steps, Step(turn=run.brief.turn.n, id=number, task=task, after=after, call=call, replaced_by=())]


def _query(table: str, where: Sequence[tuple[Column, str, str]], give: str) -> str:
    function, _, name = give.partition(" ")
    figure = f"{function}({quoted(name)}) AS {quoted(give)}, " if name else ""
    shown = "*" if function == "rows" else f"{figure}count(*) AS files"
    conditions = [_condition(*each) for each in where]
    if function == "rows":
        # A row whose value was not found may meet the condition, so it stays, with its note.
        conditions = [f"({_condition(*each)} OR {quoted(each[0].name)} IS NULL)" for each in where]
    return f"SELECT {shown} FROM {quoted(table)}" + f" WHERE {' AND '.join(conditions)}" * bool(conditions)


def _condition(column: Column, op: str, value: str) -> str:
    """A text matches by a part, since people seldom give a name in full. "1.000" is a thousand."""
    name, stated = quoted(column.name), figures(value)
    if op in PERIODS:
        parts = {"year" if len(each) == _YEAR_DIGITS else "month": int(each) for each in value.split("-")}
        return " AND ".join(f"{part}({name}) = {number}" for part, number in parts.items())
    if column.type in ("text", "code") and op in ("=", "!="):
        return f"{'NOT ' * (op == '!=')}regexp_matches({name}, {literal(_part(value))}, 'i')"
    numbers = [max(figure.values) for figure in stated if figure.values and not figure.is_date]
    if column.is_number and len(numbers) == 1:
        return f"{name} {op} {'-' * value.startswith('-')}{numbers[0]:f}"
    days = [day for figure in stated for day in figure.days if column.type == "date"]
    return f"{name} {op} {literal(days[0] if len(days) == 1 else value)}"


def _part(value: str) -> str:
    """A pattern that finds "paid" in "paid late", and not in "unpaid". Nor does it find A1 in A12."""
    start = r"(^|\D)" if value[:1].isdigit() else r"(^|\PL)" if value[:1].swapcase() != value[:1] else ""
    return start + re.escape(value) + r"($|\D)" * value[-1:].isdigit()


def _numbers(job: Extraction) -> list[str]:
    return [each.name for each in job.columns if each.is_number]
