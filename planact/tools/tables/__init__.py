"""CSV and XLSX tables."""

from planact.tools.tables.query import query_table
from planact.tools.tables.sections import table_sections

__all__ = ["query_table", "table_sections"]
