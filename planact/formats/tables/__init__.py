"""Tables: from bytes to cleaned rows with typed columns."""
