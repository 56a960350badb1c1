"""The rules of Dog as pure values and functions."""
