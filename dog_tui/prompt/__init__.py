"""Reads what a player types. Nothing here knows about Textual.

vocabulary, tokens       words and what they mean
sentence, shorthand      two ways to write an order
orders, resolve          what was asked for, and the legal move that it comes to
reader                   which of these a line is
"""
