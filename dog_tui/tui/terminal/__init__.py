"""Everything that makes up for terminals and for Textual's drivers, each piece with its reason."""
