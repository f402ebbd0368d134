"""What `edit_file` and `write_file` need in order to lose nothing."""
