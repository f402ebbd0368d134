"""Changes to the user's records and files: staging, approval, the account and undo."""
