"""Over the Pass, the adventure. docs/journey.md says how a place is added."""
