"""The calculator."""

from planact.tools.builtin.calculator.grammar import calculator

__all__ = ["calculator"]
