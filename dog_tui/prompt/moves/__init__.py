"""Moves in words and in shorthand.

spec      a move as far as it was said, and the ways in which a line can make none
sentence  from a line's tokens to a spec
wording   whether a line is an unmistakable order, could be a move, or is a remark
resolve   from a spec to the legal move, the question that is left, or the rule against it
reading   a line as the answer to the move's open question, or as a new move
listing   the way back: moves and answers, each with what to type for it
errors    what is said of a line that makes no move
"""
