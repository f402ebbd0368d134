"""Select and change: one reply names the function, the new values and the records. Code does the rest."""
