"""What the ReAct loop is made of: its history, the hooks for techniques, approval and the forced answer."""
