"""The full screen's layout for a thumb, over the same session, draft, wording and drawing.

Every screen is a `Sheet`. It says which controls it has, and nothing in it is reached by a key.
"""
