"""Clerical work: a row from each of many files, or two lists matched, and the table saved."""
