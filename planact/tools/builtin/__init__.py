"""The built-in tools, with a file or folder for each."""
