"""Reading a model's text as the SQL of DuckDB, MySQL or SQLite, and writing it as DuckDB's."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import sqlglot
from sqlglot import exp
from sqlglot.dialects import DuckDB, MySQL, SQLite
from sqlglot.errors import SqlglotError

from planact.tools.builtin.sql.database import quoted

_FENCE = re.compile(r"```(?:\w*\n|sql\b)?(.*?)(?:```|$)", re.DOTALL | re.IGNORECASE)
_STRING = r"""'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|\[[^\]]*\]"""
_MODIFIER = re.compile(r"([-+]?[\d.]+) +(second|minute|hour|day|month|year)s?")
_SQLITE_TIMES = {
    "date": "CAST(:time AS DATE)",
    "datetime": ":time",
    "julianday": "epoch(:time) / 86400 + 2440587.5",
    "strftime": "strftime(:time, :form)",
}
_WEEK = "{week}"

# sqlglot warns on standard error of each statement that it does not know.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())

# MySQL gets SQLite's tokens, so that "hrs" is a name that may be wrong, and never a text that passes in silence.
_DIALECTS = {"duckdb": (DuckDB(), DuckDB()), "mysql": (SQLite(), MySQL()), "sqlite": (SQLite(), SQLite())}


def unfenced(query: str) -> str:
    fenced = _FENCE.search(query)
    return (fenced[1] if fenced else query).strip().rstrip(";； \n")


def parse(text: str, dialect: str = "duckdb") -> exp.Expr | None:
    """Nothing unless it is one statement of that dialect."""
    words, grammar = _DIALECTS[dialect]
    with suppress(SqlglotError):
        tokens = words.tokenize(text)
        # MySQL takes || for OR, which no model means. As | it binds as it should, and is put right below.
        pipes = [each for each in tokens if each.token_type == sqlglot.TokenType.DPIPE and dialect == "mysql"]
        for each in pipes:
            each.token_type = sqlglot.TokenType.PIPE
        parsed = grammar.parser().parse(tokens, text)
        statements = [each for each in parsed if each and not isinstance(each, exp.Semicolon)]
        for node in reversed([node for each in statements for node in each.find_all(exp.BitwiseOr) if pipes]):
            node.replace(exp.DPipe(this=node.left, expression=node.right))
        return statements[0] if len(statements) == 1 else None
    return None


def readings(*texts: str) -> Iterator[tuple[str, exp.Expr]]:
    """Each dialect that a text is valid in, with the query."""
    for text in dict.fromkeys(texts):
        trees = {dialect: tree for dialect in _DIALECTS if (tree := parse(text, dialect))}
        calls = trees["sqlite"].find_all(exp.Anonymous) if "sqlite" in trees else ()
        # Read as another dialect, date(day, '-1 month') would just lose its second argument.
        is_sqlite = any(call.name.lower() in _SQLITE_TIMES for call in calls)
        yield from [("sqlite", trees["sqlite"])] if is_sqlite else trees.items()


def with_quotes(text: str, names: Iterable[str]) -> str:
    """With these names in quotes, such as `Parts Cost` or `data/jobs.csv`."""
    bare = sorted({re.escape(name) for name in names if re.search(r"\W", name)}, key=len, reverse=True)
    pattern = re.compile(rf"{_STRING}|(?<!\w)({'|'.join(bare)})(?!\w)", re.IGNORECASE)
    return pattern.sub(lambda match: quoted(match[1]) if match[1] else match[0], text) if bare else text


def for_duckdb(tree: exp.Expr, dialect: str) -> str:
    tree = tree.copy()
    for node in reversed(list(tree.walk())):
        if isinstance(node, exp.Ordered) and dialect != "duckdb":
            # There a blank sorts first, and would pass for the least.
            node.set("nulls_first", False)
        elif dialect == "sqlite" and isinstance(node, exp.AtTimeZone) and isinstance(node.this, exp.CurrentTimestamp):
            node.replace(exp.Localtimestamp())
        elif isinstance(node, exp.Func) and (call := _translated(node, dialect)):
            node.replace(call)
    return tree.sql("duckdb", unsupported_level=sqlglot.ErrorLevel.IGNORE)


def build(template: str, **parts: exp.Expr) -> exp.Expr:
    """An expression of DuckDB's, in which `:name` stands for a part."""
    tree = sqlglot.parse_one(re.sub(r"(?<!:):(\w+)", r"$\1", f"({template})"), "duckdb")
    for node in list(tree.find_all(exp.Placeholder)):
        node.replace(parts[node.name].copy())
    return tree


def _translated(call: exp.Func, dialect: str) -> exp.Expr | None:
    """The date functions that sqlglot passes on as they are, or gets wrong."""
    if isinstance(call, exp.TimeToStr) and dialect == "mysql":
        # sqlglot turns %u into %W, which starts the year's first week on another day.
        form = exp.Literal.string(call.text("format").replace("%W", _WEEK).replace("%v", "%V").replace("%x", "%G"))
        week = "printf('%02d', (dayofyear(:day) - isodow(:day) + 10) // 7)"
        return build(f"replace(strftime(:day, :form), '{_WEEK}', {week})", day=call.this, form=form)
    if not isinstance(call, exp.Anonymous) or not (parts := list(call.expressions)):
        return None
    name = call.name.lower()
    if name == "weekday" and dialect == "mysql":
        return build("isodow(CAST(:day AS DATE)) - 1", day=parts[0])
    if name not in _SQLITE_TIMES or dialect != "sqlite" or len(parts) < 1 + (name == "strftime"):
        return None
    form, (start, *modifiers) = parts[0], parts[name == "strftime" :]
    is_now = start.is_string and start.name.lower() == "now"
    time = build("current_localtimestamp()" if is_now else "CAST(:start AS TIMESTAMP)", start=start)
    for modifier in (each.name.strip().lower() for each in modifiers):
        if step := _MODIFIER.fullmatch(modifier):
            time = build(f":time + INTERVAL '{step[1].lstrip('+')} {step[2]}'", time=time)
        elif modifier in ("start of day", "start of month", "start of year"):
            time = build(f"date_trunc('{modifier.split()[-1]}', :time)", time=time)
        elif modifier != "localtime":
            return None
    return build(_SQLITE_TIMES[name], time=time, form=form)
