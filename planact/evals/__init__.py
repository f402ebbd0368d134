"""Measuring a model on a set of questions: data sets, scoring and reports."""
