"""Runs as a whole: driving them, and reading what they stored."""
