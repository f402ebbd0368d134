"""Help for weak models. Each file holds one technique, and `presets.py` finds it there."""
