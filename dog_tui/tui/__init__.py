"""The full screen. This is the only package that imports Textual."""
