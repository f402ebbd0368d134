"""CSV and XLSX tables."""

from planact.tools.tables.sections import table_sections

__all__ = ["table_sections"]
