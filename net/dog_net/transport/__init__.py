"""TCP: addresses, listening, connecting, and frames over a connection."""
