"""Turns what a player types into commands.

types, interpret                  the commands, and the one that a line stands for
parse                             whether a line is an answer, a verb or a move
vocabulary, tokens, naming        words, and what they mean at this table
move_spec, move_parser, shorthand a move as far as it was said, and the two ways to write it
resolve_move, candidates          the legal move that it comes to, or the rule against it
table_verbs, setting_verbs        the arguments of those verbs
legal_moves, error_text           what is said back
what_to_type                      the way back, from a move to a line
preview, completion               while the line is still being typed
"""
