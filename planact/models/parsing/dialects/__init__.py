"""Read calls and answers from a model's text, in whichever dialect it was trained to write them."""

from planact.models.parsing.dialects.literals import load_value
from planact.models.parsing.dialects.reader import read_reply
from planact.models.parsing.dialects.thinking import strip_thinking

__all__ = ["load_value", "read_reply", "strip_thinking"]
