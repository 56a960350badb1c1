"""Turns a theme into the colours and characters that this terminal can show."""
