"""Wiring and routing only."""
