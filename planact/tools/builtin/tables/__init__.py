"""A query on one table in a few plain arguments, for a model that does not write SQL well."""

from planact.tools.builtin.tables.query import query_table

__all__ = ["query_table"]
