"""Tables in spreadsheets, data files and documents."""

from planact.formats.tables.sections import table_sections
from planact.tools.builtin.tables.loading import tables_in
from planact.tools.builtin.tables.query import query_table

__all__ = ["query_table", "table_sections", "tables_in"]
