"""Over the Pass, the adventure. docs/developers/extending.md says how a place is added."""
