"""The cards of the journey: `terms` reads each place's game from data, and `stop` plays it."""
