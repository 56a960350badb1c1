"""Tells a game as a story.

`story_memory` remembers the game and `remark_candidates` finds what is worth a remark; neither has
any words. Other modules word one thing each from the catalogues, and `narrator` puts them in order.
"""
