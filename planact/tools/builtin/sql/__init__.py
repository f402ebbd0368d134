"""SQL over the user's tables, and the description of them that a model needs to write it."""

from planact.tools.builtin.sql.briefing import describe_tables
from planact.tools.builtin.sql.info import ColumnInfo, Join, TableInfo, tables_in
from planact.tools.builtin.sql.query import sql

__all__ = ["ColumnInfo", "Join", "TableInfo", "describe_tables", "sql", "tables_in"]
