"""Numbering sources, and holding an answer to them."""
