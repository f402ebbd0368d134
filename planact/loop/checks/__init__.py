"""Checks on a call before it runs. Each gives the correction for the model, or nothing."""
