"""The value of the `techniques` setting for each run of planact with one technique switched off."""

from planact.techniques.presets import known

ABLATIONS = {f"without_{name}": ("auto", f"-{name}") for name in known()}
