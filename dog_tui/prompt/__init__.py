"""Turns what a player types into commands.

types, interpret                   the commands, and the one that a line stands for
parse, context                     whether a line is an answer, a verb or a move
vocabulary, tokens, dog_names      words, and what they mean at this table
move_spec, move_parser, shorthand  a move as far as it was said, and the two ways to write it
resolve_move, candidate_moves      the legal move that it comes to, or the rule against it
verbs, verb_arguments              every verb, and the words that may follow it
move_listing, error_text           what is said back
move_to_text                       the way back, from a move to a line
preview, completion                while the line is still being typed
"""
