"""Reading and checking plans, and following their progress."""
