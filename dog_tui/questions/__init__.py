"""Answers whatever a player types that is no move and no order.

understand                  whether a line is a command, or is to be answered here
cues, mentions, topics      its known words, what they name, and what it is about
answer, enquiry             from a topic to its answer, and all that an answer may draw on
verbs                       `look`, `moves`, `why`, `rules` and the other verbs that only ask
about_*                     cards, dogs, moves and the table
world, small_talk           the farm, and remarks that are meant for people

An answer is made from a `SeatView` and from events that the seat has seen, so it knows no hidden
card. None plays a card: at most it proposes a move, which then needs a yes.
"""
