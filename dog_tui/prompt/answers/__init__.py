"""Answers whatever a player types that is no move and no order.

command_or_question         whether a line is a command, or is to be answered here
cue_words, mentions         its known words, and the dogs, cards and players that they name
main_clause, topics         the part of it that asks, and what that is about
answerer, reply             from a topic to its answer, and the forms that an answer takes
question_context            what an answer draws on
query_verbs                 `look`, `moves`, `why`, `rules` and the other verbs that only ask
about_*                     cards, dogs, moves and the table
about_farm, small_talk the farm, and remarks that are meant for people

An answer is made from a `SeatView` and from events that the seat has seen, so it knows no hidden
card. None plays a card: at most it proposes a move, which then needs a yes.
"""
