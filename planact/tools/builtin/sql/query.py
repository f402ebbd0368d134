"""The sql tool."""

from planact.errors import ToolError
from planact.state import Observation
from planact.tools.base import ToolContext
from planact.tools.builtin.sql.database import with_database

MAX_QUERY = 4000


def sql(query: str, *, context: ToolContext) -> Observation:
    """Run one SQL SELECT on the tables."""
    # DuckDB and sqlglot take a third of a second to import, which a run with no query should not wait for.
    from planact.tools.builtin.sql.answering import answer

    if len(query) > MAX_QUERY:
        raise ToolError(f"Keep the query under {MAX_QUERY} characters.")
    return with_database(lambda database: answer(query, database, context), context.settings.tool_timeout)
