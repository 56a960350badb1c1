"""Tells a game as a story.

`threads` remembers the game and `highlights` finds what is worth a remark; neither has any words.
The other modules word one thing each from the catalogues, and `narrator` puts them in order.
"""
