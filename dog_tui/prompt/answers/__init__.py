"""Answers whatever a player types that is no move and no order.

cues, mentions   what its words mean, and the dogs, cards and players that they name
topics           what it is about, by the example sentences of `topics.toml`
answerer         from a topic to its answer
question         what an answer draws on, and the forms that it takes
query_verbs      `look`, `moves`, `why`, `rules` and the other verbs that only ask
move_search      the moves that a question is about
about_*          cards, dogs, moves, the table and the farm

An answer is made from a `SeatView` and from events that the seat has seen, so it knows no hidden
card. None plays a card: at most it proposes a move, which then needs a yes.
"""
