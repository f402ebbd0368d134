"""Tabulate: a message gives the columns to extract or the lists to match, and then the rows that it wants."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from planact.loop.hooks import Run
from planact.models.form import fields, one_of, or_null, text
from planact.steps.extract import TYPES, fill, filled
from planact.steps.select.matching import words
from planact.text.filenames import TABLES, file_names
from planact.tools.base import ToolContext
from planact.tools.builtin.sql import tables_in
from planact.tools.schema import Schema

Reply = dict[str, Any] | None

PERIODS = ("month", "year")

_MOST_COLUMNS, _MOST_CONDITIONS = 20, 3
_PERIOD = "^([0-9]{4}|([0-9]{4}-)?(0?[1-9]|1[0-2]))$"
_SURE = 0.8


def ask_pile(run: Run) -> tuple[str, bool]:
    """What the message is about, and whether it needs every document of that kind."""
    reply = fill(run, __file__, "pile", [_message(run)], fields(about=_words(60), every_document=one_of(["yes", "no"])))
    about = reply["about"].strip() if reply else ""
    return about, bool(reply and about and reply["every_document"] == "yes")


def chance_listed(run: Run, wanted: str, table: str, columns: Sequence[str]) -> float:
    """That this table lists what is wanted. Shown several, a small model takes the first."""
    lines = [f"Table: {table} ({', '.join(columns)})", f"Wanted: {wanted}"]
    return filled(run, __file__, "table", lines, fields(same=one_of(["yes", "no"]))).chance("same", ["yes"])


def ask_extraction(run: Run, folders: Sequence[str], other_table: str) -> Reply:
    """A folder can be chosen only if the message has its name. The model would else guess one, and miss files."""
    said = words(_message(run))
    folders = [folder for folder in folders if set(words(folder.rstrip("/").rpartition("/")[2])) <= set(said)]
    columns = _list(fields(name=text(40), type=one_of(TYPES)), _MOST_COLUMNS, least=1)
    schema = fields(documents=_words(80), save_as=_file(run), columns=columns, folder=one_of(folders))
    lines = [f"Folders: {'; '.join(folders)}", other_table and f"To be matched with {other_table}", _message(run)]
    asked = filled(run, __file__, "extraction", lines, schema)
    if not asked.values:
        return None
    # A folder is often named after its kind of file, and yet holds only some of them.
    folder, kinds = asked.values["folder"].rstrip("/"), words(asked.values["documents"])
    is_only_the_kind = all(said.count(word) <= kinds.count(word) for word in words(folder))
    return asked.values | ({"folder": "./"} if is_only_the_kind or asked.probability("folder") < _SURE else {})


def ask_kind(run: Run, documents: str) -> str:
    """Without its conditions. The model would find that an invoice is no "invoice over 500"."""
    reply = fill(run, __file__, "kind", [documents], fields(documents=text(80)))
    return (reply and reply["documents"].strip()) or documents


def ask_rows(run: Run, columns: Sequence[str], numbers: Sequence[str]) -> Reply:
    """A condition may name a further column: "those over 500" need not be shown with their amounts."""
    column = {"type": "string", "minLength": 1, "maxLength": 40}
    compared = fields(column=column, op=one_of([">", ">=", "<", "<=", "=", "!="]), value=text(60))
    in_period = fields(column=column, op=one_of(PERIODS), value={"type": "string", "pattern": _PERIOD})
    condition = {"anyOf": [compared, in_period]}
    figures = [f"{function} {column}" for column in numbers for function in ("sum", "avg")]
    schema = fields(where=_list(condition, _MOST_CONDITIONS), give=one_of(["rows", "count", *figures]))
    reply = fill(run, __file__, "rows", [f"Columns: {'; '.join(columns)}", _message(run)], schema)
    # The model may start on a test that does not exist, such as "is there", and then has no value for it.
    return reply and reply | {"where": [each for each in reply["where"] if each["value"].strip()]}


def ask_match(run: Run) -> Reply:
    wanted = one_of(["missing", "differs", "both", "found", "all"])
    schema = fields(save_as=_file(run), list=text(60), other=or_null(text(60)), want=wanted)
    reply = fill(run, __file__, "match", [_message(run)], schema)
    # The model asks for both when the message only speaks of both, as in "leave out those who paid nothing".
    if reply and reply["want"] == "both":
        absent = fill(run, __file__, "absent", [_message(run)], fields(absent=one_of(["include", "leave out"])))
        return reply | ({"want": "differs"} if absent == {"absent": "leave out"} else {})
    return reply


def has_second_list(match: Reply) -> bool:
    """One to look in, other than the one to be saved."""
    return bool(match and match["other"] not in (None, match["save_as"]))


def chance_of_first(run: Run, tables: Mapping[str, Iterable[str]]) -> float:
    """That the wanted rows are those of the first of two tables. The model leans to a statement or a log."""
    listed = "; ".join(f"{title} ({', '.join(columns)})" for title, columns in tables.items())
    asked = filled(run, __file__, "side", [f"Tables: {listed}", _message(run)], fields(rows_from=one_of(tables)))
    return asked.chance("rows_from", list(tables)[:1])


def ask_amounts(run: Run, left: Sequence[str], right: Sequence[str]) -> Reply:
    lines = [f"First: {'; '.join(left)}", f"Second: {'; '.join(right)}", _message(run)]
    return fill(run, __file__, "amounts", lines, fields(first=one_of(left), second=one_of(right)))


def _file(run: Run) -> Schema:
    """One of the names in the message, as it is written there. One that exists may be there to be read."""
    if not (names := file_names(run.brief.turn.task, TABLES)):
        return or_null({"type": "string", "pattern": r'^[^"\\\n]{1,100}\.(xlsx|csv)$'})
    return or_null(one_of(names)) if any(table_exists(name, run) for name in names) else one_of(names)


def table_exists(name: str, run: Run) -> bool:
    """At any depth, and under any longer name: "bank 2025.csv" is seldom written in quotes."""
    titles = (table.title.casefold() for table in tables_in(ToolContext(run.settings)))
    ending = re.compile(rf"(?<![a-z\d]){re.escape(name.casefold())}$")
    return os.path.lexists(run.settings.workspace / name) or any(map(ending.search, titles))


def _words(most: int) -> Schema:
    """With no dot, or the model may give the name of the file that is to be saved."""
    return {"type": "string", "pattern": rf'^[^"\\\n.]{{1,{most}}}$'}


def _list(item: Schema, most: int, least: int = 0) -> Schema:
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


def _message(run: Run) -> str:
    builder = run.model.builder
    earlier = [f"Earlier message: {builder.cut(exchange.task, 100)}" for exchange in run.brief.history[-1:]]
    task = builder.cut(run.brief.turn.task, builder.profile.observation_room)
    return "\n".join(filter(None, [run.settings.instructions, *earlier, f"Message: {task}"]))
