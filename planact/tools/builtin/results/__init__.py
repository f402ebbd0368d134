"""The tools that make a table out of others, and that save one. The model passes tables by name."""

from planact.tools.builtin.results.matching import match_lists
from planact.tools.builtin.results.saving import preview_save, save_table

__all__ = ["match_lists", "preview_save", "save_table"]
