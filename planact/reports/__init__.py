"""Reports on the user's files: an outline, notes from each file, and then one section at a time."""
