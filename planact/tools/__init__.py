"""Typed functions that know nothing of graphs."""
